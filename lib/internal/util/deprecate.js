'use strict';

const { validateString } = require('internal/validate');

/** A code warns once, however many functions share it. @type {Set<string>} */
const warnedCodes = new Set();

/**
 * @param {Function} func
 * @param {string} message
 * @param {string} [code]
 * @param {{ modifyPrototype?: boolean }} [options]
 */
function deprecate(func, message, code, { modifyPrototype = true } = {}) {
  if (code !== undefined) validateString(code, 'code');
  let hasWarned = false;

  function warn() {
    const process = require('process');
    if (process.noDeprecation) return;
    hasWarned = true;
    if (code !== undefined && warnedCodes.has(code)) return;
    if (code !== undefined) warnedCodes.add(code);
    process.emitWarning(message, 'DeprecationWarning', code, deprecated);
  }

  /** @this {unknown} @param {...unknown} args @returns {unknown} */
  function deprecated(...args) {
    if (!hasWarned) warn();
    return new.target ? Reflect.construct(func, args, new.target) : Reflect.apply(func, this, args);
  }
  if (!modifyPrototype) return deprecated;
  Object.setPrototypeOf(deprecated, func);
  if (func.prototype) deprecated.prototype = func.prototype;
  return Object.defineProperty(deprecated, 'length', { __proto__: null, value: func.length });
}

/**
 * Warns only under --pending-deprecation.
 * @template {Function} F @param {F} func @param {string} message @param {string} code @returns {F}
 */
const deprecatePending = (func, message, code) =>
  binding('startup').flags['pending-deprecation']
    ? /** @type {F} */ (/** @type {unknown} */ (deprecate(func, message, code)))
    : func;

module.exports = { deprecate, deprecatePending };
