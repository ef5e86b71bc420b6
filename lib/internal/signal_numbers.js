'use strict';
// Linux's signals, which are the same on x86-64 and AArch64.

/** In order from 1. The first of several names is the usual one. */
const NAMES = `HUP INT QUIT ILL TRAP ABRT/IOT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD
  CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO/POLL PWR SYS`
  .split(/\s+/)
  .map((names) => names.split('/').map((name) => `SIG${name}`));

/** @type {Readonly<Record<string, number>>} */
const signals = Object.freeze(
  Object.assign(
    Object.create(null),
    Object.fromEntries(NAMES.flatMap((names, i) => names.map((name) => [name, i + 1]))),
  ),
);

/** Null for 0, and for a real-time signal. @param {number} number */
const signalName = (number) => NAMES[number - 1]?.[0] ?? null;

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
