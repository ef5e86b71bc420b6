'use strict';
// The loader of lib/ itself. C runs this file first, and hands it the raw `binding`.

/** @type {Record<string, any>} */
const bindings = Object.create(null);
/** @type {Record<string, { exports: any }>} */
const modules = Object.create(null);

/** @type {typeof binding} */
const cachedBinding = (name) => (bindings[name] ??= binding(name));
const { compile, ids } = cachedBinding('builtins');

const { prototype: base, defineProperties } = Object;

/**
 * Modules load after the program has begun, and its `Object.prototype.get` would join each property
 * descriptor that they write. This takes such names away, and returns what puts them back.
 */
function hideDescriptorFields() {
  if (!('get' in base || 'set' in base || 'value' in base || 'writable' in base)) return undefined;
  const hidden = Object.create(null);
  for (const key of ['get', 'set', 'value', 'writable']) {
    const property = Reflect.getOwnPropertyDescriptor(base, key);
    if (property && Reflect.deleteProperty(base, key))
      hidden[key] = { __proto__: null, ...property };
  }
  return () => defineProperties(base, hidden);
}

/**
 * The `require` of every module in lib/. Ids are paths from lib/, with no ending.
 * @param {string} id
 * @returns {any}
 */
function requireBuiltin(id) {
  return (modules[id] ?? load(id)).exports;
}

/** Apart from `requireBuiltin`, which is then small enough for the JIT to inline. @param {string} id */
function load(id) {
  const body = compile(id);
  if (body === undefined) throw requireBuiltin('internal/errors').notImplemented(`node:${id}`);
  const record = (modules[id] = { exports: {} });
  let restore;
  try {
    restore = hideDescriptorFields();
    body(record.exports, requireBuiltin, record, cachedBinding);
  } catch (error) {
    // A stack overflow can strike here, and must not leave half a module behind.
    delete modules[id];
    throw error;
  } finally {
    restore?.();
  }
  return record;
}

/** @param {string} id */
const isLoaded = (id) => modules[id] !== undefined;

/** The modules that programs may require. */
const publicIds = () => ids().filter((id) => !id.startsWith('internal/') && !id.includes(':'));

/** Reads a binding's values again, for a process that has been forked. @type {typeof binding} */
const renewBinding = (name) => Object.assign(cachedBinding(name), binding(name));

module.exports = { requireBuiltin, isLoaded, publicIds, renewBinding };
modules['internal/builtins'] = module;
