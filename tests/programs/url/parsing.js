// URLs in normal form and those near it parse alike, though only the latter need the state machine.
const inputs = [
  'http://example.com',
  'https://example.com:443/a/b?c=d#e',
  'ws://127.0.0.1:0080/',
  'http://127.1/',
  'http://256.0.0.1/',
  'http://example.1/',
  'http://example.com:65536/',
  'http://EXAMPLE.com/a/./b/../%2E%2e/c d',
  "http://user:p@ss@[0:0::1]:81/^?'#`",
  'http://b\u00fccher.example/\u00e9\ud800',
  'http://fa\u00df.-a--b.example/',
  'http://a\u200db.example/',
  'file://localhost/C|/../a',
  'file:///a//b',
  'blob:https://example.com/id',
  'mailto:a@b?subject=c',
  ' \thttp://exam\nple.com\\a ',
  'no scheme',
];
for (const input of inputs) {
  const url = URL.parse(input);
  console.log(URL.canParse(input), url?.href, url?.origin, url?.host, url?.pathname);
}
for (const input of ['/x?y', '//other/x', '/\\other', '../x', '', '#h', '?q', '/a/../x']) {
  console.log(new URL(input, 'http://u:p@example.com:81/a/b?c#d').href);
}
for (const args of [[], ['x'], ['x', 'y'], ['http://a/', 'y']]) {
  try {
    new URL(...args);
  } catch (error) {
    console.log(error.name, error.message, { ...error });
  }
}
