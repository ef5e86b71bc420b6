// A refused write, delete or definition names its key and its object.
'use strict';

const { freeze, seal, preventExtensions, defineProperty, create } = Object;
const key = 'computed';
const symbol = Symbol('mark');
class Foo {
  x = 1;
  get only() {
    return 1;
  }
}
class Bar extends Foo {}
function named() {}

function show(action) {
  try {
    action();
    console.log('allowed');
  } catch (error) {
    console.log(String(error));
  }
}

const objects = {
  plain: () => ({}),
  instance: () => new Foo(),
  derived: () => new Bar(),
  nameless: () => new (class {})(),
  bare: () => create(null),
  array: () => [1, 2],
  function: () => function f() {},
  class: () => class Baz {},
  map: () => new Map(),
  date: () => new Date(0),
  regexp: () => /a/,
  error: () => new RangeError('far'),
  promise: () => Promise.resolve(),
  tagged: () => ({ [Symbol.toStringTag]: 'Tag' }),
  printable: () => ({ toString: () => console.log('must not run') }),
  guarded: () => defineProperty({}, 'constructor', { get: () => console.log('must not run') }),
};
for (const [kind, make] of Object.entries(objects)) {
  console.log(`-- ${kind}`);
  const filled = () => Object.assign(make(), { x: 1 });
  show(() => (freeze(filled()).x = 2));
  show(() => (defineProperty(make(), 'y', { get() {} }).y = 2));
  show(() => delete seal(filled()).x);
  show(() => (preventExtensions(make()).z = 2));
  show(() => defineProperty(freeze(filled()), 'x', { value: 2 }));
}

console.log('-- keys');
for (const name of [key, symbol, 0, 'é€%s']) {
  show(() => (freeze({ [name]: 1 })[name] = 2));
  show(() => (defineProperty({}, name, { get() {} })[name] = 2));
  show(() => delete freeze({ [name]: 1 })[name]);
  show(() => defineProperty(freeze({ [name]: 1 }), name, { value: 2 }));
  show(() => defineProperty(freeze({}), name, { value: 2 }));
}

console.log('-- arrays and functions');
show(() => (freeze([1])[0] = 2));
show(() => (freeze([1])[1] = 2));
show(() => (freeze([1]).length = 0));
show(() => freeze([1]).pop());
show(() => freeze([2, 1]).sort());
show(() => delete freeze([1])[0]);
show(() => (named.name = 'other'));
show(() => delete named.prototype);

console.log('-- other ways');
show(() => (new Bar().only = 2));
show(() => (create(freeze(new Foo())).x = 2));
show(() => Object.assign(freeze({ x: 1 }), { x: 2 }));
show(() => freeze({ x: 1 }).x++);
show(() => defineProperty(freeze({ x: 1 }), 'x', { enumerable: false }));
show(() => defineProperty(freeze({ x: 1 }), 'x', { configurable: true }));
show(() => defineProperty(freeze({ x: 1 }), 'x', { writable: true }));
show(() => defineProperty(freeze({ x: 1 }), 'x', { get() {} }));
show(() => defineProperty(freeze(Foo.prototype), 'only', { get() {} }));
show(() => defineProperty(freeze(Foo.prototype), 'only', { set() {} }));
show(() => (freeze(Math).abs = 1));
show(() => delete Array.prototype);
show(() => (Math.max.name = 'other'));
const long = new Function(`return '${'long '.repeat(40)}';`);
show(() => (long.length = 1));

console.log('-- another operation is not blamed');
function blames(action) {
  try {
    action();
  } catch (error) {
    console.log(error.name, /Foo|innocent/.test(error.message));
  }
}
const pushToFrozen = () => freeze([]).push(1);
blames(() => (defineProperty(new Foo(), 'innocent', { set: pushToFrozen }).innocent = 1));
blames(
  () =>
    (freeze(Object.setPrototypeOf(new Foo(), new Proxy({}, { set: pushToFrozen }))).innocent = 1),
);
blames(() => {
  const foo = new Foo();
  const set = () => pushToFrozen(defineProperty(foo, 'innocent', { value: 1 }));
  defineProperty(foo, 'innocent', { set, configurable: true }).innocent = 1;
});
blames(() => {
  Reflect.deleteProperty(freeze(new Foo()), 'x');
  delete [].length;
});

console.log('-- in hot code');
const frozen = freeze(new Foo());
for (const change of [(o) => (o.x = 2), (o) => (o.only = 2), (o) => delete o.x]) {
  const messages = new Set();
  for (let i = 0; i < 3000; i++) {
    try {
      change(i % 10 ? { x: 1 } : frozen);
    } catch (error) {
      messages.add(error.message);
    }
  }
  console.log([...messages].join('\n'));
}
