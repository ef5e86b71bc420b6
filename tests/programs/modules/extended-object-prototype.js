// Old libraries give every object a `get`, which must not spoil the descriptors that Node's modules write.
Object.prototype.get = function (key) {
  return this[key];
};

const codeOf = (fail) => {
  try {
    fail();
  } catch (error) {
    return error.code;
  }
};
console.log(codeOf(() => require('assert').fail('')));
console.log(codeOf(() => require('assert').deepStrictEqual(new Error('a'), new Error('b'))));
console.log(codeOf(() => require('fs').readFileSync('/absent')));
console.log(codeOf(() => Buffer.alloc(-1)));
console.log(require('fs').statSync('.').mtime instanceof Date, { a: 1 }.get('a'));
console.log(new URL('http://a/b').pathname, structuredClone([1]), new EventTarget());
for (const name of ['http', 'stream', 'child_process', 'zlib', 'crypto']) require(name);
require('util')
  .promisify(require('fs').stat)('.')
  .then(() => import('node:path'))
  .then(({ sep }) => console.log(sep, Object.keys(Object.prototype)));
