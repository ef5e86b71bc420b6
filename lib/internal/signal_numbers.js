'use strict';
// Between signals' names and numbers.

/** @type {Readonly<Record<string, number>>} */
const signals = Object.assign(Object.create(null), binding('constants').signals);

/** The usual name; null for 0 and for a real-time signal. @param {number} number */
const signalName = (number) =>
  Object.keys(signals).find((name) => signals[name] === number) ?? null;

/** @param {unknown} signal */
function unknownSignal(signal) {
  const message = require('util').format('Unknown signal: %s', signal);
  return require('internal/errors').codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', message);
}

/** @param {unknown} signal a known number, or a name in either case */
function toSignalNumber(signal) {
  if (typeof signal === 'number' && signalName(signal)) return signal;
  const number = typeof signal === 'string' && signals[signal.toUpperCase()];
  if (!number) throw unknownSignal(signal);
  return number;
}

module.exports = { signalName, signals, toSignalNumber, unknownSignal };
