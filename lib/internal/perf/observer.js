'use strict';

const { invalidArgType, invalidArgValue, missingArgs } = require('internal/errors');
const { select } = require('internal/perf/entry');
const { subscribe, unsubscribe } = require('internal/perf/publish');
const { validateFunction, validateObject } = require('internal/validate');
const {
  defineInterface,
  inspectAs,
  kInspect,
  kPermit,
  requireArguments,
  requirePermit,
} = require('internal/web/interface');

const SUPPORTED_TYPES = Object.freeze([
  'dns',
  'function',
  'gc',
  'http',
  'http2',
  'mark',
  'measure',
  'net',
  'resource',
]);

/** The deliveries that the next immediate makes. @type {Set<() => void>} */
const due = new Set();
let isScheduled = false;

/** @param {() => void} delivery */
function schedule(delivery) {
  due.add(delivery);
  if (isScheduled) return;
  isScheduled = true;
  require('internal/immediates').setImmediate(() => {
    isScheduled = false;
    const deliveries = [...due];
    due.clear();
    for (const deliver of deliveries) deliver();
  });
}

class PerformanceObserverEntryList {
  #entries;

  /** @param {symbol} [permit] @param {any[]} entries */
  constructor(permit = undefined, entries = []) {
    requirePermit(permit);
    this.#entries = entries;
  }

  getEntries() {
    return select(this.#entries);
  }

  /** @param {string} type */
  getEntriesByType(type) {
    requireArguments(arguments.length, 'type');
    return select(this.#entries, `${type}`);
  }

  /** @param {string} name @param {string} [type] */
  getEntriesByName(name, type = undefined) {
    requireArguments(arguments.length, 'name');
    return select(this.#entries, type ?? undefined, `${name}`);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs(this, this.getEntries(), depth, options);
  }
}

/** @param {any} options @returns {'single observation' | 'multiple observations'} */
function modeOf(options) {
  validateObject(options, 'options');
  const { entryTypes, type } = options;
  if (entryTypes === undefined) {
    if (type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    return 'single observation';
  }
  if (type != null) {
    const reason = 'options.entryTypes can not set with options.type together';
    throw invalidArgValue('options.entryTypes', entryTypes, reason);
  }
  if (!Array.isArray(entryTypes))
    throw invalidArgType('options.entryTypes', 'string[]', entryTypes);
  return 'multiple observations';
}

class PerformanceObserver {
  /** @type {Set<string>} */
  #types = new Set();
  /** @type {unknown[]} */
  #buffer = [];
  /** @type {string | undefined} */
  #mode;
  #callback;

  /** @param {AnyFunction} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  static get supportedEntryTypes() {
    return SUPPORTED_TYPES;
  }

  /** @param {unknown} entry */
  #receive = (entry) => {
    this.#buffer.push(entry);
    schedule(this.#deliver);
  };

  #deliver = () => {
    if (this.#buffer.length === 0) return;
    this.#callback(new PerformanceObserverEntryList(kPermit, this.#buffer.splice(0)), this);
  };

  /** @param {string} type */
  #watch(type) {
    if (type === 'gc') require('internal/perf/collections').watchCollections();
    if (!SUPPORTED_TYPES.includes(type)) return;
    this.#types.add(type);
    subscribe(type, this.#receive);
  }

  #unwatchAll() {
    for (const type of this.#types) unsubscribe(type, this.#receive);
    this.#types.clear();
  }

  /** @param {any} options */
  observe(options = {}) {
    const mode = modeOf(options);
    if ((this.#mode ??= mode) !== mode) {
      const { DOMException } = require('internal/web/dom_exception');
      const message = `PerformanceObserver can not change to ${mode}`;
      throw new DOMException(message, 'InvalidModificationError');
    }
    const { entryTypes, type, buffered } = options;
    if (entryTypes === undefined) {
      this.#watch(type);
      if (buffered) require('internal/perf/timeline').find(`${type}`).forEach(this.#receive);
    } else {
      this.#unwatchAll();
      for (const each of entryTypes) this.#watch(each);
    }
  }

  disconnect() {
    this.#unwatchAll();
    due.delete(this.#deliver);
    this.#buffer = [];
    this.#mode = undefined;
  }

  takeRecords() {
    return this.#buffer.splice(0);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const fields = {
      connected: this.#types.size > 0,
      pending: due.has(this.#deliver),
      entryTypes: [...this.#types],
      buffer: this.#buffer,
    };
    return inspectAs(this, fields, depth, options);
  }
}

defineInterface(PerformanceObserver);
defineInterface(PerformanceObserverEntryList);

module.exports = { PerformanceObserver, PerformanceObserverEntryList };
