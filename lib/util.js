'use strict';
// Nearly every package loads this module, so all but its smallest parts load on first use.

const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');
const { validateFunction, validateObject, validateString } = require('internal/validate');

/** @param {...unknown} args */
function format(...args) {
  return require('internal/util/format').formatList(undefined, args);
}

/** @param {object} options @param {...unknown} args */
function formatWithOptions(options, ...args) {
  if (!Array.isArray(options)) validateObject(options, 'inspectOptions');
  return require('internal/util/format').formatList(options, args);
}

/** @param {Function} child @param {Function} parent */
function inherits(child, parent) {
  if (child == null) validateFunction(child, 'ctor');
  if (parent == null) validateFunction(parent, 'superCtor');
  if (parent.prototype === undefined) validateObject(parent.prototype, 'superCtor.prototype');
  Object.defineProperty(child, 'super_', {
    __proto__: null,
    value: parent,
    writable: true,
    configurable: true,
  });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @param {string} text */
function stripVTControlCharacters(text) {
  validateString(text, 'str');
  return require('internal/util/terminal_text').stripEscapes(text);
}

/** @param {unknown} actual @param {unknown} expected @param {unknown} [skipPrototype] @returns {boolean} */
function isDeepStrictEqual(actual, expected, skipPrototype) {
  return requireBuiltin('internal/assert/deep_equal').isDeepStrictEqual(
    actual,
    expected,
    skipPrototype,
  );
}

/** @type {Record<string, any>} */
const util = {
  format,
  formatWithOptions,
  inherits,
  isArray: Array.isArray,
  isDeepStrictEqual,
  stripVTControlCharacters,
  toUSVString: (/** @type {unknown} */ value) => `${value}`.toWellFormed(),
  _extend: (/** @type {object} */ target, /** @type {unknown} */ source) =>
    typeof source === 'object' ? Object.assign(target, source) : target,
};

const exportedBy = {
  'internal/assert/diff': ['diff'],
  'internal/inspect/inspect': ['inspect'],
  'internal/text_coding': ['TextDecoder', 'TextEncoder'],
  'internal/util/call_sites': ['getCallSites'],
  'internal/util/debuglog': ['debug', 'debuglog'],
  'internal/util/deprecate': ['deprecate'],
  'internal/util/mime': ['MIMEParams', 'MIMEType'],
  'internal/util/parse_args': ['parseArgs'],
  'internal/util/parse_env': ['parseEnv'],
  'internal/util/promises': ['aborted', 'callbackify', 'markPromiseAsHandled', 'promisify'],
  'internal/util/style_text': ['styleText'],
  'internal/util/system_codes': [
    '_errnoException',
    '_exceptionWithHostPort',
    'convertProcessSignalToExitCode',
    'getSystemErrorMap',
    'getSystemErrorMessage',
    'getSystemErrorName',
  ],
};
for (const [id, names] of Object.entries(exportedBy)) {
  for (const name of names) defineLazy(util, name, () => requireBuiltin(id)[name]);
}
defineLazy(util, 'types', () => require('util/types'));

const MISSING = [
  'debounce',
  'throttle',
  'setTraceSigInt',
  'transferableAbortController',
  'transferableAbortSignal',
];
for (const name of MISSING) {
  util[name] = () => {
    throw require('internal/errors').notImplemented(`util.${name}`);
  };
}

module.exports = util;
