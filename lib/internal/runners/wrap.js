'use strict';
// How an adapter gets between a runner and its methods, and does no harm there.

/**
 * Puts `around` in place of a method, which it is given to call.
 * @param {any} owner @param {string} name
 * @param {(method: Function, self: any, args: any[]) => unknown} around
 */
function wrap(owner, name, around) {
  const method = owner[name];
  /** @this {unknown} @param {unknown[]} args */
  function wrapped(...args) {
    return around(method, this, args);
  }
  Reflect.set(owner, name, wrapped);
}

/** Runs what only reads a runner's objects, which another version may shape otherwise. @param {() => void} read */
function observe(read) {
  try {
    read();
  } catch {
    // The event is lost. A failure is still seen, by the runner's exit status.
  }
}

/** @param {any} owner @param {string[]} names */
const hasMethods = (owner, ...names) => names.every((name) => typeof owner?.[name] === 'function');

module.exports = { hasMethods, observe, wrap };
