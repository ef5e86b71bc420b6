const pattern = new URLPattern('/books/:id(\\d+)/*', 'https://example.com');
console.log(URLPattern === require('node:url').URLPattern, URLPattern.name, pattern.pathname);
console.log({ ...pattern.exec('https://example.com/books/12/a/b').pathname.groups });
console.log(pattern.test('https://example.com/books/x/a'), pattern.exec('not a URL'));
console.log(new URLPattern({ pathname: '/A' }, { ignoreCase: true }).test({ pathname: '/a' }));
for (const init of [{ pathname: '(' }, '/relative']) {
  try {
    new URLPattern(init);
  } catch (error) {
    console.log(error.name, error.code);
  }
}
