'use strict';
// The package's private fields are full of cycles, so the build gives them symbols for keys. As in
// Node, JSON.stringify and a walk over an object's keys then find nothing.

/** @type {Map<string, symbol>} */
const keys = new Map();

/** @param {string} name as the package spells it @returns {symbol} */
module.exports = function field(name) {
  const key = keys.get(name) ?? Symbol(name);
  keys.set(name, key);
  return key;
};
