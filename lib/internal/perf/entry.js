'use strict';

const {
  defineInterface,
  inspectAs,
  kInspect,
  requirePermit,
  stateOf,
} = require('internal/web/interface');

/** @typedef {{ name: string, entryType: string, startTime: number, duration: number }} Span */

const kFields = Symbol('kFields');

class PerformanceEntry {
  /** @param {symbol} [permit] @param {Span & Record<string, unknown>} [fields] */
  constructor(permit = undefined, fields = undefined) {
    requirePermit(permit);
    /** @type {any} */ (this)[kFields] = fields;
  }

  toJSON() {
    return { ...stateOf(this, kFields, 'PerformanceEntry') };
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs(this, this.toJSON(), depth, options);
  }
}

/**
 * Finishes a class of entries, whose fields are read-only attributes.
 * @param {Function} Class
 * @param {string[]} names the fields that it adds
 */
function defineEntryClass(Class, names) {
  for (const name of names) {
    Object.defineProperty(Class.prototype, name, {
      configurable: true,
      get() {
        return stateOf(this, kFields, Class.name)[name];
      },
    });
  }
  defineInterface(Class);
}

/** An entry of one of Node's own types: function, net, http, dns. */
class PerformanceNodeEntry extends PerformanceEntry {}

defineEntryClass(PerformanceEntry, ['name', 'entryType', 'startTime', 'duration']);
defineEntryClass(PerformanceNodeEntry, ['detail']);

/**
 * The entries that match, earliest first.
 * @param {Span[]} entries
 * @param {string} [type]
 * @param {string} [name]
 */
function select(entries, type, name) {
  return entries
    .filter((entry) => type === undefined || entry.entryType === `${type}`)
    .filter((entry) => name === undefined || entry.name === name)
    .sort((first, second) => first.startTime - second.startTime);
}

module.exports = { PerformanceEntry, PerformanceNodeEntry, defineEntryClass, select };
