'use strict';
// The two ready-made queuing strategies.

const { codedError } = require('internal/errors');
const { objectFrom, toNumber } = require('internal/web_streams/arguments');
const { expose, wrongThis } = require('internal/web_streams/exposure');

/** @param {unknown} init */
function markFrom(init) {
  const { highWaterMark } = objectFrom(init, 'init');
  if (highWaterMark !== undefined) return toNumber(highWaterMark);
  throw codedError(TypeError, 'ERR_MISSING_OPTION', 'init.highWaterMark is required');
}

// The standard names both functions "size".
const { size: countOne } = { size: () => 1 };
const { size: countBytes } = { size: (/** @type {ArrayBufferView} */ chunk) => chunk.byteLength };

class CountQueuingStrategy {
  #mark;

  /** @param {unknown} init */
  constructor(init) {
    this.#mark = markFrom(init);
  }

  get highWaterMark() {
    return this.#mark;
  }

  get size() {
    return #mark in this ? countOne : wrongThis('CountQueuingStrategy');
  }
}

class ByteLengthQueuingStrategy {
  #mark;

  /** @param {unknown} init */
  constructor(init) {
    this.#mark = markFrom(init);
  }

  get highWaterMark() {
    return this.#mark;
  }

  get size() {
    return #mark in this ? countBytes : wrongThis('ByteLengthQueuingStrategy');
  }
}

expose(CountQueuingStrategy, ({ highWaterMark }) => ({ highWaterMark }));
expose(ByteLengthQueuingStrategy, ({ highWaterMark }) => ({ highWaterMark }));

module.exports = { ByteLengthQueuingStrategy, CountQueuingStrategy };
