'use strict';
// The two queues of the drain that programs can add to. src/runtime/scope.c decides when they run.

const hooks = require('internal/record/hooks');

const scope = binding('scope');
const hasTicks = new Int32Array(scope.flags, 0, 1);

const FIRST_SIZE = 256;
const MAX_IDLE_SIZE = 65536;

/**
 * A ring of (callback, arguments) pairs. So that a tick allocates nothing, one or two arguments
 * make the next pair, and their count stands for them.
 * @type {any[]}
 */
let ring = new Array(FIRST_SIZE).fill(undefined);
/** The cause of each pair in the ring. @type {import('internal/context/causes').Cause[] | undefined} */
let causeAt;
/** Set for a program that keeps a context or is watched. The JIT can take it for a constant.
 * @type {Causes | undefined} */
let following;
let head = 0;
let tail = 0;
let isExiting = false;

function grow() {
  const size = ring.length;
  const larger = new Array(size * 2).fill(undefined);
  for (let i = 0; i < size; i++) larger[i] = ring[(head + i) & (size - 1)];
  const room = causeAt && new Array(size / 2).fill(undefined);
  causeAt = causeAt?.slice(head >> 1).concat(causeAt.slice(0, head >> 1), room);
  ring = larger;
  tail = (tail - head) & (size - 1);
  head = 0;
}

/** @param {unknown} callback */
const notAFunction = (callback) =>
  require('internal/errors').invalidArgType('callback', 'function', callback);

/** @param {AnyFunction} callback @param {...any} args */
function nextTick(callback, ...args) {
  if (typeof callback !== 'function') throw notAFunction(callback);
  if (isExiting) return;
  if (args.length === 0) enqueue(callback, undefined, undefined, undefined);
  else if (args.length === 1) enqueue(callback, 1, args[0], undefined);
  else if (args.length === 2) enqueue(callback, 2, args[0], args[1]);
  else enqueue(callback, [...args], undefined, undefined);
}

/** The process object, once it is made. @type {{ nextTick: AnyFunction }} */
let owner = { nextTick };
/** What `owner` has until a program replaces it. @type {AnyFunction} */
let ownNextTick = nextTick;

/** @param {{ nextTick?: AnyFunction }} process @param {AnyFunction} method */
function installNextTick(process, method) {
  owner = Object.assign(process, { nextTick: method });
  ownNextTick = method;
}

/**
 * Node's modules call `process.nextTick`, so fake timers hold their ticks too. The usual tick goes
 * straight to the queue, as a spread costs more than most ticks.
 * @param {AnyFunction} callback @param {...unknown} args
 */
function replaceableTick(callback, ...args) {
  if (owner.nextTick !== ownNextTick) owner.nextTick(callback, ...args);
  else if (args.length > 2 || isExiting || typeof callback !== 'function')
    nextTick(callback, ...args);
  else if (args.length === 0) enqueue(callback, undefined, undefined, undefined);
  else if (args.length === 1) enqueue(callback, 1, args[0], undefined);
  else enqueue(callback, 2, args[0], args[1]);
}

/** A tick that async_hooks shows as triggered by a handle.
 * @param {object} source the handle, or its owner @param {() => void} callback */
function nextTickOn(source, callback) {
  if (following === undefined) replaceableTick(callback);
  else following.withTrigger(source, () => replaceableTick(callback));
}

/** @typedef {unknown[] | 1 | 2 | undefined} Arguments */

/** Apart from `nextTick`, which is then small enough for the JIT to inline.
 * @param {AnyFunction} callback @param {Arguments} args @param {unknown} first @param {unknown} second */
function enqueue(callback, args, first, second) {
  if (following !== undefined) keepCause(following, callback, listOf(args, first, second));
  if (((head - tail - 1) & (ring.length - 1)) < 4) grow();
  const slots = ring;
  const mask = slots.length - 1;
  let at = tail;
  slots[at] = hooks.tracer === undefined ? callback : hooks.tracer.wrapTick(callback);
  slots[at + 1] = args;
  if (typeof args === 'number') {
    at = (at + 2) & mask;
    slots[at] = first;
    slots[at + 1] = second;
  }
  tail = (at + 2) & mask;
  hasTicks[0] = 1;
}

/** @param {Arguments} args @param {unknown} first @param {unknown} second */
const listOf = (args, first, second) =>
  args === 1 ? [first] : args === 2 ? [first, second] : args;

/** @typedef {typeof import('internal/context/causes')} Causes */

/** @param {Causes} causes @param {AnyFunction} callback @param {unknown[] | undefined} args */
function keepCause(causes, callback, args) {
  // A hook may queue ticks of its own, so this comes before the tail is read.
  const cause = causes.beginTick(callback, args);
  causeAt ??= new Array(ring.length / 2).fill(undefined);
  causeAt[tail >> 1] = cause;
}

/** @param {Causes} causes @param {number} index in the ring */
function enterTick(causes, index) {
  const cause = causeAt?.[index >> 1];
  if (causeAt !== undefined) causeAt[index >> 1] = undefined;
  causes.end(cause);
  causes.enter(cause);
}

function runTicks() {
  const beginTick = hooks.tracer?.beginTick;
  while (head !== tail) {
    const index = head;
    const callback = ring[head];
    const args = ring[head + 1];
    ring[head] = ring[head + 1] = undefined;
    head = (head + 2) & (ring.length - 1);
    let first, second;
    if (typeof args === 'number') {
      first = ring[head];
      second = ring[head + 1];
      ring[head] = ring[head + 1] = undefined;
      head = (head + 2) & (ring.length - 1);
    }
    if (beginTick !== undefined) beginTick();
    if (following !== undefined) enterTick(following, index);
    if (args === undefined) callback();
    // A spread goes through the engine's runtime, which costs more than most ticks.
    else if (args === 1) callback(first);
    else if (args === 2) callback(first, second);
    else callback(...args);
    following?.leave();
  }
  hasTicks[0] = 0;
  if (ring.length > MAX_IDLE_SIZE) {
    ring = new Array(FIRST_SIZE).fill(undefined);
    causeAt = undefined;
    head = tail = 0;
  }
}

/** An await takes one job and looks at nothing that a program can replace.
 * @param {() => void} callback @param {import('internal/context/causes').Cause} cause */
async function runAsMicrotask(callback, cause) {
  await undefined;
  following?.end(cause);
  following?.enter(cause);
  try {
    callback();
  } catch (error) {
    // As in Node, the resource and its domain are left first, and the context stays.
    following?.exit(cause, require('internal/context/current').currentContext());
    require('internal/lifecycle').reportUncaught(error);
  }
  following?.leave();
}

/** @param {() => void} callback */
function queueMicrotask(callback) {
  if (typeof callback !== 'function') throw notAFunction(callback);
  const job = hooks.tracer?.wrapMicrotask(callback) ?? callback;
  runAsMicrotask(job, following?.beginMicrotask(job));
}

/** @param {Causes} causes */
function followCauses(causes) {
  following = causes;
}

function refuseNewTicks() {
  isExiting = true;
}

scope.setHook(scope.RUN_TICKS, runTicks);

module.exports = {
  followCauses,
  installNextTick,
  nextTick: replaceableTick,
  nextTickOn,
  queueMicrotask,
  /** For work that takes no tick in Node, which a fake must not hold. */
  realTick: nextTick,
  refuseNewTicks,
};
