'use strict';
// Node's names for what a source is. commonjs.js knows JavaScript's own endings, so that a plain
// program starts without this file.

const { hasModuleSyntax } = require('internal/source/pipeline');

const typescript = () => require('internal/source/typescript');

/** Plain 'typescript' leaves the syntax to decide. @param {string | undefined} type */
function typedFormat(type) {
  if (!typescript().stripsTypes) return undefined;
  return type === undefined ? 'typescript' : `${type}-typescript`;
}

/** By a file's ending.
 * @type {Record<string, (packageType: () => string | undefined) => string | undefined>} */
const BY_ENDING = {
  '.json': () => 'json',
  '.ts': (packageType) => typedFormat(packageType()),
  '.mts': () => typedFormat('module'),
  '.cts': () => typedFormat('commonjs'),
  '.wasm': () => 'wasm',
  '.node': () => 'addon',
};

/** For `data:` URLs. @type {Map<string, string>} */
const BY_MEDIA_TYPE = new Map([
  ['text/javascript', 'module'],
  ['application/javascript', 'module'],
  ['application/json', 'json'],
  ['application/wasm', 'wasm'],
]);

/** @typedef {{ source: string, format: string | undefined }} Text */

/** @param {string | undefined} format @returns {(source: string, filename: string) => Text} */
const strippedAs = (format) => (source, filename) => ({
  source: typescript().stripModule(source, filename),
  format,
});

/** The formats that must become JavaScript before `require` can run them.
 * @type {Map<string, (source: string, filename: string) => Text>} */
const CONVERTERS = new Map([
  ['typescript', strippedAs(undefined)],
  ['module-typescript', strippedAs('module')],
  ['commonjs-typescript', strippedAs('commonjs')],
]);

/** @param {string} ending @param {() => string | undefined} packageType */
const formatOfEnding = (ending, packageType) => BY_ENDING[ending]?.(packageType);

/** @param {string} type */
const formatOfMediaType = (type) => BY_MEDIA_TYPE.get(type.trim().toLowerCase());

/** Settles a format that the file's name and its package leave open.
 * @param {string | undefined} declared @param {() => string} readSource @param {string} url */
function detectFormat(declared, readSource, url) {
  if (declared === 'typescript') {
    const code = typescript().stripModule(readSource(), url);
    return hasModuleSyntax(code) ? 'module-typescript' : 'commonjs-typescript';
  }
  const detects = !binding('startup').flags['no-experimental-detect-module'];
  return declared ?? (detects && hasModuleSyntax(readSource()) ? 'module' : 'commonjs');
}

/** The result's format is 'module', 'commonjs', or undefined if its syntax is to decide.
 * @param {string} source @param {string} filename @param {string} format @returns {Text} */
const toJavaScript = (source, filename, format) =>
  CONVERTERS.get(format)?.(source, filename) ?? { source, format: undefined };

module.exports = { detectFormat, formatOfEnding, formatOfMediaType, toJavaScript };
