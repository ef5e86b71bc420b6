'use strict';
// Which objects stand for contexts.

const { invalidArgType } = require('internal/errors');

/** By sandbox. @type {WeakMap<object, import('internal/vm/code').Context>} */
const contexts = new WeakMap();

/** @param {any} object */
function isContext(object) {
  if (typeof object !== 'object' || object === null)
    throw invalidArgType('object', 'object', object);
  return contexts.has(object);
}

/** @param {any} sandbox */
function contextOf(sandbox, name = 'contextifiedObject') {
  if (isContext(sandbox)) return contexts.get(sandbox);
  throw invalidArgType(name, 'vm.Context', sandbox);
}

module.exports = { contextOf, contexts, isContext };
