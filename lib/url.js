'use strict';

const { defineLazy } = require('internal/lazy');
const { validateString } = require('internal/validate');

/** @typedef {import('internal/url/legacy_parse').Parts} Parts */

/** @type {typeof import('internal/url/legacy_parse') | undefined} */
let loaded;
const legacy = () => (loaded ??= require('internal/url/legacy_parse'));
const conversions = () => require('internal/url/conversions');

/** A function and not a class, as programs inherit from it by calling it. @this {any} */
function Url() {
  this.protocol = null;
  this.slashes = null;
  this.auth = null;
  this.host = null;
  this.port = null;
  this.hostname = null;
  this.hash = null;
  this.search = null;
  this.query = null;
  this.pathname = null;
  this.path = null;
  this.href = null;
}

Object.assign(Url.prototype, {
  /** @param {string} url @param {boolean} [parseQueryString] @param {boolean} [slashesDenoteHost] */
  parse(url, parseQueryString, slashesDenoteHost) {
    validateString(url, 'url');
    legacy().parseInto(this, url, parseQueryString, slashesDenoteHost);
    return this;
  },
  format() {
    return legacy().formatParts(this);
  },
  /** @param {string | Parts} relative @returns {string} */
  resolve(relative) {
    return this.resolveObject(toUrl(relative, false, true)).format();
  },
  /** @param {string | Parts} relative */
  resolveObject(relative) {
    const reference = typeof relative === 'string' ? toUrl(relative, false, true) : relative;
    const result = Object.assign(blankUrl(), this);
    require('internal/url/legacy_resolve').resolveInto(result, reference);
    return result;
  },
  parseHost() {
    legacy().splitHost(this);
  },
});

/** @returns {Parts} */
const blankUrl = () => new /** @type {any} */ (Url)();

/** @param {any} url @param {boolean} [parseQueryString] @param {boolean} [slashesDenoteHost] @returns {Parts} */
const toUrl = (url, parseQueryString, slashesDenoteHost) =>
  url instanceof Url ? url : blankUrl().parse(url, parseQueryString, slashesDenoteHost);

let mayWarn = true;

/** Only the first call can warn, and not if a package makes it. */
function warnOfParse() {
  mayWarn = false;
  const [caller] = require('internal/stack').captureCallSites(1);
  if (require('internal/file_url').isInPackage(caller?.getFileName() ?? '')) return;
  const message = '`url.parse()` is not standardized and is prone to errors. Use `new URL()`.';
  require('process').emitWarning(message, 'DeprecationWarning', 'DEP0169');
}

/** @param {unknown} url @param {boolean} [parseQueryString] @param {boolean} [slashesDenoteHost] */
function parse(url, parseQueryString, slashesDenoteHost) {
  if (mayWarn) warnOfParse();
  return toUrl(url, parseQueryString, slashesDenoteHost);
}

/** @param {unknown} source @param {unknown} relative */
const resolve = (source, relative) => parse(source, false, true).resolve(relative);

/** @param {unknown} source @param {unknown} relative */
const resolveObject = (source, relative) =>
  source ? parse(source, false, true).resolveObject(relative) : relative;

/** @param {any} urlObject @param {object} [options] @returns {string} */
function format(urlObject, options) {
  if (typeof urlObject === 'string') return parse(urlObject).format();
  if (typeof urlObject !== 'object' || urlObject === null) {
    throw require('internal/errors').invalidArgType('urlObject', ['Object', 'string'], urlObject);
  }
  if (urlObject[Symbol.toStringTag] === 'URL') return conversions().formatUrl(urlObject, options);
  return legacy().formatParts(urlObject);
}

module.exports = { Url, parse, resolve, resolveObject, format };

defineLazy(module.exports, 'URL', () => require('internal/url/url').URL);
defineLazy(module.exports, 'URLPattern', () => require('internal/url/pattern').URLPattern);
defineLazy(
  module.exports,
  'URLSearchParams',
  () => require('internal/url/search_params').URLSearchParams,
);
for (const name of /** @type {const} */ ([
  'domainToASCII',
  'domainToUnicode',
  'pathToFileURL',
  'fileURLToPath',
  'fileURLToPathBuffer',
  'urlToHttpOptions',
])) {
  defineLazy(module.exports, name, () => conversions()[name]);
}
