const dns = require('dns');
const done = () => console.log('called');
for (const attempt of [
  () => dns.lookup('', done),
  () => dns.lookup(1, done),
  () => dns.lookup('localhost\0', done),
  () => dns.lookup('localhost'),
  () => dns.lookup('localhost', 5, done),
  () => dns.lookup('localhost', { hints: 1 }, done),
  () => dns.lookup('localhost', { order: 'any' }, done),
  () => dns.lookupService('localhost', 80, done),
  () => dns.lookupService('127.0.0.1', 65536, done),
  () => dns.setDefaultResultOrder('any'),
]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
