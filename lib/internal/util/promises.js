'use strict';
// Between callbacks and promises.

const { descriptorsOf } = require('internal/descriptors');
const { validateFunction } = require('internal/validate');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');
/** On a function whose callback gets several results: the names to give them. */
const RESULT_NAMES = Symbol.for('nodejs.util.promisify.customArgs');

/** @param {Function} func @returns {any} */
const markPromisified = (func) =>
  Object.defineProperty(func, CUSTOM, { __proto__: null, value: func, configurable: true });

/** @param {any} original */
function promisify(original) {
  validateFunction(original, 'original');
  const custom = original[CUSTOM];
  if (custom) {
    validateFunction(custom, 'util.promisify.custom');
    return markPromisified(custom);
  }
  /** @type {string[] | undefined} */
  const names = original[RESULT_NAMES];

  /** @this {unknown} @param {...unknown} args */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} error @param {...unknown} results */
      const callback = (error, ...results) => {
        if (error) reject(error);
        else if (names === undefined || results.length < 2) resolve(results[0]);
        else resolve(Object.fromEntries(names.map((name, at) => [name, results[at]])));
      };
      if (Reflect.apply(original, this, [...args, callback]) instanceof Promise) {
        const message =
          'Calling promisify on a function that returns a Promise is likely a mistake.';
        require('process').emitWarning(message, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(markPromisified(promisified), descriptorsOf(original));
}
promisify.custom = CUSTOM;

/** A callback cannot tell a falsy reason from success. @param {unknown} reason @param {Function} callback */
function reportRejection(reason, callback) {
  if (reason) return callback(reason);
  const { codedError } = require('internal/errors');
  const message = 'Promise was rejected with falsy value';
  return callback(codedError(Error, 'ERR_FALSY_VALUE_REJECTION', message, { reason }));
}

/** @param {(...args: any[]) => Promise<unknown>} original */
function callbackify(original) {
  validateFunction(original, 'original');
  const { nextTick } = require('internal/ticks');

  /** @this {unknown} @param {...any} args */
  function callbackified(...args) {
    validateFunction(args.at(-1), 'last argument');
    const callback = args.pop().bind(this);
    Reflect.apply(original, this, args).then(
      (/** @type {unknown} */ result) => nextTick(callback, null, result),
      (/** @type {unknown} */ reason) => nextTick(reportRejection, reason, callback),
    );
  }
  const fields = descriptorsOf(original);
  if (typeof fields.length?.value === 'number') fields.length.value++;
  if (typeof fields.name?.value === 'string') fields.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, fields);
}

/** @param {Promise<unknown>} promise */
function markPromiseAsHandled(promise) {
  if (binding('introspect').promiseState(promise) < 0) {
    throw require('internal/errors').invalidArgType('promise', 'Promise', promise);
  }
  Promise.prototype.then.call(promise, undefined, () => {});
}

/** Never settles if `resource` is collected first. @param {any} signal @param {object} resource */
async function aborted(signal, resource) {
  const { codedError, invalidArgType } = require('internal/errors');
  if (typeof signal?.aborted !== 'boolean') {
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'signal is not of type AbortSignal.');
  }
  if (Object(resource) !== resource) throw invalidArgType('resource', 'object', resource);
  return signal.aborted ? Promise.resolve() : abortWhileAlive(signal, new WeakRef(resource));
}

/** Apart from `aborted`, so that no closure holds the resource. @param {any} signal @param {WeakRef<object>} resource */
const abortWhileAlive = (signal, resource) =>
  new Promise((resolve) => {
    const listener = (/** @type {unknown} */ event) => resource.deref() && resolve(event);
    require('events').addAbortListener(signal, listener);
  });

module.exports = { aborted, callbackify, markPromiseAsHandled, promisify };
