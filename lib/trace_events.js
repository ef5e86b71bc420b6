'use strict';

const { defineMissing } = require('internal/errors');

module.exports = { getEnabledCategories: () => undefined };
defineMissing(module.exports, 'trace_events', ['createTracing']);
