'use strict';

const { inherit } = require('internal/inherit');

/** @type {any} */
const stream = require('stream');
const { Transform } = stream;

/** An instance's options for Transform. */
const kOptions = Symbol('kOptions');

/** @param {object} target @param {string} key @param {unknown} value */
const own = (target, key, value) =>
  Object.defineProperty(target, key, {
    __proto__: null,
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });

/**
 * Makes a class a Transform whose stream state is built on first use, as few hashes and ciphers
 * are ever used as streams.
 * @param {Function} Class
 * @param {...(Record<PropertyKey, any> & ThisType<any>)} groups its methods
 */
function inheritLateStream(Class, ...groups) {
  inherit(Class, Transform, ...groups);
  for (const key of ['_readableState', '_writableState']) {
    Object.defineProperty(Class.prototype, key, {
      __proto__: null,
      configurable: true,
      get() {
        if (!Object.hasOwn(this, kOptions)) return undefined;
        own(own(this, '_readableState', undefined), '_writableState', undefined);
        Transform.call(this, { ...this[kOptions], decodeStrings: false });
        return this[key];
      },
      set(value) {
        own(this, key, value);
      },
    });
  }
}

module.exports = { inheritLateStream, kOptions };
