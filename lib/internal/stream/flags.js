'use strict';
// The facts about a side of a stream are bits of one integer, `flags`, so that a state is small and
// one test asks about several. Packages read and set them by name, which accessors allow.

/** What both sides have. Each numbers its own bits from `FIRST_OWN_BIT`. */
const SHARED = {
  CONSTRUCTED: 1 << 0,
  ENDED: 1 << 1,
  DESTROYED: 1 << 2,
  ERROR_EMITTED: 1 << 3,
  CLOSED: 1 << 4,
  CLOSE_EMITTED: 1 << 5,
  OBJECT_MODE: 1 << 6,
  EMIT_CLOSE: 1 << 7,
  AUTO_DESTROY: 1 << 8,
  /** The implementation's method has yet to return, so what it causes must wait for a tick. */
  SYNC: 1 << 9,
};
const FIRST_OWN_BIT = 1 << 10;

/** In the order of their bits. */
const SHARED_NAMES = {
  constructed: SHARED.CONSTRUCTED,
  ended: SHARED.ENDED,
  destroyed: SHARED.DESTROYED,
  errorEmitted: SHARED.ERROR_EMITTED,
  closed: SHARED.CLOSED,
  closeEmitted: SHARED.CLOSE_EMITTED,
  objectMode: SHARED.OBJECT_MODE,
  emitClose: SHARED.EMIT_CLOSE,
  autoDestroy: SHARED.AUTO_DESTROY,
  sync: SHARED.SYNC,
};

/** @param {import('internal/stream/types').Options | undefined} options @param {boolean} objectMode */
function firstFlags(options, objectMode) {
  let flags = SHARED.CONSTRUCTED | SHARED.SYNC;
  if (objectMode) flags |= SHARED.OBJECT_MODE;
  if (options?.emitClose !== false) flags |= SHARED.EMIT_CLOSE;
  if (options?.autoDestroy !== false) flags |= SHARED.AUTO_DESTROY;
  return flags;
}

/** @param {object} prototype @param {string} name @param {number} bit */
function nameFlag(prototype, name, bit) {
  Object.defineProperty(prototype, name, {
    /** @this {{ flags: number }} */
    get() {
      return (this.flags & bit) !== 0;
    },
    /** @this {{ flags: number }} @param {unknown} value */
    set(value) {
      this.flags = value ? this.flags | bit : this.flags & ~bit;
    },
  });
}

/** @param {object} prototype @param {Record<string, number>} ownNames */
function nameFlags(prototype, ownNames) {
  for (const names of [SHARED_NAMES, ownNames]) {
    for (const name of Object.keys(names)) nameFlag(prototype, name, Reflect.get(names, name));
  }
}

/** @typedef {{ flags?: number }} State a package's own has only the names */

/** @param {number} bit a shared one */
const nameOf = (bit) => Object.keys(SHARED_NAMES)[31 - Math.clz32(bit)];

/** @param {State | undefined} state @param {number} bit a shared one */
function hasFlag(state, bit) {
  if (!state) return false;
  return Boolean(state.flags === undefined ? Reflect.get(state, nameOf(bit)) : state.flags & bit);
}

/** @param {State | undefined} state @param {number} bit a shared one @param {boolean} value */
function setFlag(state, bit, value) {
  if (!state) return;
  if (state.flags === undefined) Reflect.set(state, nameOf(bit), value);
  else state.flags = value ? state.flags | bit : state.flags & ~bit;
}

module.exports = { FIRST_OWN_BIT, SHARED, SHARED_NAMES, firstFlags, hasFlag, nameFlags, setFlag };
