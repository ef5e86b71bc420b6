const { checkServerIdentity } = require('tls');
const hosts = ['a.b.test', 'A.B.test.', 'x.a.b.test', 'b.test', 'ab.b.test', '127.0.0.1'];
for (const certificate of [
  { subjectaltname: 'DNS:a.b.test' },
  { subjectaltname: 'DNS:*.b.test' },
  { subjectaltname: 'DNS:a*b.b.test, DNS:*.test, DNS:*.*.test, DNS:a.*.test' },
  { subjectaltname: 'DNS:127.0.0.1' },
  { subjectaltname: 'IP Address:127.0.0.1' },
  { subjectaltname: 'DNS:"x\\u002c DNS:a.b.test"' },
  { subjectaltname: 'DNS:b.test', subject: { CN: 'a.b.test' } },
  { subject: { CN: ['b.test', 'a.b.test'] } },
  {},
]) {
  console.log(hosts.filter((host) => !checkServerIdentity(host, certificate)));
  console.log(checkServerIdentity('c.test', certificate).message);
}
