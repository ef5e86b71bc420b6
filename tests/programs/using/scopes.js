'use strict';
const open = (name) => (
  console.log('open', name),
  { [Symbol.dispose]: () => console.log('close', name) }
);

{
  using _a = open('a'),
    _none = null,
    _b = open('b');
  console.log('block', hoisted());
  function hoisted() {
    return this;
  }
}
function early() {
  using _c = open('c');
  return console.log('return');
}
early();
for (using _each of [open(1), open(2)]) console.log('turn');
outer: for (using _loop = open('loop'), _more = open('more'); ;) {
  for (using _inner of [open('inner')]) if (globalThis.never) continue outer;
  break;
}
function* steps() {
  using _held = open('generator');
  yield 1;
}
for (const _ of steps()) break;
class _Static {
  static {
    using _s = open('static');
  }
}
console.log(require('node:vm').runInNewContext('{using r=open("vm");7}', { open }));
for (using _p of [open('place')])
  console.log(new Error().stack.split('\n')[1].split(':').slice(-2));
