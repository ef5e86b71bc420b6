// An address is answered in a tick, and a name from the pool.
const dns = require('dns');
const { promisify } = require('util');
dns.lookup('localhost', 4, async (...answer) => {
  console.log(answer);
  console.log(await dns.promises.lookup('::1', { all: true }));
  console.log(await promisify(dns.lookup)('localhost', { family: 'IPv4' }));
  console.log(Object.keys(await dns.promises.lookupService('127.0.0.1', 80)));
});
dns.lookup('127.0.0.1', console.log);
process.nextTick(console.log, 'tick');
