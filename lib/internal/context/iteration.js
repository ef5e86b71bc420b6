'use strict';
// What `for await` and `yield*` get in place of their iterable.

/** @param {{ Promise: PromiseConstructor, TypeError: TypeErrorConstructor }} _realm */
const iterationFor = (_realm) => ({
  /** @param {unknown} iterable */
  iterate: (iterable) => iterable,
  /** @param {unknown} iterable */
  delegate: (iterable) => iterable,
});

module.exports = { iterationFor };
