const { AsyncLocalStorage } = require('node:async_hooks');
const dns = require('node:dns');
const { ZONE, name, reply, serve, text } = require('./name-server.js');

const FAILURES = { formerr: 1, servfail: 2, missing: 3, notimp: 4, refused: 5, empty: 0 };
const TRUNCATED = 0x200;
const show = (label, promise) =>
  promise.then(
    (result) => console.log(label, result),
    (error) => console.log(label, error.message, { ...error }),
  );

function answer(query, { host, type, isTcp, from }) {
  const [label] = host.split('.');
  if (label === 'silent') return [];
  if (label in FAILURES) return [reply(query, [], FAILURES[label])];
  if (label === 'echo' || host.endsWith('.arpa')) {
    return [reply(query, [type === 12 ? [12, name(`${host}.test`)] : [16, text(host + from)]])];
  }
  if (label === 'alias') return [reply(query, [[5, name('a.test'), 3]])];
  if (label === 'long') {
    const records = isTcp ? Array(9).fill([16, text('x'.repeat(200))]) : [];
    return [reply(query, records, isTcp ? 0 : TRUNCATED)];
  }
  // Node leaves holes in a list that has TLSA among other types.
  const records = ZONE.filter(([own]) => own === type || (type === 255 && own !== 52));
  return [reply(query, records)];
}

async function main() {
  const server = await serve(answer);
  dns.setServers([server.address]);
  const { promises } = dns;
  for (const type of 'A AAAA MX NS TXT SRV NAPTR PTR SOA TLSA CAA ANY'.split(' ')) {
    await show(type, promises.resolve('_mongodb._tcp.a.test', type));
  }
  await show('ttl', promises.resolve4('a.test', { ttl: true }));
  await show('alias', promises.resolveCname('alias.test'));
  for (const type of 'A AAAA MX NS TXT SRV NAPTR PTR SOA TLSA CAA ANY'.split(' ')) {
    const result = await promises.resolve('alias.test', type).catch((error) => error.code);
    console.log('only an alias', type, result);
  }
  for (const label of Object.keys(FAILURES)) await show(label, promises.resolve6(`${label}.test`));
  await show('bad name', promises.resolve4('a..test'));
  await show('unicode', promises.resolveTxt('echo.bücher.test'));
  console.log('by TCP', (await promises.resolveTxt('long.test')).flat().join('').length);
  for (const address of ['192.0.2.1', '2001:db8::1f', 'x']) {
    await show(address, promises.reverse(address));
  }

  const resolver = new promises.Resolver({ timeout: 20, tries: 1 });
  resolver.setServers([server.address]);
  await show('silence', resolver.resolve4('silent.test'));

  const gone = await serve(answer);
  gone.close();
  const other = new promises.Resolver();
  other.setServers([gone.address]);
  await show('nobody', other.resolve4('a.test'));
  other.setServers([gone.address, server.address]);
  await show('the second', other.resolve4('a.test'));
  other.setServers([server.address]);
  other.setLocalAddress('127.0.0.2');
  await show('local', other.resolveTxt('echo.test'));
  other.setServers(['[0::1]:53', '[::1]:54', '127.0.0.1:53', '::1:55']);
  console.log(other.getServers());

  const storage = new AsyncLocalStorage();
  const plain = new dns.Resolver();
  plain.setServers([server.address]);
  storage.run('cancelled', () =>
    plain.resolve4('silent.test', (error) => console.log(storage.getStore(), error.code)),
  );
  for (const servers of [[server.address], ['x']]) {
    try {
      plain.setServers(servers);
    } catch (error) {
      console.log(error.code);
    }
  }
  plain.cancel();
  storage.run('answered', () =>
    plain.resolve('a.test', (...result) => {
      console.log(storage.getStore(), result);
      server.close();
    }),
  );
}

main();
