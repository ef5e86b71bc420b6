'use strict';
// What Web IDL asks of every class.

const kInspect = Symbol.for('nodejs.util.inspect.custom');

/**
 * Makes a class's members enumerable, and gives it its tag and its constants.
 * @param {Function} Class
 * @param {Record<string, number>} [constants]
 */
function defineInterface(Class, constants = {}) {
  const { prototype } = Class;
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  for (const [key, value] of Object.entries(constants)) {
    Object.defineProperty(Class, key, { value, enumerable: true });
    Object.defineProperty(prototype, key, { value, enumerable: true });
  }
}

/**
 * The text of an object whose state is hidden: its class's name, then `fields`.
 * @param {object} self
 * @param {object} fields
 * @param {number | null} depth
 * @param {object} options
 */
function inspectAs(self, fields, depth, options) {
  const { name } = self.constructor;
  if (depth !== null && depth < 0) return `[${name}]`;
  return `${name} ${require('util').inspect(fields, { ...options, depth })}`;
}

/** @param {number} given @param {...string} names of the required arguments */
function requireArguments(given, ...names) {
  if (given < names.length) throw require('internal/errors').missingArgs(...names);
}

/**
 * The hidden state of a method's receiver.
 * @param {any} self
 * @param {symbol} key
 * @param {string} type
 */
function stateOf(self, key, type) {
  const state = self?.[key];
  if (state === undefined) throw require('internal/errors').invalidThis(type);
  return state;
}

/** On a prototype, the name under which its objects are cloned or transferred. */
const kCloneKind = Symbol('kCloneKind');

/** @param {Function} Class */
function markCloneKind({ name, prototype }) {
  Object.defineProperty(prototype, kCloneKind, { value: name });
}

/** What our own code passes to a constructor that programs may not call. */
const kPermit = Symbol('kPermit');

/** @param {unknown} permit */
function requirePermit(permit) {
  if (permit !== kPermit) throw require('internal/errors').illegalConstructor();
}

module.exports = {
  defineInterface,
  inspectAs,
  kCloneKind,
  kInspect,
  kPermit,
  markCloneKind,
  requireArguments,
  requirePermit,
  stateOf,
};
