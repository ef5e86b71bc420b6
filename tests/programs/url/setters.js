// A setter changes one part, ignores a bad value, and stays in step with searchParams.
const url = new URL('http://example.com/a?b=1#c');
const params = url.searchParams;
const changes = [
  ['protocol', 'https'],
  ['protocol', 'other'],
  ['username', 'a b'],
  ['password', '@'],
  ['host', 'h.example:443'],
  ['hostname', 'bad host'],
  ['port', '81x'],
  ['port', ''],
  ['pathname', 'x/../y?'],
  ['search', '??k=v w'],
  ['hash', ''],
  ['href', 'data:text?z=9'],
  ['pathname', 'ignored'],
];
for (const [name, value] of changes) {
  url[name] = value;
  console.log(url.href, [...params]);
}
params.append('n', '\u00e9 ~');
console.log(url.search, JSON.stringify(url));
params.delete('n');
params.delete('z');
console.log(url);
