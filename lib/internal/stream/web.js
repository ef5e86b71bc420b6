'use strict';
// Conversion between Node's streams and web streams, which load with the first one.

/** @param {any} Class Readable, Writable or Duplex */
function defineWebConversions(Class) {
  const { name } = Class;
  /** @param {unknown} stream @param {unknown} options */
  Class.fromWeb = (stream, options) =>
    require('internal/web_streams/from_web')[name](stream, options);
  /** @param {unknown} stream @param {unknown} options */
  Class.toWeb = (stream, options) => require('internal/web_streams/to_web')[name](stream, options);
}

module.exports = { defineWebConversions };
