'use strict';
// Packages load this to ask for the active domain, and there never is one.

const { defineMissing } = require('internal/errors');

module.exports = { _stack: [], active: null };
defineMissing(module.exports, 'domain', ['Domain', 'create', 'createDomain']);
