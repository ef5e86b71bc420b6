'use strict';
// process.binding, for the few of Node's internals that packages still read, as yarn 1 does.

const { notImplemented } = require('internal/errors');

/** Only the names are to be had: the values would be Node's source. */
function natives() {
  const sources = {};
  for (const name of require('internal/builtins').publicIds()) {
    const get = () => {
      throw notImplemented(`process.binding('natives').${name}`);
    };
    Object.defineProperty(sources, name, { get, enumerable: true });
  }
  return sources;
}

/** Yarn wraps this one function to show its archives to the loader, which asks `fs` instead. */
function fileSystem() {
  const { readFileSync } = require('internal/builtins').requireBuiltin('fs');
  /** @param {string} path @param {number} flag */
  const readFileUtf8 = (path, flag) => readFileSync(path, { encoding: 'utf8', flag });
  const refuse = (/** @type {unknown} */ _, /** @type {string | symbol} */ name) => {
    throw notImplemented(`process.binding('fs').${String(name)}`);
  };
  return Object.create(new Proxy({}, { get: refuse, set: refuse }), {
    readFileUtf8: { value: readFileUtf8, writable: true },
  });
}

function typeChecks() {
  const { deprecatePending } = require('internal/util/deprecate');
  const checks = Object.entries(require('util').types).map(([name, check]) => {
    const message = `The type checks of process.binding('util') are deprecated. Use util.types.${name}.`;
    return [name, deprecatePending(check, message, 'DEP0103')];
  });
  return Object.fromEntries(checks);
}

/** @type {Record<string, () => object>} */
const makers = {
  natives,
  fs: fileSystem,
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
  util: typeChecks,
};

/** @type {Record<string, object>} */
const made = Object.create(null);

/** @param {string} name */
function oldBinding(name) {
  if (!Object.hasOwn(makers, name)) throw notImplemented(`process.binding('${name}')`);
  return (made[name] ??= makers[name]());
}

module.exports = { binding: oldBinding };
