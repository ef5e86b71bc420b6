'use strict';
// localStorage and sessionStorage. Both are in memory, and last for the run.

const { failureOf, illegalConstructor, requireCount } = require('internal/browser/idl');
const { defineInterface } = require('internal/web/interface');

/** Chromium's, in characters of keys and values. */
const QUOTA = 5 * 1024 * 1024;

class Area {
  /** @type {Map<string, string>} */
  items = new Map();
  #size = 0;

  /** @param {string} key */
  #sizeOf(key) {
    const value = this.items.get(key);
    return value === undefined ? 0 : key.length + value.length;
  }

  /** @param {string} key @param {string} value @param {string} failure */
  set(key, value, failure) {
    const size = this.#size - this.#sizeOf(key) + key.length + value.length;
    if (size > QUOTA) {
      const { QuotaExceededError } = require('internal/web/quota_error');
      throw new QuotaExceededError(`${failure}: Setting the value of '${key}' exceeded the quota.`);
    }
    this.#size = size;
    this.items.set(key, value);
  }

  /** @param {string} key */
  remove(key) {
    this.#size -= this.#sizeOf(key);
    this.items.delete(key);
  }

  clear() {
    this.#size = 0;
    this.items.clear();
  }
}

/** @type {WeakMap<object, Area>} */
const areas = new WeakMap();

/** @param {object} storage @param {string} [method] */
function areaOf(storage, method, given = 0, needed = 0) {
  const area = areas.get(storage);
  if (!area) throw new TypeError('Illegal invocation');
  requireCount(failureOf('Storage', method), given, needed);
  return area;
}

class Storage {
  constructor() {
    throw illegalConstructor('Storage');
  }

  get length() {
    return areaOf(this).items.size;
  }

  /** @param {number} index */
  key(index) {
    const keys = areaOf(this, 'key', arguments.length, 1).items.keys();
    return [...keys][index >>> 0] ?? null;
  }

  /** @param {unknown} key */
  getItem(key) {
    return areaOf(this, 'getItem', arguments.length, 1).items.get(`${key}`) ?? null;
  }

  /** @param {unknown} key @param {unknown} value */
  setItem(key, value) {
    const area = areaOf(this, 'setItem', arguments.length, 2);
    area.set(`${key}`, `${value}`, failureOf('Storage', 'setItem'));
  }

  /** @param {unknown} key */
  removeItem(key) {
    areaOf(this, 'removeItem', arguments.length, 1).remove(`${key}`);
  }

  clear() {
    areaOf(this).clear();
  }
}

defineInterface(Storage);

/** Each item is a property too, unless a method has its name. */
function makeStorage() {
  const area = new Area();
  const plain = Object.create(Storage.prototype);
  /** @param {string | symbol} key @returns {key is string} */
  const isItem = (key) => typeof key === 'string' && area.items.has(key) && !(key in plain);
  /** @param {string} key @param {unknown} value */
  const setNamed = (key, value) => {
    area.set(key, `${value}`, `Failed to set a named property '${key}' on 'Storage'`);
    return true;
  };
  const storage = new Proxy(plain, {
    get: (_, key, receiver) =>
      isItem(key) ? area.items.get(key) : Reflect.get(plain, key, receiver),
    has: (_, key) => isItem(key) || key in plain,
    set: (_, key, value) =>
      typeof key === 'string' ? setNamed(key, value) : Reflect.set(plain, key, value),
    defineProperty: (_, key, described) =>
      typeof key === 'string'
        ? 'value' in described && setNamed(key, described.value)
        : Reflect.defineProperty(plain, key, described),
    deleteProperty(_, key) {
      if (isItem(key)) area.remove(key);
      return Reflect.deleteProperty(plain, key);
    },
    ownKeys: () => [...[...area.items.keys()].filter(isItem), ...Reflect.ownKeys(plain)],
    getOwnPropertyDescriptor: (_, key) =>
      isItem(key)
        ? { value: area.items.get(key), writable: true, enumerable: true, configurable: true }
        : Reflect.getOwnPropertyDescriptor(plain, key),
    preventExtensions: () => false,
  });
  areas.set(storage, area);
  return storage;
}

module.exports = { Storage, localStorage: makeStorage(), sessionStorage: makeStorage() };
