'use strict';
// Loaded before a program that runs in virtual time. Timers, performance and hrtime are on the loop's
// clock already; this brings in what the engine keeps to itself.

const clock = binding('clock');

const EngineDate = Date;
const hidden = { writable: true, configurable: true };

function replaceDate() {
  const now = () => Math.floor(clock.timeOrigin + clock.nowMs());
  /** @param {unknown[]} args */
  function Date(...args) {
    if (new.target === undefined) return new EngineDate(now()).toString();
    return Reflect.construct(EngineDate, args.length === 0 ? [now()] : args, new.target);
  }
  Object.defineProperties(Date, {
    ...Object.getOwnPropertyDescriptors(EngineDate),
    now: { value: now, ...hidden },
  });
  Object.defineProperty(EngineDate.prototype, 'constructor', { value: Date });
  Object.assign(globalThis, { Date });
}

/** Marsaglia's xorshift on 128 bits. @param {number} seed */
function seedRandom(seed) {
  let [x, y, z, w] = [seed | 0, 0x6c078965, 0x2545f491, 0x1b873593];
  const next = () => {
    const mixed = x ^ (x << 11);
    [x, y, z] = [y, z, w];
    return (w = w ^ (w >>> 19) ^ mixed ^ (mixed >>> 8)) >>> 0;
  };
  // Seeds that differ by a bit take a while to part.
  for (let i = 0; i < 32; i++) next();
  Math.random = function random() {
    return ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
  };
}

/** Programs sleep by waiting for what never comes. */
function countSleeps() {
  const { wait } = Atomics;
  Object.assign(Atomics, {
    /** @param {any} array @param {number} index @param {any} value @param {number} [timeout] */
    wait(array, index, value, timeout) {
      const result = wait(array, index, value, timeout);
      if (result === 'timed-out') clock.sleep(Number(timeout));
      return result;
    },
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

replaceDate();
countSleeps();
compileAtOnce();
if (clock.seed !== undefined) seedRandom(clock.seed);
