'use strict';
// Whether to write colours, from the environment and the kind of output.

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
  require('internal/validate').validateInteger(count, 'count', 2);
  return 2 ** getColorDepth(env) >= Number(count);
}

const terminalShowsColors = () => getColorDepth() > 2;

/** @param {any} stream @returns {boolean} */
function streamShowsColors(stream) {
  if (require('process').env.FORCE_COLOR !== undefined) return terminalShowsColors();
  return Boolean(stream?.isTTY) && (stream.getColorDepth?.() ?? 4) > 2;
}

module.exports = { getColorDepth, hasColors, streamShowsColors, terminalShowsColors };
