// An origin that has been read still follows each change.
const url = new URL('http://a.test:8080/path');
const changes = [
  ['port', '81'],
  ['protocol', 'https'],
  ['hostname', 'b.test'],
  ['host', 'c.test:82'],
  ['port', ''],
  ['href', 'ws://d.test/'],
];
for (const [name, value] of changes) {
  const before = url.origin;
  url[name] = value;
  console.log(before, url.origin, url.protocol);
}

// Only four decimal bytes are an address in normal form.
for (const host of ['0.9.10.99', '100.199.249.255', '1.2.3.256', '1.2.3.010', '1.2.3', '1.2.3.4.'])
  console.log(host, URL.parse(`http://${host}/`)?.host);
