'use strict';
// The TypeError that the web-streams-polyfill package calls. Programs tell its errors apart by
// Node's codes, and some match the messages for a closed controller and a locked stream.

const { codedError, invalidState } = require('internal/errors');

/** From the package's message to Node's, or to itself. @type {[RegExp, string?][]} */
const INVALID_STATES = [
  [
    /permits (close|enqueue)|state that permits|closed or draining|already been closed/,
    'Controller is already closed',
  ],
  [/exclusive reading|already has a reader|locked ReadableStream/, 'ReadableStream is locked'],
  [/exclusive writing|already has a writer|locked WritableStream/, 'WritableStream is locked'],
  [/closing or closed|already-closing/, 'WritableStream is closed'],
  [/released|detached|invalidated|terminated|non-zero|cannot be closed|state\)|closed before/],
];

/** @type {[RegExp, string][]} */
const OTHER_CODES = [
  [/can only be used on/, 'ERR_INVALID_THIS'],
  [/Illegal constructor/, 'ERR_ILLEGAL_CONSTRUCTOR'],
  [/not iterable/, 'ERR_ARG_NOT_ITERABLE'],
  [
    /enumeration|must be (greater than )?0|accepted range|finite|BYOBReader for/,
    'ERR_INVALID_ARG_VALUE',
  ],
];

/** @param {string} message */
function makeTypeError(message) {
  const state = INVALID_STATES.find(([pattern]) => pattern.test(message));
  if (state) return invalidState(state[1] ?? message, TypeError);
  const code = OTHER_CODES.find(([pattern]) => pattern.test(message))?.[1];
  return codedError(TypeError, code ?? 'ERR_INVALID_ARG_TYPE', message);
}

module.exports = makeTypeError;
