'use strict';
// terminate() cannot end the engine's Atomics.wait, so workers wait in src/bindings/waiters.c. Every
// thread's Atomics.notify looks both there and in the engine, which still checks the arguments.

/** @type {{ wait: AnyFunction, notify: AnyFunction }} */
const { wait: engineWait, notify: engineNotify } = Atomics;

/** @param {any} array @param {any} index */
function cellOf(array, index) {
  const size = array.BYTES_PER_ELEMENT;
  return new Uint8Array(array.buffer, array.byteOffset + (Math.trunc(index) || 0) * size, size);
}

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
  const expected = array.BYTES_PER_ELEMENT === 4 ? value | 0 : BigInt.asIntN(64, value);
  const timeoutMs = Number(timeout);
  return binding('waiters').wait(
    cellOf(array, index),
    expected,
    Number.isNaN(timeoutMs) ? Infinity : timeoutMs,
  );
}

Reflect.set(Atomics, 'notify', notify);
if (binding('startup').isWorker) Reflect.set(Atomics, 'wait', wait);
