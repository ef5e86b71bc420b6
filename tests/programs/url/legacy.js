const url = require('url');

process.noDeprecation = true;
const inputs = [
  '/a?b=1&b=2',
  '//a/b',
  ' HTTP://u%20:p@Ex.com:80\\a b?c#d',
  'http://[::1]:8',
  'mailto:a@b',
];
for (const input of inputs)
  console.log(JSON.stringify([url.parse(input), url.parse(input, true, true)]));
for (const input of ['http://a:b/', 'http://a\u2100b/', 1]) {
  try {
    url.parse(input);
  } catch (error) {
    console.log(error.code);
  }
}
console.log(
  url.format({
    protocol: 'https',
    hostname: '::1',
    port: 1,
    pathname: 'a?',
    query: { b: [1, 2] },
    hash: 'c',
  }),
);
console.log(
  url.format({ protocol: 'file', pathname: '/a' }),
  url.format({ host: 'a', search: 'b#' }),
);
for (const base of ['http://u@a/b/c/d?q#f', '/b/c', 'b/c', 'mailto:a@b']) {
  const references = ['g', './g/', '/g', '//g', '?y', '#s', '', '..', '../../../g', 'https://x/y'];
  console.log(references.map((reference) => url.resolve(base, reference)).join(' '));
}
