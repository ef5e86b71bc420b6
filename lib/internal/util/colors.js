'use strict';
// Whether to write colours, from the environment and the kind of output.

const COLOR_TERMINAL =
  /^(xterm|screen|tmux|rxvt|vt100|vt220|linux|con[0-9]|cons25|console|konsole|putty|st$|eterm|gnome|kterm|mlterm|dtterm|cygwin|hurd|jfbterm|mosh|terminator)|ansi|color|direct/;

/** What FORCE_COLOR asks for, if it is set. */
function forcedColors() {
  const level = require('process').env.FORCE_COLOR;
  return level === undefined ? undefined : ['', '1', '2', '3', 'true'].includes(level);
}

function terminalShowsColors() {
  const forced = forcedColors();
  if (forced !== undefined) return forced;
  const { env } = require('process');
  if (env.NO_COLOR || env.NODE_DISABLE_COLORS || env.TERM === 'dumb') return false;
  return Boolean(env.COLORTERM || env.TMUX) || COLOR_TERMINAL.test(env.TERM?.toLowerCase() ?? '');
}

/** @param {any} stream @returns {boolean} */
function streamShowsColors(stream) {
  return forcedColors() ?? (Boolean(stream?.isTTY) && (stream.getColorDepth?.() ?? 4) > 2);
}

module.exports = { streamShowsColors, terminalShowsColors };
