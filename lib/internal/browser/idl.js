'use strict';
// Web IDL's checks of arguments, with Chromium's messages.

/** @param {string} owner @param {string} [method] none for its constructor */
const failureOf = (owner, method) =>
  method ? `Failed to execute '${method}' on '${owner}'` : `Failed to construct '${owner}'`;

/** @param {string} failure @param {number} given */
function tooFewArguments(failure, given, needed = 1) {
  const amount = `${needed} argument${needed === 1 ? '' : 's'}`;
  return new TypeError(`${failure}: ${amount} required, but only ${given} present.`);
}

/** @param {string} failure @param {number} given */
function requireCount(failure, given, needed = 1) {
  if (given < needed) throw tooFewArguments(failure, given, needed);
}

/** Of a first argument. @param {string} failure @param {number} given @param {unknown} callback */
function requireCallback(failure, given, callback) {
  requireCount(failure, given);
  if (typeof callback !== 'function') {
    throw new TypeError(`${failure}: parameter 1 is not of type 'Function'.`);
  }
}

/** @param {string} failure @param {any} value @param {string} type @returns {Record<string, any>} */
function dictionaryOf(failure, value, type) {
  if (value == null) return {};
  if (Object(value) === value) return value;
  throw new TypeError(`${failure}: The provided value is not of type '${type}'.`);
}

/** @param {string} failure @param {string} name @param {string} type */
const memberFailure = (failure, name, type) =>
  `${failure}: Failed to read the '${name}' property from '${type}'`;

/** @param {string} failure @param {string} message @param {string} name @returns {any} */
const domException = (failure, message, name) =>
  new (require('internal/web/dom_exception').DOMException)(`${failure}: ${message}`, name);

/** @param {string} name */
const illegalConstructor = (name) => new TypeError(`${failureOf(name)}: Illegal constructor`);

module.exports = {
  dictionaryOf,
  domException,
  failureOf,
  illegalConstructor,
  memberFailure,
  requireCallback,
  requireCount,
  tooFewArguments,
};
