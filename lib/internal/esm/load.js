'use strict';
// From a URL to a module, and from a module to a linked graph. Nothing here runs a program's code.

const { SourceRecord, ValueRecord } = require('internal/esm/records');
const { pathOf, resolve, resolveLoosely } = require('internal/esm/resolve');
const { Module, declaredTypeOf } = require('internal/modules/commonjs');
const { defineLazy } = require('internal/lazy');
const { $rondo$, importerFor } = require('internal/source/runtime');
const { compileModule, hasModuleSyntax } = require('internal/source/pipeline');
const { folderOf, readText } = require('internal/modules/files');

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */

const failures = () => require('internal/esm/failures');

/** @type {Map<string, ModuleRecord>} */
const records = new Map();

/** @param {string} url @param {boolean} main */
function makeMeta(url, main) {
  const filename = pathOf(url);
  const place = filename === undefined ? {} : { dirname: folderOf(filename), filename };
  const resolveHere = {
    resolve: (/** @type {unknown} */ specifier) => resolveLoosely(`${specifier}`, url),
  };
  return { __proto__: null, ...place, main, ...resolveHere, url };
}

/** @param {string} url @param {string} source */
function fromSource(url, source, isMain = false) {
  const { generator, shape } = compileModule(source, url);
  const host = $rondo$.addHost(url, importerFor(url));
  defineLazy(host.import, 'meta', () => makeMeta(url, isMain));
  const record = new SourceRecord(url, shape, generator, host);
  records.set(url, record);
  return record;
}

/** @param {string} url */
function fromBuiltin(url) {
  const exports = Module._load(url);
  const record = new ValueRecord(
    url,
    () => exports,
    () => Object.keys(exports),
  );
  record.execute();
  record.status = 'evaluated';
  return record;
}

/** @param {string} url */
function fromData(url) {
  const [, type, options, data] = /^data:([^;,]*)([^,]*),([^#]*)/s.exec(url) ?? [];
  const decoded = decodeURIComponent(data);
  const text = options?.endsWith(';base64')
    ? require('buffer').Buffer.from(decoded, 'base64').toString()
    : decoded;
  if (/^(text|application)\/javascript$/i.test(type)) return fromSource(url, text);
  if (type !== 'application/json') throw failures().unknownFormat(type, url);
  return new ValueRecord(
    url,
    () => JSON.parse(text),
    () => [],
  );
}

/** @param {string} url @param {string} path */
function fromFile(url, path) {
  const load = () => Module._load(path, undefined, false);
  if (path.endsWith('.json')) return new ValueRecord(url, load, () => []);
  if (!/(\.[cm]?js|\/\.?[^./]*)$/.test(path)) throw failures().unknownExtension(path);
  const type = declaredTypeOf(path);
  const source = type === 'commonjs' ? '' : readText(path);
  if (type === 'module' || (type === undefined && hasModuleSyntax(source)))
    return fromSource(url, source);
  const listNames = () => [
    'module.exports',
    ...require('internal/esm/commonjs_names').namesExportedBy(path),
  ];
  return new ValueRecord(url, load, listNames);
}

/** @param {string} url */
function create(url) {
  const path = pathOf(url);
  if (path !== undefined) return fromFile(url, path);
  if (url.startsWith('node:')) return fromBuiltin(url);
  if (url.startsWith('data:')) return fromData(url);
  throw failures().unknownScheme(url);
}

/** @param {string} specifier @param {string} parent @param {Record<string, unknown>} attributes */
function load(specifier, parent, attributes) {
  const url = resolve(specifier, parent);
  const isJson = url.startsWith('data:application/json') || pathOf(url)?.endsWith('.json') === true;
  if (
    attributes.type !== (isJson ? 'json' : undefined) ||
    Object.keys(attributes).length > Number(isJson)
  ) {
    throw failures().wrongAttributes(url, attributes, isJson);
  }
  const record = records.get(url) ?? create(url);
  records.set(url, record);
  return record;
}

/** Loads all that a module needs and binds their imports, or throws and leaves them unlinked.
 * @param {ModuleRecord} root */
function link(root) {
  const unlinked = new Set(root.status === 'new' ? [root] : []);
  for (const record of unlinked) {
    if (!(record instanceof SourceRecord)) continue;
    const { url, shape } = record;
    record.dependencies = shape.requests.map(({ specifier, attributes }) =>
      load(specifier, url, attributes),
    );
    for (const dependency of record.dependencies)
      if (dependency.status === 'new') unlinked.add(dependency);
  }
  for (const record of [...unlinked].reverse()) record.bindImports();
  for (const record of unlinked) record.status = 'linked';
  return root;
}

function syncBuiltinExports() {
  for (const [url, record] of records) {
    if (record instanceof ValueRecord && url.startsWith('node:')) record.refresh();
  }
}

module.exports = { fromSource, link, load, records, syncBuiltinExports };
