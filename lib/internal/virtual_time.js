'use strict';
// Loaded before a program that runs in virtual time. Timers, performance and hrtime are on the loop's
// clock already; this brings in what the engine keeps to itself.

const clock = binding('clock');

const { setPrototypeOf } = Object;
const { dateMs: now, random } = clock;

/** A function of ours that stands for one of a context's must not lead out of that context.
 * @param {AnyFunction} ours @param {AnyFunction} original */
const disguise = (ours, original) => setPrototypeOf(ours, Object.getPrototypeOf(original));

/** @param {any} owner @param {string} name @param {AnyFunction} ours */
function replace(owner, name, ours) {
  const original = owner[name];
  Object.defineProperties(ours, { name: { value: name }, length: { value: original.length } });
  owner[name] = disguise(ours, original);
}

/** @param {any} global */
function replaceDate(global) {
  const EngineDate = global.Date;
  /** @param {unknown[]} args */
  function Date(...args) {
    if (new.target === undefined) return new EngineDate(now()).toString();
    return Reflect.construct(EngineDate, args.length === 0 ? [now()] : args, new.target);
  }
  Object.defineProperties(Date, Object.getOwnPropertyDescriptors(EngineDate));
  replace(Date, 'now', () => now());
  Object.defineProperty(EngineDate.prototype, 'constructor', { value: Date });
  replace(global, 'Date', Date);
}

/** Given no date, a format shows the present. @param {any} global */
function replaceFormats({ Intl: { DateTimeFormat } }) {
  const { prototype } = DateTimeFormat;
  const { formatToParts } = prototype;
  const getFormat = /** @type {AnyFunction} */ (
    Object.getOwnPropertyDescriptor(prototype, 'format')?.get
  );
  /** @type {WeakMap<object, AnyFunction>} */
  const formats = new WeakMap();
  /** @this {object} */
  function get() {
    const format = getFormat.call(this);
    if (!formats.has(format)) {
      formats.set(
        format,
        disguise((date = now()) => format(date), format),
      );
    }
    return formats.get(format);
  }
  Object.defineProperty(prototype, 'format', { get: disguise(get, getFormat) });
  replace(
    prototype,
    'formatToParts',
    /** @this {object} */ function (date = now()) {
      return formatToParts.call(this, date);
    },
  );
}

/** The engine's own wait knows nothing of the virtual clock. @param {typeof globalThis} global */
function replaceWaits({ Atomics }) {
  const { notify, wait } = require('internal/worker/atomics');
  replace(Atomics, 'notify', (array, index, count) => notify(array, index, count));
  replace(Atomics, 'wait', (array, index, value, ms) => wait(array, index, value, ms));
}

const ATOMIC_OPERATIONS = 'add and compareExchange exchange load notify or store sub wait xor';

/** Another actor may run before each. @param {any} global */
function replaceAtomics({ Atomics }) {
  const { beforeAtomic } = binding('waiters');
  const { isView } = ArrayBuffer;
  ATOMIC_OPERATIONS.split(' ').forEach((name, which) => {
    const operate = Atomics[name];
    replace(Atomics, name, (array, index, first, second) => {
      if (isView(array) && typeof index === 'number') {
        beforeAtomic(which, index, Number(/** @type {Int32Array} */ (array)[index]));
      }
      return operate(array, index, first, second);
    });
  });
}

/** The engine compiles on threads of its own, which would finish at a different step in each run. */
function compileAtOnce() {
  const { Module, Instance } = /** @type {any} */ (globalThis).WebAssembly;
  Object.assign(/** @type {any} */ (globalThis).WebAssembly, {
    compile: async (/** @type {unknown} */ bytes) => new Module(bytes),
    /** @param {unknown} source @param {unknown} imports */
    async instantiate(source, imports) {
      if (source instanceof Module) return new Instance(source, imports);
      const module = new Module(source);
      return { module, instance: new Instance(module, imports) };
    },
  });
}

/** @type {((global: typeof globalThis) => void) | undefined} */
let amend;

/** Has `change` made to the main global object now, and to each later one.
 * @param {(global: typeof globalThis) => void} change */
function amendEachGlobal(change) {
  amend = change;
  change(globalThis);
}

/** For the main global object, and that of each `vm` context. @param {any} global */
function bringIn(global) {
  replaceDate(global);
  replaceFormats(global);
  replaceWaits(global);
  replaceAtomics(global);
  const isContext = global !== globalThis;
  if (random) replace(global.Math, 'random', () => random(isContext));
  amend?.(global);
}

/** @type {number | undefined} */
let startUptime;

/** In seconds. @param {() => number} readUptime the system's */
const systemUptime = (readUptime) =>
  (startUptime ??= readUptime()) + Math.floor(clock.nowMs() / 10) / 100;

bringIn(globalThis);
compileAtOnce();

module.exports = { amendEachGlobal, bringIn, replace, systemUptime };
