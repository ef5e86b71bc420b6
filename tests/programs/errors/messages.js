// The engine's own errors have V8's words. Each is tried on a parameter and on an outer variable,
// which the engine compiles differently.
'use strict';

function show(action, argument, part = /^[^]*$/) {
  try {
    action(argument);
    console.log('no error');
  } catch (error) {
    const names = Reflect.ownKeys(error).join();
    console.log(`${error.name}: ${part.exec(error.message)?.[0]} [${names}]`);
  }
}

const { nothing, none, one, box } = { none: null, one: 1, box: { inner: { value: 1 }, make() {} } };
const key = 'inner';
class Secret {
  #value;
  static read = (other) => other.#value;
  static write = (other) => (other.#value = 1);
}

const cases = [
  (x) => x.name,
  () => nothing.name,
  () => none.name,
  () => box.missing.name(),
  () => box?.missing.name,
  (x) => x[0],
  (x) => x['two words'],
  (x) => x.count++,
  (x) => (x.count += 1),
  (x) => (x.name = box.inner),
  (x) => (x[3] = 1),
  (x) => (box.inner.value = x.größe),
  (x) => x.名前,
  (x) => (x || nothing).name,
  (x) => new x.Kind(),
  (x) => delete x.name,
  () => box.make(/* ) */ ')').name,
  () => Object.keys(nothing),
  () => Object.entries(none),
  () => globalThis.eval('missing'),

  () => box.inner.value(),
  () => box.missing(1, ')'),
  (x) => x(),
  () => box[key](),
  () => box.inner.value?.(),
  () => String(1).missing(),
  () => (0, box.missing)(),
  () => box.missing`text`,
  () => new one(),
  () => new box.inner(1),
  () => new Math.max(),

  () => {
    for (const item of nothing) return item;
  },
  () => {
    for (const item of box.missing) return item;
  },
  () => {
    for (const item of box.inner) return item;
  },
  () => {
    for (const item of nothing.items) return item;
  },
  () => {
    const [item] = none;
    return item;
  },

  () => {
    const early = (() => late)();
    const late = early;
  },
  () => globalThis.eval('{ const fixed = 1; fixed = 2; }'),
  () => globalThis.eval('{ const fixed = 1; (() => fixed++)(); }'),
  () => (Object.freeze({}).added = 1),
  () => Secret.read({}),
  () => Secret.write({}),
  () => 'a' in one,
  () => box instanceof one,
  () => box instanceof box,
  () => Map.call(),
  () => globalThis.eval('new (class extends Map { constructor() {} })()'),
  () => globalThis.eval('new (class extends Map { constructor() { super(); super(); } })()'),

  () => 1n + one,
  () => +1n,
  () => 1n / 0n,
  () => 1n >>> 1n,
  () => 2n ** -1n,
  () => JSON.stringify(1n),
  () => `${Symbol()}`,
  () => +Symbol(),
  () => `${Object.create(null)}`,
  function endless() {
    endless();
  },
  () => new Array(-1),
  () => [].reduce(Math.max),
  () => one.toFixed(101),
  () => new Date(NaN).toISOString(),
  () => decodeURIComponent('%'),
  () => encodeURI('\ud800'),
  () => 'a'.replaceAll(/a/, ''),
  () => new WeakMap().set(1, 1),
  () => new WeakSet().add(1),
  () => Reflect.ownKeys(1),
  () => new Proxy(1, {}),
  () => Object.setPrototypeOf(box, Object.create(box)),
  () => {
    const running = (function* () {
      yield running.next();
    })();
    running.next();
  },
];
for (const action of cases) show(action);

console.log('-- as far as the engine knows');
show((x) => x[key], undefined, /^Cannot read properties of undefined/);
show(({ name }) => name, undefined, /^Cannot destructure/);
show((x) => [...x], undefined, /is not iterable/);
show(
  (x) => (x.name = 1),
  Object.freeze({ name: 0 }),
  /^Cannot assign to read only property 'name'/,
);
show((x) => delete x.name, Object.freeze({ name: 0 }), /^Cannot delete property 'name'/);

console.log('-- what ran before the failure is not blamed');
function loopAfterRead(items) {
  const { value } = box.inner;
  for (const item of items) return item + value;
}
show(loopAfterRead, undefined, /inner|is not iterable/);

console.log('-- optimized code');
const seen = new Set();
const read = (x) => x.inner.value;
for (let i = 1; i <= 300000; i++) {
  try {
    read(i % 1000 ? box : {});
  } catch (error) {
    seen.add(error.message);
  }
}
console.log(seen);

console.log("-- a program's own errors");
for (const change of [() => {}, (error) => delete error.stack]) {
  show(() => {
    const error = new TypeError("Can't find variable: x (evaluating 'y')");
    change(error);
    throw error;
  });
}
