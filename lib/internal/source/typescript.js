'use strict';
// Makes JavaScript of TypeScript with the amaro package, as Node does. Types become blanks, so every
// position stays the same and no map is needed. Compiling amaro's WebAssembly costs more than all
// the rest of a start, so it is loaded only for a text that the cache does not have.

const { hrefToPath, isInPackage, pathToHref } = require('internal/file_url');

const { flags } = binding('startup');

const lastChoice = Object.keys(flags).findLast((name) => name.endsWith('strip-types'));
const stripsTypes = !lastChoice?.startsWith('no-');

/** What amaro throws. @typedef {{ code: string, message: string, snippet: string, startLine: number }} Fault */

/** @type {Record<string, string | undefined>} */
const FAULT_CODES = {
  UnsupportedSyntax: 'ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX',
  InvalidSyntax: 'ERR_INVALID_TYPESCRIPT_SYNTAX',
};

/** @param {Fault} fault @param {string} name */
function errorOf(fault, name) {
  const code = FAULT_CODES[fault.code];
  if (code === undefined) return fault;
  const { asText, showsExcerpt } = require('internal/excerpt');
  const error = require('internal/errors').codedError(SyntaxError, code, fault.message);
  const lines = [`${name}:${fault.startLine}`, ...fault.snippet.split(/\r?\n/)];
  error.stack = `${lines.map(asText).join('\n')}\n${error.stack}`;
  showsExcerpt.add(error);
  return error;
}

/** @param {string} source @param {string} name for an error @returns {string} */
function strip(source, name) {
  try {
    return require('npm:amaro').transformSync(source, { mode: 'strip-only' }).code;
  } catch (fault) {
    throw errorOf(fault, name);
  }
}

/** The JavaScript of a text that is about to be compiled under this name.
 * @param {string} source @param {string} name a path, a URL or a name such as [eval] */
function stripSource(source, name) {
  const url = name[0] === '/' ? pathToHref(name) : name;
  const code = require('internal/source/cache').cached('types', source, () => strip(source, url));
  const { noteStripped } = require('internal/source/scripts');
  // A CommonJS module is compiled under its path, and an ES module under its URL.
  noteStripped(url, code, source);
  noteStripped(name.startsWith('file:') ? hrefToPath(name) : name, code, source);
  return code;
}

/** The same for a module, which must not be a package's. @param {string} source @param {string} name */
function stripModule(source, name) {
  if (!isInPackage(name)) return stripSource(source, name);
  const message = `Stripping types is currently unsupported for files under node_modules, for "${name}"`;
  const code = 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING';
  throw require('internal/errors').codedError(Error, code, message);
}

let hasWarned = false;

/** As node:module has it.
 * @param {string} code @param {{ mode?: string, sourceMap?: boolean, sourceUrl?: string }} [options] */
function stripTypeScriptTypes(code, options = {}) {
  const { validateObject, validateOneOf, validateString } = require('internal/validate');
  if (!hasWarned) {
    hasWarned = true;
    const warning = 'stripTypeScriptTypes is an experimental feature and might change at any time';
    require('process').emitWarning(warning, 'ExperimentalWarning');
  }
  validateString(code, 'code');
  validateObject(options, 'options');
  const { mode = 'strip', sourceMap, sourceUrl = '' } = options;
  validateOneOf(mode, 'options.mode', ['strip']);
  validateString(sourceUrl, 'options.sourceUrl');
  validateOneOf(sourceMap, 'options.sourceMap', [false, undefined]);
  const stripped = strip(code, sourceUrl);
  return sourceUrl ? `${stripped}\n\n//# sourceURL=${sourceUrl}` : stripped;
}

module.exports = { stripModule, stripSource, stripTypeScriptTypes, stripsTypes };
