'use strict';
// The few services that the readable-stream package asks of its platform.

const ignore = () => {};

/** @param {AnyFunction} callback */
function once(callback) {
  let isSpent = false;
  return /** @this {unknown} */ function (/** @type {unknown[]} */ ...args) {
    if (isSpent) return;
    isSpent = true;
    Reflect.apply(callback, this, args);
  };
}

/** @param {unknown} value @param {object} options */
const inspect = (value, options) => require('util').inspect(value, options);
inspect.custom = Symbol.for('nodejs.util.inspect.custom');

module.exports = {
  /** @param {any[]} signals */
  AbortSignalAny: (signals) => require('internal/web/abort').AbortSignal.any(signals),
  /** @param {unknown} signal @param {AnyFunction} listener */
  addAbortListener: (signal, listener) =>
    require('internal/events/abort_listener').addAbortListener(signal, listener),
  createDeferredPromise: () => Promise.withResolvers(),
  debuglog: () => ignore,
  /** @param {AnyFunction} original */
  deprecate: (original) => original,
  /** @param {unknown} value */
  isBlob: (value) => value instanceof require('internal/buffer/blob').Blob,
  inspect,
  kEmptyObject: Object.freeze({ __proto__: null }),
  once,
};
