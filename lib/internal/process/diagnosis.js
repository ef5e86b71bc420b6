'use strict';
// The members of `process` that serve debuggers.

const { defineMissing } = require('internal/errors');

module.exports = {
  finalization: {},
  _preload_modules: [...(binding('startup').flags.require ?? [])],
  /** @param {...unknown} args */
  _rawDebug(...args) {
    binding('stdio').writeLine(2, require('internal/util/format').formatList(undefined, args));
  },
  /** @param {boolean} enabled */
  setSourceMapsEnabled(enabled) {
    const options = { nodeModules: enabled, generatedCode: enabled };
    require('internal/source/map_support').setSourceMapsSupport(enabled, options);
  },
};
defineMissing(module.exports.finalization, 'process.finalization', [
  'register',
  'registerBeforeExit',
  'unregister',
]);
