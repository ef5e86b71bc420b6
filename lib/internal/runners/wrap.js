'use strict';

/**
 * Puts `around` in place of a method, which it is given to call.
 * @param {any} owner @param {string} name
 * @param {(method: Function, self: any, args: any[]) => unknown} around
 */
function wrap(owner, name, around) {
  const method = owner[name];
  owner[name] = function (/** @type {unknown[]} */ ...args) {
    return around(method, this, args);
  };
}

/** @param {any} owner @param {string[]} names */
const hasMethods = (owner, ...names) => names.every((name) => typeof owner?.[name] === 'function');

module.exports = { hasMethods, wrap };
