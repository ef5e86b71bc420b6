'use strict';
// From a specifier to a module, by Node's steps: resolve, load, translate. And from a module to a
// linked graph.

const { checkAttributes, load } = require('internal/esm/load');
const { SourceRecord, ValueRecord } = require('internal/esm/records');
const { resolve, resolveLoosely } = require('internal/esm/resolve');
const { translate } = require('internal/esm/translate');

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */
/** @typedef {import('internal/esm/load').Attributes} Attributes */

/** By URL. @type {Map<string, { record: ModuleRecord, format: string }>} */
const modules = new Map();

/** @param {string} url @param {import('internal/esm/load').Loaded} loaded */
function addModule(url, loaded, isMain = false) {
  const record = translate(url, loaded, isMain);
  modules.set(url, { record, format: loaded.format });
  return record;
}

/** @param {string} url */
const moduleAt = (url) => modules.get(url)?.record;

/** @param {string} specifier @param {string} parent @param {Attributes} attributes */
function findModule(specifier, parent, attributes) {
  const url = resolve(specifier, parent);
  const found = modules.get(url) ?? load(url);
  checkAttributes(url, found.format, attributes);
  return 'record' in found ? found.record : addModule(url, found);
}

/** Loads all that a module needs and binds their imports, or throws and leaves them unlinked.
 * @param {ModuleRecord} root */
function link(root) {
  const unlinked = new Set(root.status === 'new' ? [root] : []);
  for (const record of unlinked) {
    if (!(record instanceof SourceRecord)) continue;
    const { url, shape } = record;
    record.dependencies = shape.requests.map(({ specifier, attributes }) =>
      findModule(specifier, url, attributes),
    );
    for (const dependency of record.dependencies)
      if (dependency.status === 'new') unlinked.add(dependency);
  }
  for (const record of [...unlinked].reverse()) record.bindImports();
  for (const record of unlinked) record.status = 'linked';
  return root;
}

function syncBuiltinExports() {
  for (const { record, format } of modules.values()) {
    if (record instanceof ValueRecord && format === 'builtin') record.refresh();
  }
}

module.exports = {
  addModule,
  findModule,
  link,
  moduleAt,
  resolveForMeta: resolveLoosely,
  syncBuiltinExports,
};
