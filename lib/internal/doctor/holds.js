'use strict';
// Keeps who asked a lock, a pool or a limiter for a turn, until the program's code gives it back.
// Nothing is wrapped or subscribed to: what a call was given is read from its promise when needed.

const { isPending } = binding('doctor');
const { fulfilledWith } = binding('stuck');
const { getOwnPropertyDescriptor } = Reflect;

/** @typedef {import('internal/doctor/awaits').Wait} Wait */
/**
 * @typedef {object} Ask
 * @property {object} lock the object or the function that was called
 * @property {boolean} isStarted whether the task that it brought has begun
 * @property {Wait | undefined} wait
 */

const FIRST_SWEEP_SIZE = 16;
/** What a package gives back is not seen, and would pile up. */
const MOST_HOLDS = 512;

/** Calls that have a hold, or may get one. Oldest first. @type {Wait[]} */
let takes = [];
let sweepSize = FIRST_SWEEP_SIZE;
/** By limiter. @type {WeakMap<object, Ask>} */
const lastStarted = new WeakMap();

/** @param {unknown} value @returns {value is object} */
const isObject = (value) => Object(value) === value;

/** No getter runs. @param {unknown} object @param {string} key @returns {unknown} */
const ownValue = (object, key) =>
  isObject(object) ? getOwnPropertyDescriptor(object, key)?.value : undefined;

/** What stands for the hold: a client, or a function that releases. @param {Wait} take */
function tokenOf({ promise, site }) {
  const given = fulfilledWith(promise, undefined);
  const token = Array.isArray(given) ? ownValue(given, '1') : given;
  if (typeof token === 'function') return site.wait?.isNamedLock ? token : undefined;
  return isObject(token) && ('release' in token || 'unlock' in token) ? token : undefined;
}

/** @param {Wait} take */
function isHeld(take) {
  const given = fulfilledWith(take.promise, take);
  if (given === take || given === false) return false;
  return take.site.wait?.isPaired === true || tokenOf(take) !== undefined;
}

/** @param {Wait} take */
function addTake(take) {
  if (takes.length >= sweepSize) {
    let excess = takes.filter(isHeld).length - MOST_HOLDS;
    takes = takes.filter((other) => isPending(other.promise) || (isHeld(other) && excess-- <= 0));
    sweepSize = 2 * takes.length + FIRST_SWEEP_SIZE;
  }
  takes.push(take);
}

/** @param {Wait} take @param {unknown} thing */
function wasGiven({ promise }, thing) {
  const given = fulfilledWith(promise, undefined);
  if (given === thing) return true;
  if (typeof thing !== 'function') return false;
  return ownValue(given, Array.isArray(given) ? '1' : 'release') === thing;
}

/** A function that passes a client on has taken it too, so there may be several. @param {unknown} thing */
function dropHoldsOf(thing) {
  const { length } = takes;
  if (isObject(thing)) takes = takes.filter((take) => !wasGiven(take, thing));
  return takes.length < length;
}

/** For `release()`, `client.release()`, `lock.release()` and `pool.release(client)`.
 * @param {unknown} target @param {unknown} argument */
function gives(target, argument) {
  if (takes.length === 0 || dropHoldsOf(target) || dropHoldsOf(argument)) return target;
  /** Two plain functions, as `lock` and `unlock`, have no object in common. @param {Wait} take */
  const isItsLock = ({ ask, site }) =>
    ask?.lock === target ||
    (typeof target === 'function' && typeof ask?.lock === 'function' && site.wait?.isPaired);
  const oldest = takes.findIndex((take) => isItsLock(take) && isHeld(take));
  if (oldest >= 0) takes.splice(oldest, 1);
  return target;
}

/** @param {Ask | undefined} ask */
function started(ask) {
  if (ask === undefined) return;
  ask.isStarted = true;
  lastStarted.set(ask.lock, ask);
}

/** The last task of a limiter, if that failed. @param {object} lock */
function failedTaskOf(lock) {
  const wait = lastStarted.get(lock)?.wait;
  const hasFailed = wait && !isPending(wait.promise) && fulfilledWith(wait.promise, wait) === wait;
  return hasFailed ? wait : undefined;
}

/** How many clients a pool has at most, if it says so as pg's does. @param {object} lock */
function capacityOf(lock) {
  const most = ownValue(ownValue(lock, 'options'), 'max');
  return typeof most === 'number' ? most : undefined;
}

const allHolds = () => takes.filter(isHeld);

module.exports = { addTake, allHolds, capacityOf, failedTaskOf, gives, isObject, started, tokenOf };
