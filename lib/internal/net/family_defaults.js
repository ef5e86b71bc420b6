'use strict';
// The defaults for choosing between a name's IPv4 and IPv6 addresses.

const { validateBoolean, validateInt32 } = require('internal/validate');

const MIN_ATTEMPT_MS = 10;
const { flags } = binding('startup');

let selectsFamily = !flags['no-network-family-autoselection'];
let attemptMs = Math.max(
  flags['network-family-autoselection-attempt-timeout'] ?? 500,
  MIN_ATTEMPT_MS,
);

/** @param {any} ms @param {string} name */
function toAttemptMs(ms, name) {
  validateInt32(ms, name, 1);
  return Math.max(ms, MIN_ATTEMPT_MS);
}

const getDefaultAutoSelectFamily = () => selectsFamily;
const getDefaultAutoSelectFamilyAttemptTimeout = () => attemptMs;

/** @param {boolean} value */
function setDefaultAutoSelectFamily(value) {
  validateBoolean(value, 'value');
  selectsFamily = value;
}

/** @param {number} value */
function setDefaultAutoSelectFamilyAttemptTimeout(value) {
  attemptMs = toAttemptMs(value, 'value');
}

module.exports = {
  getDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout,
  setDefaultAutoSelectFamily,
  setDefaultAutoSelectFamilyAttemptTimeout,
  toAttemptMs,
};
