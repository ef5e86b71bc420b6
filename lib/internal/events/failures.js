'use strict';
// What an emitter does when something goes wrong.

const { codedError } = require('internal/errors');

/** @typedef {import('events').Emitter} Emitter */

/** What to throw for an 'error' event that has no listener. @param {unknown} value */
function unhandledError(value) {
  if (value instanceof Error) return value;
  let shown;
  try {
    shown = require('util').inspect(value);
  } catch {
    shown = value;
  }
  const message = `Unhandled error. (${shown})`;
  return codedError(Error, 'ERR_UNHANDLED_ERROR', message, { context: value });
}

/** @param {Emitter} emitter @param {string | symbol} type @param {number} count @param {number} limit */
function warnOfLeak(emitter, type, count, limit) {
  const shown = require('util').inspect(emitter, { depth: -1 });
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${shown}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`,
  );
  Object.assign(warning, { name: 'MaxListenersExceededWarning', emitter, type, count });
  require('process').emitWarning(warning);
}

/**
 * Turns the rejection of what a listener returned into an 'error' event.
 * @param {Emitter} emitter
 * @param {symbol} kCapture the key of the emitter's switch for this
 * @param {any} result
 * @param {string | symbol} name
 * @param {unknown[]} args
 */
function capture(emitter, kCapture, result, name, args) {
  /** @param {unknown} error */
  function deliver(error) {
    const handler = emitter[Symbol.for('nodejs.rejection')];
    if (typeof handler === 'function') return handler.call(emitter, error, name, ...args);
    // An 'error' listener that rejects too would otherwise be called for ever.
    const wasCapturing = emitter[kCapture];
    emitter[kCapture] = false;
    try {
      return emitter.emit('error', error);
    } finally {
      emitter[kCapture] = wasCapturing;
    }
  }

  try {
    const { then } = result;
    if (typeof then !== 'function') return;
    // From a tick, a throw is an uncaught exception and not one more rejection.
    then.call(result, undefined, (/** @type {unknown} */ error) => {
      require('internal/ticks').nextTick(deliver, error);
    });
  } catch (error) {
    emitter.emit('error', error);
  }
}

module.exports = { capture, unhandledError, warnOfLeak };
