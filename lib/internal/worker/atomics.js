'use strict';
// terminate() cannot end the engine's Atomics.wait, so workers wait in src/bindings/waiters.c. Every
// thread's Atomics.notify looks both there and in the engine, which still checks the arguments.
// The engine has no Atomics.waitAsync, so every thread has ours.

/** @type {{ wait: AnyFunction, notify: AnyFunction }} */
const { wait: engineWait, notify: engineNotify } = Atomics;

/** @param {any} array @param {any} index */
function cellOf(array, index) {
  const size = array.BYTES_PER_ELEMENT;
  return new Uint8Array(array.buffer, array.byteOffset + (Math.trunc(index) || 0) * size, size);
}

/** @param {any} array @param {any} value */
const asElement = (array, value) =>
  array.BYTES_PER_ELEMENT === 4 ? value | 0 : BigInt.asIntN(64, value);

/** @param {any} array @param {any} index @param {any} count */
function notify(array, index, count) {
  engineNotify(array, index, 0);
  const limit = count === undefined ? Infinity : Math.trunc(count) || 0;
  const woken = binding('waiters').notify(cellOf(array, index), limit);
  return woken + engineNotify(array, index, limit - woken);
}

/** @param {any} array @param {any} index @param {any} value @param {any} timeout */
function wait(array, index, value, timeout) {
  // A wait of no time can still take a notification.
  const atOnce = engineWait(array, index, value, 0);
  if (atOnce !== 'timed-out') return atOnce;
  const timeoutMs = Number(timeout);
  return binding('waiters').waitByLoopsClock(
    cellOf(array, index),
    asElement(array, value),
    Number.isNaN(timeoutMs) ? Infinity : timeoutMs,
  );
}

const MAX_TIMER_MS = 2 ** 31 - 1;
/** Each holds its array, whose memory must not be reused meanwhile.
 * @type {Map<number, { array: object, resolve: (outcome: string) => void, timer?: any }>} */
const pending = new Map();
let lastId = 0;

/** @param {number} id */
function finish(id, outcome = 'ok') {
  const waiter = pending.get(id);
  pending.delete(id);
  require('internal/timers').clearTimeout(waiter?.timer);
  waiter?.resolve(outcome);
}

/** As in Node, a waiter does not keep the process alive. @param {number} id @param {number} delayMs */
function expireAfter(id, delayMs) {
  const expire = () => {
    if (delayMs > MAX_TIMER_MS) expireAfter(id, delayMs - MAX_TIMER_MS);
    else if (binding('waiters').cancel(id)) finish(id, 'timed-out');
  };
  const timer = require('internal/timers').setTimeout(expire, Math.min(delayMs, MAX_TIMER_MS));
  Object.assign(pending.get(id) ?? {}, { timer: timer.unref() });
}

/** @param {any} array @param {any} index @param {any} value @param {any} timeout */
function waitAsync(array, index, value, timeout) {
  const atOnce = engineWait(array, index, value, 0);
  const timeoutMs = Number(timeout);
  if (atOnce === 'ok') return { async: true, value: Promise.resolve(atOnce) };
  if (atOnce === 'not-equal' || timeoutMs <= 0) return { async: false, value: atOnce };
  const id = ++lastId;
  if (!binding('waiters').waitAsync(cellOf(array, index), asElement(array, value), id, finish)) {
    return { async: false, value: 'not-equal' };
  }
  const outcome = new Promise((resolve) => pending.set(id, { array, resolve }));
  if (timeoutMs < Infinity) expireAfter(id, Math.ceil(timeoutMs));
  return { async: true, value: outcome };
}

Reflect.set(Atomics, 'notify', notify);
if (binding('startup').isWorker) Reflect.set(Atomics, 'wait', wait);

module.exports = { notify, wait, waitAsync };
