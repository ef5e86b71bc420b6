'use strict';
// What Node adds to the standard's classes: inspection, and the symbols by which `finished`,
// `isDisturbed` and their kin see into a stream.

const { invalidThis } = require('internal/errors');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

/**
 * Finishes a class that programs see.
 * @template {object} Instance
 * @param {Function & { prototype: Instance }} Class
 * @param {(self: Instance) => object} fieldsOf what inspection shows
 */
function expose(Class, fieldsOf = () => ({})) {
  defineInterface(Class);
  const { name, prototype } = Class;
  Object.defineProperty(prototype, kInspect, {
    configurable: true,
    writable: true,
    /** @this {Instance} @param {number} depth @param {object} options */
    value(depth, options) {
      if (!(this instanceof Class)) throw invalidThis(name);
      return inspectAs(prototype, fieldsOf(this), depth, options);
    },
  });
}

/**
 * @template {{ status: string, ending: { promise: Promise<void> } }} State
 * @param {Function} Class
 * @param {(stream: unknown) => State | undefined} find
 * @param {Record<string, (state: State) => unknown>} own by the symbol's name
 */
function defineProbes(Class, find, own) {
  /** @type {typeof own} */
  const probes = {
    'stream.errored': (state) => state.status === 'errored',
    'webstream.isClosedPromise': (state) => ({ promise: state.ending.promise }),
    ...own,
  };
  for (const [name, read] of Object.entries(probes)) {
    Object.defineProperty(Class.prototype, Symbol.for(`nodejs.${name}`), {
      configurable: true,
      get() {
        const state = find(this);
        return state && read(state);
      },
    });
  }
}

/** @param {string} type of the receiver that a method needs @returns {never} */
function wrongThis(type) {
  throw invalidThis(type);
}

/** A method that returns a promise reports every error by it. @template Result @param {() => Promise<Result>} method */
function rejecting(method) {
  try {
    return method();
  } catch (error) {
    return Promise.reject(error);
  }
}

module.exports = { defineProbes, expose, rejecting, wrongThis };
