'use strict';
// The second step of importing, as it is with no hooks: from a URL to a format and a source.

const { pathOf } = require('internal/esm/resolve');
const { declaredTypeOf, isJavaScriptName } = require('internal/modules/commonjs');
const { readText } = require('internal/modules/files');

const failures = () => require('internal/esm/failures');
const formats = () => require('internal/modules/formats');

/** @typedef {string | ArrayBuffer | ArrayBufferView} Source */
/** @typedef {Record<string, unknown>} Attributes */
/**
 * @typedef {object} Loaded
 * @property {string} format
 * @property {Source | null} [source] none for a built-in module, or what `require` is left to read
 * @property {string} [responseURL] where a hook found it
 */

/** @param {string} url */
function partsOfData(url) {
  const [, type = '', options = '', data = ''] = /^data:([^;,]*)([^,]*),([^#]*)/s.exec(url) ?? [];
  return { type, isBase64: options.endsWith(';base64'), data };
}

/** What a URL says of its format, before anything is read. @param {string} url */
function formatOf(url) {
  const path = pathOf(url);
  if (path !== undefined) return declaredTypeOf(path);
  if (url.startsWith('data:')) return formats().formatOfMediaType(partsOfData(url).type);
  return url.startsWith('node:') ? 'builtin' : undefined;
}

/** @param {string} url @param {string | null} [given] @returns {Loaded} */
function loadData(url, given) {
  const { type, isBase64, data } = partsOfData(url);
  const format = given ?? formatOf(url);
  if (format === undefined) throw failures().unknownFormat(type, url);
  const source = require('buffer').Buffer.from(
    decodeURIComponent(data),
    isBase64 ? 'base64' : 'utf8',
  );
  return { format, source };
}

/** @param {string} url @param {string} path @param {string | null} [given] @returns {Loaded} */
function loadFile(url, path, given) {
  const declared = given ?? declaredTypeOf(path);
  if (declared === undefined && !isJavaScriptName(path)) throw failures().unknownExtension(path);
  if (declared === 'commonjs' || declared === 'json') return { format: declared, source: null };
  if (declared === 'addon') return { format: declared, source: null };
  if (declared === 'wasm') return { format: declared, source: require('fs').readFileSync(path) };
  const source = readText(path);
  const format =
    declared === 'module' ? declared : formats().detectFormat(declared, () => source, url);
  return { format, source: format === 'commonjs' ? null : source };
}

/** @param {string} url @param {string | null} [format] if resolving gave one @returns {Loaded} */
function load(url, format) {
  const path = pathOf(url);
  if (path !== undefined) return loadFile(url, path, format);
  if (url.startsWith('node:')) return { format: 'builtin', source: null };
  if (url.startsWith('data:')) return loadData(url, format);
  throw failures().unknownScheme(url);
}

/** @param {string} url @param {string} format @param {Attributes} attributes */
function checkAttributes(url, format, attributes) {
  const isJson = format === 'json';
  if (
    (Object.hasOwn(attributes, 'type') ? attributes.type : undefined) !==
      (isJson ? 'json' : undefined) ||
    Object.keys(attributes).length > Number(isJson)
  ) {
    throw failures().wrongAttributes(url, attributes, isJson);
  }
}

module.exports = { checkAttributes, formatOf, load };
