'use strict';
// process.finalization: callbacks for the objects that are still alive when the program ends.

const process = require('process');
const { validateFunction, validateObject } = require('internal/validate');

/** @typedef {{ held: WeakRef<object>, event: string, callback: AnyFunction }} Entry */

/** @type {Set<Entry>} */
const entries = new Set();
/** @type {FinalizationRegistry<Entry>} */
const collected = new FinalizationRegistry((entry) => entries.delete(entry));

/** @param {'exit' | 'beforeExit'} event */
function registerFor(event) {
  function finalize() {
    for (const entry of [...entries]) {
      if (entry.event !== event || !entries.delete(entry)) continue;
      const target = entry.held.deref();
      if (target !== undefined) entry.callback.call(undefined, target, event);
    }
  }
  return (/** @type {object} */ target, /** @type {AnyFunction} */ callback) => {
    if (typeof target !== 'function') validateObject(target, 'obj');
    validateFunction(callback, 'callback');
    if (process.listenerCount(event, finalize) === 0) process.on(event, finalize);
    const entry = { held: new WeakRef(target), event, callback };
    entries.add(entry);
    collected.register(target, entry);
  };
}

const finalization = {
  register: registerFor('exit'),
  registerBeforeExit: registerFor('beforeExit'),
  /** @param {object} target */
  unregister(target) {
    for (const entry of entries) if (entry.held.deref() === target) entries.delete(entry);
  },
};

module.exports = { finalization };
