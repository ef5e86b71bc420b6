'use strict';
// From a specifier to a module, by Node's steps: resolve, load, translate. And from a module to a
// linked graph.

const { checkAttributes, load } = require('internal/esm/load');
const { SourceRecord, ValueRecord } = require('internal/esm/records');
const { resolve } = require('internal/esm/resolve');
const { translate } = require('internal/esm/translate');
const { hooked } = require('internal/modules/commonjs');

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */
/** @typedef {import('internal/esm/load').Attributes} Attributes */

/** By `keyOf`. @type {Map<string, { record: ModuleRecord, format: string }>} */
const modules = new Map();

/** Hooks may make another module of one URL for each type. @param {string} url @param {Attributes} attributes */
const keyOf = (url, attributes) =>
  Object.hasOwn(attributes, 'type') ? `${attributes.type}\0${url}` : url;

/** @param {string} key @param {ModuleRecord} record @param {string} format */
const addRecord = (key, record, format) => void modules.set(key, { record, format });

/** @param {string} url @param {import('internal/esm/load').Loaded} loaded */
function addModule(url, loaded, isMain = false, key = url) {
  const record = translate(loaded.responseURL ?? url, loaded, isMain);
  addRecord(key, record, loaded.format);
  return record;
}

/** @param {string} key */
const moduleAt = (key) => modules.get(key)?.record;

/** @param {string} specifier @param {string | undefined} parent none for the program itself
 * @param {Attributes} attributes */
function findModule(specifier, parent, attributes) {
  if (hooked.import !== undefined) {
    const resolved = hooked.import.resolve(specifier, parent, attributes);
    const key = keyOf(resolved.url, resolved.attributes);
    return moduleAt(key) ?? addModule(resolved.url, hooked.import.load(resolved), !parent, key);
  }
  const url = resolve(specifier, parent ?? specifier);
  const key = keyOf(url, attributes);
  const found = modules.get(key) ?? load(url);
  checkAttributes(url, found.format, attributes);
  return 'record' in found ? found.record : addModule(url, found, !parent, key);
}

/** @param {string} specifier @param {string} parent */
const resolveUrl = (specifier, parent) =>
  hooked.import?.resolve(specifier, parent, {}).url ?? resolve(specifier, parent);

/** import.meta.resolve does not mind a missing file. @param {string} specifier @param {string} parent
 * @returns {string} */
function resolveForMeta(specifier, parent) {
  try {
    return resolveUrl(specifier, parent);
  } catch (error) {
    const isMissing = ['ERR_MODULE_NOT_FOUND', 'ERR_UNSUPPORTED_DIR_IMPORT'].includes(error?.code);
    if (isMissing && error.url !== undefined) return error.url;
    throw error;
  }
}

/** Loads all that a module needs and binds their imports, or throws and leaves them unlinked.
 * @param {ModuleRecord} root
 * @param {(parent: string, specifier: string, found: ModuleRecord) => void} [check] of each import */
function link(root, check) {
  const unlinked = new Set(root.status === 'new' ? [root] : []);
  for (const record of unlinked) {
    if (!(record instanceof SourceRecord)) continue;
    const { url, shape, dependencies } = record;
    const requested = shape.requests.map(({ specifier, attributes }, index) => {
      const found = dependencies[index] ?? findModule(specifier, url, attributes);
      check?.(url, specifier, found);
      return found;
    });
    record.setDependencies(requested);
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
  addRecord,
  findModule,
  keyOf,
  link,
  moduleAt,
  resolveForMeta,
  resolveUrl,
  syncBuiltinExports,
};
