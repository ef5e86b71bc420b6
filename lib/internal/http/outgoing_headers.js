'use strict';
// The methods by which a program sets and reads an OutgoingMessage's headers and trailers.

const { invalidArgType } = require('internal/errors');
const { validateString } = require('internal/validate');
const {
  hasInvalidChar,
  headerKey,
  headersSent,
  invalidChar,
  lookupKey,
  validateHeaderName,
  validateHeaderValue,
} = require('internal/http/header_validation');
const { settings } = require('internal/http/settings');

/** null, or an object that holds `[name, value]` by the name in lower case. */
const kOutHeaders = Symbol('kOutHeaders');
/** null, or the Set of lower-case names whose lists are sent as one line. */
const kUniqueHeaders = Symbol('kUniqueHeaders');

/** The `uniqueHeaders` option, as kUniqueHeaders holds it. @param {unknown} names */
const parseUniqueHeaders = (names) =>
  Array.isArray(names) ? new Set(names.map((name) => name.toLowerCase())) : null;

/** @param {any} message @param {string} name @param {unknown} value */
function checkValue(message, name, value) {
  if (value !== undefined && !hasInvalidChar(value)) return;
  validateHeaderValue(name, value, message._isLenientHeaderValidation?.());
}

/** @param {any} message @returns {[string, any][]} */
const entriesOf = (message) => Object.values(message[kOutHeaders] ?? {});

/** @type {Record<string, any> & ThisType<any>} */
const headerMethods = {
  _isLenientHeaderValidation() {
    const options = this.req?.socket?.server ?? this;
    if (options.httpValidation) return options.httpValidation !== 'strict';
    return options.insecureHTTPParser ?? settings.insecureParser;
  },

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    const key = headerKey(name);
    checkValue(this, name, value);
    (this[kOutHeaders] ??= Object.create(null))[key] = [name, value];
    return this;
  },

  /** @param {any} headers a Headers or a Map */
  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    const isMapLike = typeof headers?.keys === 'function' && typeof headers.get === 'function';
    if (!isMapLike) throw invalidArgType('headers', ['Headers', 'Map'], headers);
    // A Headers gives each cookie as an entry of its own.
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    if (cookies.length > 0) this.setHeader('set-cookie', cookies.flat());
    return this;
  },

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    const key = headerKey(name);
    const entry = this[kOutHeaders]?.[key];
    if (!entry) return this.setHeader(name, value);
    checkValue(this, name, value);
    entry[1] = [entry[1], value].flat();
    return this;
  },

  /** @param {string} name */
  getHeader(name) {
    validateString(name, 'name');
    return this[kOutHeaders]?.[lookupKey(name)]?.[1];
  },

  getHeaderNames() {
    return Object.keys(this[kOutHeaders] ?? {});
  },

  getRawHeaderNames() {
    return entriesOf(this).map(([name]) => name);
  },

  getHeaders() {
    const headers = Object.create(null);
    for (const key in this[kOutHeaders]) headers[key] = this[kOutHeaders][key][1];
    return headers;
  },

  /** @param {string} name */
  hasHeader(name) {
    validateString(name, 'name');
    return this[kOutHeaders]?.[lookupKey(name)] !== undefined;
  },

  /** A header that would be added by default stays away too. @param {string} name */
  removeHeader(name) {
    validateString(name, 'name');
    if (this._header) throw headersSent('remove');
    const key = name.toLowerCase();
    if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    else if (key === 'date') this.sendDate = false;
    if (this[kOutHeaders]) delete this[kOutHeaders][key];
  },

  _renderHeaders() {
    if (this._header) throw headersSent('render');
    return Object.fromEntries(entriesOf(this));
  },

  /** @param {any} trailers an object, or a list of pairs */
  addTrailers(trailers) {
    const lenient = this._isLenientHeaderValidation();
    let text = '';
    for (const [name, given] of Array.isArray(trailers) ? trailers : Object.entries(trailers)) {
      validateHeaderName(name, 'Trailer name');
      let values = Array.isArray(given) ? given : [given];
      if (this[kUniqueHeaders]?.has(name.toLowerCase())) values = [values.join('; ')];
      for (const value of values) {
        if (hasInvalidChar(value, lenient)) throw invalidChar('trailer content', name);
        text += `${name}: ${value}\r\n`;
      }
    }
    this._trailer = text;
  },
};

module.exports = { checkValue, headerMethods, kOutHeaders, kUniqueHeaders, parseUniqueHeaders };
