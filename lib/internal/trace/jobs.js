'use strict';
// Reports ticks and promise reactions. Nothing here adds a job between two of the program's.

const { intrinsicsOf } = require('internal/context/intrinsics');
const { observeThen } = require('internal/context/reactions');
const { installNextTick, realTick } = require('internal/ticks');

const trace = binding('trace');
const { promiseState } = binding('introspect');

const { apply, getPrototypeOf } = Reflect;
const engineToString = Function.prototype.toString;

/** Without running a getter of the program's. @param {unknown} callback */
function nameOf(callback) {
  if (typeof callback !== 'function') return '';
  const name = Reflect.getOwnPropertyDescriptor(callback, 'name')?.value;
  return typeof name === 'string' ? name : '';
}

/** @param {number} job @param {AnyFunction} callback @returns {AnyFunction} */
const asMicrotask =
  (job, callback) =>
  (...args) => {
    trace.beginMicrotask(job);
    try {
      return callback(...args);
    } finally {
      trace.letJobEnd();
    }
  };

let isProgramsTick = false;

/** Built-in modules call process.nextTick too. @type {Map<string, boolean>} by a callback's text */
const isProgramsByText = new Map();

/** Telling who calls takes a stack, which is slow, so the answer is kept. @param {unknown} callback */
function programQueues(callback) {
  if (typeof callback !== 'function') return false;
  const text = apply(engineToString, callback, []);
  const known = isProgramsByText.get(text);
  if (known !== undefined) return known;
  const answer = trace.programCallsNextTick();
  if (!text.includes('[native code]')) isProgramsByText.set(text, answer);
  return answer;
}

/** Ticks run in the order made, so they need no wrapper. @param {AnyFunction} callback */
function wrapTick(callback) {
  if (isProgramsTick || trace.hasCalls) trace.makeTick(nameOf(callback), !isProgramsTick);
  else trace.makeBuiltInTick();
  isProgramsTick = false;
  return callback;
}

/** @param {AnyFunction} callback @param {string} [kind] for one that is not the program's function */
function wrapMicrotask(callback, kind) {
  const job = trace.makeMicrotask(kind ? '' : nameOf(callback), kind ?? 'queueMicrotask', true);
  return asMicrotask(job, callback);
}

/** @param {unknown} value */
const passOn = (value) => value;
/** @param {unknown} reason */
const rethrow = (reason) => {
  throw reason;
};

/** @param {unknown} value @param {object} prototype */
const isSettledPromise = (value, prototype) =>
  promiseState(value) > 0 && getPrototypeOf(Object(value)) === prototype;

/** @param {unknown} value */
const asFunction = (value) =>
  typeof value === 'function' ? /** @type {AnyFunction} */ (value) : undefined;

/** Of one realm. @param {PromiseConstructor} RealmPromise */
function watchThen({ prototype }) {
  observeThen(prototype, (promise, reactions, given) => {
    if (promiseState(promise) < 0) return;
    const job = trace.makeMicrotask(nameOf(given), 'then', isSettledPromise(promise, prototype));
    reactions[0] = asMicrotask(job, asFunction(reactions[0]) ?? passOn);
    reactions[1] = asMicrotask(job, asFunction(reactions[1]) ?? rethrow);
  });
}

const replacements = {
  /** @param {[callback: AnyFunction, ...rest: unknown[]]} args */
  nextTick(...args) {
    isProgramsTick = programQueues(args[0]);
    // The usual counts are spelt out, as apply costs more than most ticks.
    if (args.length === 1) realTick(args[0]);
    else if (args.length === 2) realTick(args[0], args[1]);
    else if (args.length === 3) realTick(args[0], args[1], args[2]);
    else apply(realTick, undefined, args);
  },
};

/** The probe at an await, for one realm. @param {PromiseConstructor} RealmPromise */
function awaitProbe({ prototype }) {
  /** @param {number} token @param {number} file @param {number} line @param {number} column
   * @param {unknown} value */
  return (token, file, line, column, value) => {
    const isReady = Object(value) !== value || isSettledPromise(value, prototype);
    trace.pauseAtAwait(token, file, line, column, isReady);
    return value;
  };
}

/** With no class to look up, and no await, a marker is seen by no hook or getter of the program's. */
const settled = Object.defineProperty(Promise.resolve(), 'constructor', { value: undefined });
const intrinsics = intrinsicsOf(globalThis);
const queueMarker = () => void intrinsics.react(settled, trace.markerRan);

function install() {
  trace.open(queueMarker);
  installNextTick(require('process'), replacements.nextTick);
}

module.exports = { awaitProbe, install, nameOf, watchThen, wrapMicrotask, wrapTick };
