'use strict';
// From a format and a source to a module's record. Nothing here runs a program's code.

const { requireBuiltin } = require('internal/builtins');
const { SourceRecord, ValueRecord } = require('internal/esm/records');
const { pathOf } = require('internal/esm/resolve');
const { defineLazy } = require('internal/lazy');
const { Module, hooked, loadFound } = require('internal/modules/commonjs');
const { contentOf, folderOf } = require('internal/modules/files');
const { compileModule } = require('internal/source/pipeline');
const { $rondo$, importerFor } = require('internal/source/runtime');

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */
/** @typedef {import('internal/esm/load').Source | null | undefined} Source */
/** @typedef {(url: string, source: Source, isMain: boolean) => ModuleRecord} Translator */

/** @param {Source} source @param {string} url */
function textOf(source, url) {
  if (typeof source === 'string') return source;
  return contentOf(new (require('util').TextDecoder)().decode(source), url);
}

/** @param {string} url @param {boolean} main */
function makeMeta(url, main) {
  const filename = pathOf(url);
  const place = filename === undefined ? {} : { dirname: folderOf(filename), filename };
  const takesParent = binding('startup').flags['experimental-import-meta-resolve'];
  const resolveHere = {
    resolve: (/** @type {unknown} */ specifier, /** @type {unknown} */ parent = url) =>
      require('internal/esm/graph').resolveForMeta(`${specifier}`, takesParent ? `${parent}` : url),
  };
  return { __proto__: null, ...place, main, ...resolveHere, url };
}

/** @type {Translator} */
function fromModule(url, source, isMain) {
  const { generator, shape } = compileModule(textOf(source, url), url);
  const host = $rondo$.addHost(url, importerFor(url));
  defineLazy(host.import, 'meta', () => makeMeta(url, isMain));
  return new SourceRecord(url, shape, generator, host);
}

/** @type {Translator} */
function fromBuiltin(url) {
  const { isBuiltin } = require('internal/modules/node_names');
  if (!isBuiltin(url)) throw require('internal/modules/failures').unknownBuiltin(url);
  // Hooks have seen it already.
  const exports = hooked.require ? requireBuiltin(url.slice('node:'.length)) : Module._load(url);
  const record = new ValueRecord(
    url,
    () => exports,
    () => Object.keys(exports),
  );
  record.execute();
  record.status = 'evaluated';
  return record;
}

/** @type {Translator} */
function fromJson(url, source) {
  const filename = pathOf(url) ?? url;
  const load = () => {
    if (source == null) return Module._load(filename);
    const text = textOf(source, url);
    // A file's value is shared with `require`.
    if (!url.startsWith('file:') || !url.endsWith('.json')) return JSON.parse(text);
    return loadFound({ filename, url, format: 'json', source: text }, undefined, false);
  };
  return new ValueRecord(url, load);
}

/** With no source, `require` reads the file. @type {Translator} */
function fromCommonJs(url, source, isMain) {
  const text = source == null ? undefined : textOf(source, url);
  return require('internal/esm/commonjs_record').commonJsRecord(url, text, isMain);
}

/** @type {Translator} */
const fromWasm = (url, source) =>
  require('internal/esm/wasm_record').wasmRecord(url, /** @type {WebAssembly.Bytes} */ (source));

/** @type {Translator} */
const fromAddon = (url) =>
  new ValueRecord(
    url,
    () => Module._load(pathOf(url) ?? url),
    () => ['module.exports'],
  );

/** @param {Translator} translator of the JavaScript @returns {Translator} */
const afterStripping = (translator) => (url, source, isMain) => {
  const { stripModule } = require('internal/source/typescript');
  return translator(url, stripModule(textOf(source, url), url), isMain);
};

/** By format. @type {Map<string, Translator>} */
const TRANSLATORS = new Map([
  ['addon', fromAddon],
  ['builtin', fromBuiltin],
  ['commonjs', fromCommonJs],
  ['commonjs-typescript', afterStripping(fromCommonJs)],
  ['json', fromJson],
  ['module', fromModule],
  ['module-typescript', afterStripping(fromModule)],
  ['wasm', fromWasm],
]);

/** @param {string} url @param {import('internal/esm/load').Loaded} loaded */
function translate(url, { format, source }, isMain = false) {
  const translator = TRANSLATORS.get(format);
  if (translator === undefined) throw require('internal/esm/failures').unknownFormat(format, url);
  return translator(url, source, isMain);
}

module.exports = { textOf, translate };
