'use strict';
// A CommonJS module, as `import` sees it.

const { ValueRecord } = require('internal/esm/records');
const { pathOf } = require('internal/esm/resolve');
const { pathToHref } = require('internal/file_url');
const { Module, hooked, loadFound, loadTraced } = require('internal/modules/commonjs');
const hooks = require('internal/record/hooks');

/** @typedef {InstanceType<typeof Module>} LoadedModule */

/** @param {string} request @param {LoadedModule} parent @param {string} parentUrl */
function requireByImport(request, parent, parentUrl) {
  const found = Module._resolveFilename(request, parent);
  const specifier = found[0] === '/' ? pathToHref(found) : found;
  if (specifier.endsWith('.node')) return Module._load(request, parent);
  const attributes = specifier.endsWith('.json') ? { type: 'json' } : {};
  const record = require('internal/esm/graph').findModule(specifier, parentUrl, attributes);
  if (record instanceof ValueRecord) return record.load();
  const filename = pathOf(record.url) ?? record.url;
  return require('internal/esm/loader').requireRecord(record, filename, parent.filename);
}

/** As in Node, what the hooks' thread has loaded asks that thread for what it requires.
 * @param {string} url @param {string} source @returns {import('internal/modules/commonjs').Handler} */
const handlerFor = (url, source) => (loading, filename) => {
  const value = (/** @type {string} */ request) => requireByImport(request, loading, url);
  Object.defineProperty(loading, 'require', { __proto__: null, value, configurable: true });
  loading._compile(source, filename, 'commonjs');
};

/** @param {string} url @param {string | undefined} source JavaScript @param {boolean} isMain */
function commonJsRecord(url, source, isMain) {
  const filename = pathOf(url) ?? url;
  const isThreads = source !== undefined && hooked.import?.loadedByThread.has(url);
  const handler = isThreads ? handlerFor(url, source) : undefined;
  const load = () =>
    source === undefined
      ? (hooks.channels ? loadTraced : Module._load).call(Module, filename, undefined, isMain)
      : loadFound({ filename, url, format: 'commonjs', source, handler }, undefined, isMain);
  const listNames = () => [
    'module.exports',
    ...require('internal/esm/commonjs_names').namesExportedBy(filename, source),
  ];
  return new ValueRecord(url, load, listNames);
}

module.exports = { commonJsRecord };
