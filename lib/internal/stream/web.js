'use strict';
// Conversion between Node's streams and web streams, which load with the first one.

/** @param {{ name: string, fromWeb?: unknown, toWeb?: unknown }} Class Readable, Writable or Duplex */
function defineWebConversions(Class) {
  const name = /** @type {'Readable' | 'Writable' | 'Duplex'} */ (Class.name);
  /** @param {unknown} stream @param {object} [options] */
  Class.fromWeb = (stream, options) =>
    require('internal/web_streams/from_web')[name](stream, options);
  /** @param {unknown} stream @param {object} [options] */
  Class.toWeb = (stream, options) => require('internal/web_streams/to_web')[name](stream, options);
}

module.exports = { defineWebConversions };
