'use strict';
// Takes what a callback of the program's threw inside jsdom.

/** @param {unknown} _realm @param {unknown} error */
module.exports = (_realm, error) => require('internal/browser/errors').reportException(error);
