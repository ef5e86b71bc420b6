// Built-in functions read as in V8, also those that rondo has replaced.
const vm = require('vm');
const describe = Object.getOwnPropertyDescriptor;
for (const f of [
  Math.max,
  Math.pow,
  Error,
  TypeError,
  Function,
  Function.prototype,
  Function.prototype.toString,
  function a() {}.bind(),
  Math.max.bind(),
  describe(Map.prototype, 'size').get,
  describe(Object.prototype, '__proto__').set,
  new Proxy(function a() {}, {}),
  new Proxy(class {}, {}),
  Array.prototype[Symbol.iterator],
  RegExp.prototype[Symbol.match],
  describe(Array, Symbol.species).get,
  Promise,
  Array.prototype.map,
  JSON.parse,
  Object.getOwnPropertyDescriptor,
  Promise.prototype.then,
  Promise.prototype.finally,
  Array.from,
  vm.runInNewContext('Error'),
  vm.runInNewContext('Object.getOwnPropertyDescriptor'),
  Error.captureStackTrace,
  (async () => {}).constructor,
  new Function('a', 'b', 'return a**b'),
  new Function(),
  vm.compileFunction('return a ** 2', ['a']),
  (async () => {}).constructor('a', 'await a'),
  describe(new Error(), 'stack').get,
])
  console.log(JSON.stringify(String(f)));

new (require('async_hooks').AsyncLocalStorage)().run(1, () => {
  console.log(String(Promise.prototype.then));
});
