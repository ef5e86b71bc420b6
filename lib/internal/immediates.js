'use strict';

const hooks = require('internal/record/hooks');
const { CAUSE, NO_SLOT, RUN, SLOT, bySlot } = require('internal/tasks');
const { addImmediate, cancelImmediate, referenceImmediate, immediateCount } = binding('tasks');

const REFERENCED = Symbol('refed');

class Immediate {
  /** @param {AnyFunction} callback @param {any[] | undefined} args */
  constructor(callback, args) {
    /** @type {AnyFunction | null} */
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    /** @type {any} */ (this)[REFERENCED] = true;
    const slot = addImmediate();
    /** @type {any} */ (this)[SLOT] = slot;
    bySlot[slot] = this;
    if (hooks.causes !== undefined) {
      /** @type {any} */ (this)[CAUSE] = hooks.causes.begin('Immediate', this);
    }
  }

  ref() {
    return setReferenced(this, true);
  }

  unref() {
    return setReferenced(this, false);
  }

  /** @this {any} @returns {boolean} */
  hasRef() {
    return this[REFERENCED] && !this._destroyed;
  }

  [Symbol.dispose]() {
    clearImmediate(this);
  }

  /** @this {any} */
  [RUN]() {
    this._destroyed = true;
    hooks.causes?.end(this[CAUSE]);
    if (this._argv === undefined) this._onImmediate();
    else this._onImmediate(...this._argv);
    this._onImmediate = null;
  }
}

/** @param {any} immediate @param {boolean} referenced @returns {Immediate} */
function setReferenced(immediate, referenced) {
  immediate[REFERENCED] = referenced;
  referenceImmediate(immediate[SLOT], referenced);
  return immediate;
}

/** @param {AnyFunction} callback @param {...any} args */
function setImmediate(callback, ...args) {
  if (typeof callback !== 'function') {
    throw require('internal/errors').invalidArgType('callback', 'function', callback);
  }
  hooks.tracer?.nameCallback(callback);
  return new Immediate(callback, args.length > 0 ? [...args] : undefined);
}

/** @param {any} immediate */
function clearImmediate(immediate) {
  if (!(immediate instanceof Immediate) || immediate._destroyed) return;
  const slot = /** @type {any} */ (immediate)[SLOT];
  cancelImmediate(slot);
  hooks.causes?.end(/** @type {any} */ (immediate)[CAUSE]);
  bySlot[slot] = undefined;
  Object.assign(immediate, { [SLOT]: NO_SLOT, _destroyed: true, _onImmediate: null });
}

Object.defineProperty(setImmediate, Symbol.for('nodejs.util.promisify.custom'), {
  enumerable: true,
  get: () => require('timers/promises').setImmediate,
});

module.exports = { Immediate, activeCount: immediateCount, clearImmediate, setImmediate };
