'use strict';
// The members of `process` that serve debuggers.

module.exports = {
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
