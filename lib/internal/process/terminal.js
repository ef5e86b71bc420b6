'use strict';
// What an output stream gains when its descriptor is a terminal.

const { validateInteger } = require('internal/validate');

const { windowSize } = binding('terminal');

/** @typedef {Record<string, string | undefined>} Environment */

/** @type {Record<string, number>} */
const FORCED_DEPTHS = { '': 4, 1: 4, true: 4, 2: 8, 3: 24 };

/** Bits of colour, by the variables that terminals and users set. @param {Environment} [env] */
function getColorDepth(env = require('process').env) {
  const { FORCE_COLOR, COLORTERM, TERM = '' } = env;
  if (FORCE_COLOR !== undefined) return FORCED_DEPTHS[FORCE_COLOR] ?? 1;
  if (env.NODE_DISABLE_COLORS || env.NO_COLOR || TERM === 'dumb') return 1;
  if (env.TMUX || COLORTERM === 'truecolor' || COLORTERM === '24bit') return 24;
  if (TERM.includes('truecolor')) return 24;
  if (TERM.startsWith('xterm-256')) return 8;
  return COLORTERM || /ansi|color|linux|^(screen|xterm|vt[12]|rxvt)/i.test(TERM) ? 4 : 1;
}

/** @param {number | Environment} [count] @param {Environment} [env] */
function hasColors(count = 16, env = undefined) {
  if (typeof count === 'object' && env === undefined) return 2 ** getColorDepth(count) >= 16;
  validateInteger(count, 'count', 2);
  return 2 ** getColorDepth(env) >= Number(count);
}

/** @param {number} distance @param {string} back @param {string} forward */
const step = (distance, back, forward) =>
  distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forward}` : '';

/** The escape sequence of each cursor method. @type {Record<string, (...args: number[]) => string>} */
const SEQUENCES = {
  cursorTo: (x, y) => (typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`),
  moveCursor: (dx, dy) => step(dx, 'D', 'C') + step(dy, 'A', 'B'),
  clearLine: (direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`,
  clearScreenDown: () => '\x1b[0J',
};

/** @param {any} stream */
function makeTerminal(stream) {
  const size = windowSize(stream.fd);
  if (typeof size !== 'number') [stream.columns, stream.rows] = size;
  const getWindowSize = () => [stream.columns, stream.rows];
  Object.assign(stream, { isTTY: true, getColorDepth, hasColors, getWindowSize });
  for (const [name, sequenceOf] of Object.entries(SEQUENCES)) {
    stream[name] = (/** @type {any[]} */ ...args) => {
      const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
      return stream.write(sequenceOf(...args), callback);
    };
  }
}

module.exports = { getColorDepth, makeTerminal };
