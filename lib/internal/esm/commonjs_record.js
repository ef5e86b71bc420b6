'use strict';
// A CommonJS module, as `import` sees it.

const { ValueRecord } = require('internal/esm/records');
const { pathOf } = require('internal/esm/resolve');
const { Module, loadGiven } = require('internal/modules/commonjs');

/** @param {string} url @param {string | undefined} source JavaScript @param {boolean} isMain */
function commonJsRecord(url, source, isMain) {
  const filename = pathOf(url) ?? url;
  const load = () =>
    source === undefined
      ? Module._load(filename, undefined, isMain)
      : loadGiven(filename, source, isMain);
  const listNames = () => [
    'module.exports',
    ...require('internal/esm/commonjs_names').namesExportedBy(filename, source),
  ];
  return new ValueRecord(url, load, listNames);
}

module.exports = { commonJsRecord };
