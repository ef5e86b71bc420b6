'use strict';
// Newer engines settle the result of finally() one or two microtasks sooner than the standard and V8
// do, which changes the order of a program's callbacks. This one takes the standard's steps.

const { asNative } = require('internal/source/functions');

const { apply, defineProperty } = Reflect;

/** @param {any} realm a global object */
module.exports = function replaceFinally(realm) {
  const { Promise: Base, TypeError } = realm;
  const { resolve } = Base;

  /** @param {any} promise */
  function speciesOf(promise) {
    if (Object(promise) !== promise) throw new TypeError('finally() needs a promise');
    const { constructor = Base } = promise;
    const species = Object(constructor) === constructor && (constructor[Symbol.species] ?? Base);
    if (typeof species !== 'function') throw new TypeError("The promise's species is no class");
    return species;
  }

  const methods = {
    /** @this {any} @param {unknown} onFinally */
    finally(onFinally) {
      const species = speciesOf(this);
      if (typeof onFinally !== 'function') return this.then(onFinally, onFinally);
      const run = () => /** @type {Promise<unknown>} */ (apply(resolve, species, [onFinally()]));
      return this.then(
        (/** @type {unknown} */ value) => run().then(() => value),
        (/** @type {unknown} */ reason) =>
          run().then(() => {
            throw reason;
          }),
      );
    },
  };
  defineProperty(Base.prototype, 'finally', { value: asNative(methods.finally) });
};
