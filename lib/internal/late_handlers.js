'use strict';
// The engine does not tell of a handler that a rejected promise gets later, but `then` and `await`
// both read its `constructor`.

/** @type {WeakSet<object>} */
const watched = new WeakSet();

/** @param {Promise<unknown>} promise @param {() => void} onTouch it may be about to get a handler */
function watchForHandler(promise, onTouch) {
  if (Object.hasOwn(promise, 'constructor')) return;
  Reflect.defineProperty(promise, 'constructor', {
    __proto__: null,
    configurable: true,
    get() {
      onTouch();
      return Object.getPrototypeOf(promise)?.constructor;
    },
    set(value) {
      Object.defineProperty(promise, 'constructor', { __proto__: null, value, writable: true });
    },
  });
  watched.add(promise);
}

/** @param {Promise<unknown>} promise @returns {boolean} whether it was being watched */
function stopWatching(promise) {
  const wasWatched = watched.delete(promise);
  if (wasWatched) Reflect.deleteProperty(promise, 'constructor');
  return wasWatched;
}

module.exports = { stopWatching, watchForHandler };
