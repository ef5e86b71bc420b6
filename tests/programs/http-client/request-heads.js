// The head that each set of options puts on the wire, and the options that are refused.
const http = require('http');
const { eventsOf, serve } = require('./fixtures/peer');

let port;
function answer(socket, text) {
  console.log(JSON.stringify(text.replace(port, 'PORT')));
  socket.end('HTTP/1.1 204 No Content\r\n\r\n');
}

serve(answer).then(async (target) => {
  port = target.port;
  const send = (options, body) =>
    eventsOf(http.request({ ...target, agent: false, ...options }).end(body));
  await send({ method: 'post', auth: 'a:b', headers: { Cookie: ['a', 'b'] } }, 'body');
  await send({ headers: ['Host', 'h', 'X', '1'] });
  await send({ setHost: false, agent: new http.Agent({ keepAlive: true }) });
  await send({ method: 'POST', setDefaultHeaders: false });
  await send({ defaultPort: port });
  await eventsOf(http.get(`http://u%20:p@127.0.0.1:${port}/a b?c#d`, { agent: false }));
  const refused = [
    { path: '/a\r\nb' },
    { method: 'a b' },
    { protocol: 'https:' },
    { agent: {} },
    { timeout: -1 },
    { headers: { a: 'b\r\nc' } },
  ];
  for (const options of refused) {
    try {
      send(options);
    } catch (error) {
      console.log(error.code, error.message);
    }
  }
});
