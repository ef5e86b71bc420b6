'use strict';

const { validateAbortSignal, validateFunction } = require('internal/validate');

/** An option of addEventListener: the listener runs even after stopImmediatePropagation. */
const kUnstoppable = Symbol('kUnstoppable');

/**
 * Calls `listener` when `signal` aborts, whatever other listeners do to the event.
 * @param {any} signal
 * @param {AnyFunction} listener
 * @returns {Disposable}
 */
function addAbortListener(signal, listener) {
  validateAbortSignal(signal, 'signal');
  if (signal === undefined) {
    throw require('internal/errors').invalidArgType('signal', 'AbortSignal', signal);
  }
  validateFunction(listener, 'listener');
  if (signal.aborted) require('internal/ticks').queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true, [kUnstoppable]: true });
  const dispose = () => signal.removeEventListener('abort', listener);
  return Object.setPrototypeOf({ [Symbol.dispose]: dispose }, null);
}

module.exports = { addAbortListener, kUnstoppable };
