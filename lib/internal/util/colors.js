'use strict';
// Whether to write colours, from the environment and the kind of output.

const terminalShowsColors = () => require('internal/process/terminal').getColorDepth() > 2;

/** @param {any} stream @returns {boolean} */
function streamShowsColors(stream) {
  if (require('process').env.FORCE_COLOR !== undefined) return terminalShowsColors();
  return Boolean(stream?.isTTY) && (stream.getColorDepth?.() ?? 4) > 2;
}

module.exports = { streamShowsColors, terminalShowsColors };
