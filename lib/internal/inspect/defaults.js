'use strict';
// util.inspect.defaultOptions, apart so that formatting a number need not load the inspector.

module.exports = Object.seal({
  showHidden: false,
  /** @type {number | null} */
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  /** @type {number | null} */
  maxArrayLength: 100,
  /** @type {number | null} */
  maxStringLength: 10000,
  breakLength: 80,
  /** @type {number | boolean} */
  compact: 3,
  /** @type {boolean | ((a: string, b: string) => number)} */
  sorted: false,
  /** @type {boolean | 'get' | 'set'} */
  getters: false,
  numericSeparator: false,
});
