'use strict';
// The callbacks of the hooks that are enabled.

/** @typedef {'init' | 'before' | 'after' | 'destroy' | 'promiseResolve'} EventName */
/** @typedef {{ hook: object, callback: AnyFunction }} Listener */

/** Each list is replaced and never changed, so that an event in progress is undisturbed.
 * @type {Record<EventName, Listener[]>} */
const listeners = { init: [], before: [], after: [], destroy: [], promiseResolve: [] };
const EVENT_NAMES = /** @type {EventName[]} */ (Object.keys(listeners));

/** Those that asked not to hear of promises. @type {WeakSet<object>} */
const deafToPromises = new WeakSet();

/** A hook's fault leaves the ids in doubt, so no listener may go on from it. @param {unknown} error */
function die(error) {
  if (error instanceof RangeError && /call stack/.test(error.message)) throw error;
  const stack = /** @type {{ stack?: unknown } | undefined} */ (error)?.stack;
  const text = typeof stack === 'string' ? stack : `Error: ${require('util').format('%s', error)}`;
  binding('stdio').writeLine(2, text);
  require('internal/lifecycle').exit(1);
}

/** @param {EventName} name @param {number} id */
function emit(name, id, isPromise = false) {
  const list = listeners[name];
  try {
    for (let i = 0; i < list.length; i++) {
      const { hook, callback } = list[i];
      if (!isPromise || !deafToPromises.has(hook)) callback.call(hook, id);
    }
  } catch (error) {
    die(error);
  }
}

/** @param {import('internal/context/resources').Resource} resource */
function emitInit({ id, type, triggerId, object }) {
  const list = listeners.init;
  try {
    for (let i = 0; i < list.length; i++) {
      const { hook, callback } = list[i];
      if (type !== 'PROMISE' || !deafToPromises.has(hook)) {
        callback.call(hook, id, type, triggerId, object);
      }
    }
  } catch (error) {
    die(error);
  }
}

/** @param {object} hook @param {Partial<Record<EventName, AnyFunction>>} callbacks */
function add(hook, callbacks) {
  for (const name of EVENT_NAMES) {
    const callback = callbacks[name];
    if (callback) listeners[name] = [...listeners[name], { hook, callback }];
  }
}

/** @param {object} hook */
function remove(hook) {
  for (const name of EVENT_NAMES) {
    listeners[name] = listeners[name].filter((listener) => listener.hook !== hook);
  }
}

/** @param {EventName} name */
const isHeard = (name) => listeners[name].length > 0;

module.exports = { EVENT_NAMES, add, deafToPromises, emit, emitInit, isHeard, remove };
