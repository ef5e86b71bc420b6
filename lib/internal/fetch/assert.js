'use strict';
// undici's `node:assert`, which loads the real one only to fail.

module.exports = (/** @type {unknown} */ holds, message = 'undici broke a rule of its own') => {
  if (!holds) require('assert').fail(message);
};
