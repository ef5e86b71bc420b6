'use strict';

const { outOfRange } = require('internal/errors');
const { MAX_DELAY } = require('internal/timers');
const { validateNumber } = require('internal/validate');

/** Checks the time-out of a socket or request, and cuts it to what a timer holds. @param {any} ms @param {string} name @returns {number} */
function toIdleDelay(ms, name) {
  validateNumber(ms, name);
  if (!(ms >= 0 && ms < Infinity)) throw outOfRange(name, 'a non-negative finite number', ms);
  if (ms <= MAX_DELAY) return ms;
  require('process').emitWarning(
    `${ms} does not fit into a 32-bit signed integer.\nTimer duration was truncated to ${MAX_DELAY}.`,
    'TimeoutOverflowWarning',
  );
  return MAX_DELAY;
}

module.exports = { toIdleDelay };
