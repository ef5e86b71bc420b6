'use strict';
// process.env holds nothing itself: each access goes to the C environment.

const native = binding('environment');

/** @param {string} problem */
const badDescriptor = (problem) =>
  require('internal/errors').codedError(
    TypeError,
    'ERR_INVALID_OBJECT_DEFINE_PROPERTY',
    `'process.env' ${problem}`,
  );

/** @param {string | symbol} key */
const read = (key) => (typeof key === 'string' ? native.get(key) : undefined);

let mayWarn = Boolean(binding('startup').flags['pending-deprecation']);

function warnOfConversion() {
  mayWarn = false;
  const message = 'Giving process.env a value that is no string, number or boolean is deprecated.';
  require('process').emitWarning(message, 'DeprecationWarning', 'DEP0104');
}

/** @param {any} key @param {any} value */
function write(key, value) {
  if (typeof key === 'symbol' || typeof value === 'symbol') {
    throw new TypeError('Cannot convert a Symbol value to a string');
  }
  if (mayWarn && !['string', 'number', 'boolean'].includes(typeof value)) warnOfConversion();
  native.set(key, `${value}`);
  return true;
}

/** util.inspect looks past a proxy's traps, at its target. */
const target = { [Symbol.for('nodejs.util.inspect.custom')]: () => ({ ...env }) };

/** @type {Record<string, string | undefined>} */
const env = new Proxy(target, {
  get: (_, key) => read(key) ?? Reflect.get(target, key, env),
  set: (_, key, value) => write(key, value),
  has: (_, key) => read(key) !== undefined || key in Object.prototype,
  ownKeys: () => [...new Set(native.names())],
  preventExtensions: () => false,
  deleteProperty(_, key) {
    if (typeof key === 'string') native.unset(key);
    return true;
  },
  getOwnPropertyDescriptor(_, key) {
    const value = read(key);
    if (value === undefined) return undefined;
    return { value, writable: true, enumerable: true, configurable: true };
  },
  defineProperty(_, key, descriptor) {
    if ('get' in descriptor || 'set' in descriptor) {
      throw badDescriptor('does not accept an accessor(getter/setter) descriptor');
    }
    if (!descriptor.configurable || !descriptor.writable || !descriptor.enumerable) {
      throw badDescriptor('only accepts a configurable, writable, and enumerable data descriptor');
    }
    return write(key, descriptor.value);
  },
});

/** Variables that are already set keep their values. @param {any} [path] */
function loadEnvFile(path) {
  const { contentOf } = require('internal/modules/files');
  const text = contentOf(require('fs').readFileSync(path ?? '.env', 'utf8'), `${path ?? '.env'}`);
  for (const [name, value] of Object.entries(require('util').parseEnv(text))) {
    if (read(name) === undefined) write(name, value);
  }
}

module.exports = { env, loadEnvFile };
