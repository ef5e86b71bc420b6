'use strict';
// process.binding, for the few of Node's internals that packages still read, as yarn 1 does.

const { notImplemented } = require('internal/errors');

/** Only the names are to be had: the values would be Node's source. */
function natives() {
  const sources = {};
  for (const name of require('module').builtinModules) {
    const get = () => {
      throw notImplemented(`process.binding('natives').${name}`);
    };
    Object.defineProperty(sources, name.replace('node:', ''), { get, enumerable: true });
  }
  return sources;
}

/** @type {Record<string, () => object>} */
const makers = {
  natives,
  buffer() {
    const { kMaxLength, kStringMaxLength } = require('buffer');
    return { kMaxLength, kStringMaxLength };
  },
  constants: () => ({
    os: require('os').constants,
    fs: require('fs').constants,
    get crypto() {
      return require('crypto').constants;
    },
    get zlib() {
      return require('zlib').constants;
    },
  }),
  util: () => ({ ...require('util').types }),
};

/** @type {Record<string, object>} */
const made = Object.create(null);

/** @param {string} name */
function oldBinding(name) {
  if (!Object.hasOwn(makers, name)) throw notImplemented(`process.binding('${name}')`);
  return (made[name] ??= makers[name]());
}

module.exports = { binding: oldBinding };
