// Each kind of frame, and flow control, over a pair of Duplexes.
const http2 = require('http2');
const { AsyncLocalStorage } = require('async_hooks');
const { once } = require('events');
const { duplexPair } = require('stream');
const { buffer, text } = require('stream/consumers');

const [near, far] = duplexPair();
const server = http2.performServerHandshake(far, {
  paddingStrategy: http2.constants.PADDING_STRATEGY_MAX,
  settings: { enableConnectProtocol: true, customSettings: { 900: 7 } },
});
const client = http2.connect('http://site.test', {
  createConnection: () => near,
  remoteCustomSettings: [900],
});

async function exchange(headers) {
  const request = client.request(headers);
  const [stream, received] = await once(server, 'stream');
  return { request, stream, received };
}

(async () => {
  const [settings] = await once(client, 'remoteSettings');
  console.log(settings.enableConnectProtocol, settings.customSettings[900]);

  const echo = await new Promise((resolve) =>
    client.ping(Buffer.from('12345678'), (_error, _ms, payload) => resolve(payload)),
  );
  console.log('ping', String(echo));

  server.altsvc('h3=":443"', 'https://site.test');
  console.log('altsvc', await once(client, 'altsvc'));

  const tunnel = await exchange({ ':method': 'CONNECT', ':protocol': 'echo' });
  tunnel.stream.pipe(tunnel.stream);
  console.log(tunnel.received[':protocol'], await text(tunnel.request.end('through')));

  const page = await exchange({ secret: 'x', [http2.sensitiveHeaders]: ['secret'] });
  console.log('sensitive', page.received[http2.sensitiveHeaders]);
  page.stream.pushStream({ ':path': '/style' }, (_error, pushed) => pushed.end('pushed'));
  page.stream.end('page');
  const html = text(page.request);
  const [pushed, promised] = await once(client, 'stream');
  const [style] = await once(pushed, 'data');
  console.log(pushed.id, promised[':path'], String(style), await html);

  // A stream that is not read stops its writer, and no other stream.
  const body = Buffer.alloc(1_000_000, 'abcdefg');
  const slow = await exchange();
  slow.stream.end(body);
  for (let i = 0; i < 20; i++) {
    const quick = await exchange();
    quick.stream.end('quick');
    await text(quick.request);
  }
  console.log('held back', !slow.stream.writableFinished, slow.request.readableLength < 200_000);
  console.log('whole', body.equals(await buffer(slow.request)));

  const storage = new AsyncLocalStorage();
  const traced = await storage.run('mine', exchange);
  traced.request.resume().on('response', () => console.log('store', storage.getStore()));
  traced.stream.end('traced');
  await once(traced.request, 'close');

  server.goaway(0, 0, Buffer.from('bye'));
  const [code, lastId, note] = await once(client, 'goaway');
  console.log('goaway', code, lastId, String(note));
  server.destroy();
})();
