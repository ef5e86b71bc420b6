'use strict';
// Moving a terminal's cursor and erasing around it.

const { validateFunction } = require('internal/validate');

/** @param {number} distance @param {string} back @param {string} forward */
function step(distance, back, forward) {
  if (distance < 0) return `\x1b[${-distance}${back}`;
  return distance > 0 ? `\x1b[${distance}${forward}` : '';
}

/** The escape sequence of each action. */
const sequences = {
  /** @param {number} x @param {unknown} [y] */
  cursorTo: (x, y) => (typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  /** @param {number} dx @param {number} dy */
  moveCursor: (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B'),
  /** @param {number} direction */
  clearLine: (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => '\x1b[0J',
};

/** @param {any} stream @param {string} sequence @param {any} callback @returns {boolean} */
function send(stream, sequence, callback) {
  if (callback !== undefined) validateFunction(callback, 'callback');
  if (stream != null && sequence !== '') return stream.write(sequence, callback);
  if (callback) require('internal/ticks').nextTick(callback, null);
  return true;
}

/** @param {any} stream @param {any} x @param {any} [y] @param {AnyFunction} [callback] */
function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') [y, callback] = [undefined, y];
  if (Number.isNaN(x)) throw require('internal/errors').invalidArgValue('x', x);
  if (Number.isNaN(y)) throw require('internal/errors').invalidArgValue('y', y);
  if (typeof x === 'number') return send(stream, sequences.cursorTo(x, y), callback);
  if (stream == null || typeof y !== 'number') return send(stream, '', callback);
  const message = 'Cannot set cursor row without setting its column';
  throw require('internal/errors').codedError(TypeError, 'ERR_INVALID_CURSOR_POS', message);
}

/** @param {any} stream @param {number} dx @param {number} dy @param {AnyFunction} [callback] */
function moveCursor(stream, dx, dy, callback) {
  return send(stream, sequences.moveCursor(dx, dy), callback);
}

/** @param {any} stream @param {number} direction @param {AnyFunction} [callback] */
function clearLine(stream, direction, callback) {
  return send(stream, sequences.clearLine(direction), callback);
}

/** @param {any} stream @param {AnyFunction} [callback] */
function clearScreenDown(stream, callback) {
  return send(stream, sequences.clearScreenDown(), callback);
}

module.exports = { clearLine, clearScreenDown, cursorTo, moveCursor, sequences };
