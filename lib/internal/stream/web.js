'use strict';
// Conversion between Node's streams and web streams.

/** @param {any} Class Readable, Writable or Duplex */
function defineWebConversions(Class) {
  for (const name of ['fromWeb', 'toWeb']) {
    Class[name] = () => {
      throw require('internal/errors').notImplemented(`stream.${Class.name}.${name}`);
    };
  }
}

module.exports = { defineWebConversions };
