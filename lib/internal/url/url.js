'use strict';
// Our own class over the parser of internal/url/record.

const records = require('internal/url/record');
const {
  defineInterface,
  inspectAs,
  kInspect,
  requireArguments,
} = require('internal/web/interface');

/** @typedef {import('internal/url/record').UrlRecord} UrlRecord */

const { machine, parsePart } = records;
const errors = () => require('internal/errors');
const searchParams = () => require('internal/url/search_params');

/** @param {string} input @param {string} [base] */
function invalidUrl(input, base) {
  const error = Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input });
  return base === undefined ? error : Object.assign(error, { base });
}

/** @param {unknown} value */
const toText = (value) => `${value}`.toWellFormed();
/** @param {unknown} value */
const toOptionalText = (value) => (value === undefined ? undefined : `${value}`);

/** @param {string} input @param {string} [base] */
function parseOrThrow(input, base) {
  const record = records.parse(input, base);
  if (record === null) throw invalidUrl(input, base);
  return record;
}

const SHOWN =
  'href origin protocol username password host hostname port pathname search searchParams hash';

/** Passed as the URL, it says that the base is a record to adopt. */
const kParsed = Symbol('kParsed');

class URL {
  /** @type {UrlRecord} */
  #record;
  /** @type {any} */
  #params;
  /** Set while #params is newer than the record, so that many changes cost one serialization. */
  #isQueryStale = false;
  /** Kept, as clients look up their connections by it. @type {string | undefined} */
  #origin;

  /** @param {unknown} url @param {any} [base] */
  constructor(url, base = undefined) {
    if (arguments.length === 0) requireArguments(0, 'url');
    this.#record = url === kParsed ? base : parseOrThrow(`${url}`, toOptionalText(base));
  }

  /** @param {unknown} url @param {unknown} [base] */
  static parse(url, base = undefined) {
    requireArguments(arguments.length, 'url');
    const record = records.parse(`${url}`, toOptionalText(base));
    return record && new URL(kParsed, record);
  }

  /** @param {unknown} url @param {unknown} [base] */
  static canParse(url, base = undefined) {
    requireArguments(arguments.length, 'url');
    return records.parse(`${url}`, toOptionalText(base)) !== null;
  }

  /** @param {any} obj */
  static createObjectURL(obj) {
    const { Blob, objectUrls } = require('internal/buffer/blob');
    if (!(obj instanceof Blob)) throw errors().invalidArgType('obj', 'Blob', obj);
    // The name is seen only within this thread, so it has to be unique but need not be secret.
    const digit = () => Math.floor(Math.random() * 16).toString(16);
    const url = `blob:nodedata:${'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, digit)}`;
    objectUrls.set(url, obj);
    return url;
  }

  /** @param {unknown} url */
  static revokeObjectURL(url) {
    requireArguments(arguments.length, 'url');
    require('internal/buffer/blob').objectUrls.delete(`${url}`);
  }

  #current() {
    if (this.#isQueryStale) this.#record.query = searchParams().serialize(this.#params) || null;
    this.#isQueryStale = false;
    return this.#record;
  }

  #adoptQuery() {
    this.#isQueryStale = false;
    if (this.#params) searchParams().reset(this.#params, this.#record.query ?? '');
  }

  /** @param {string} state of the parser @param {string} text */
  #setPartOfOrigin(state, text) {
    parsePart(this.#record, state, text);
    this.#origin = undefined;
  }

  #takesAuthority() {
    return !machine().cannotHaveAUsernamePasswordPort(this.#record);
  }

  #isOpaque() {
    return typeof this.#record.path === 'string';
  }

  toString() {
    return records.hrefOf(this.#current());
  }

  get href() {
    return records.hrefOf(this.#current());
  }

  set href(value) {
    this.#record = parseOrThrow(`${value}`);
    this.#origin = undefined;
    this.#adoptQuery();
  }

  get origin() {
    return (this.#origin ??= records.originOf(this.#record));
  }

  get protocol() {
    return records.protocolOf(this.#record);
  }

  set protocol(value) {
    this.#setPartOfOrigin('scheme start', `${toText(value)}:`);
  }

  get username() {
    return this.#record.username;
  }

  set username(value) {
    const text = toText(value);
    if (this.#takesAuthority()) machine().setTheUsername(this.#record, text);
  }

  get password() {
    return this.#record.password;
  }

  set password(value) {
    const text = toText(value);
    if (this.#takesAuthority()) machine().setThePassword(this.#record, text);
  }

  get host() {
    return records.hostOf(this.#record);
  }

  set host(value) {
    const text = toText(value);
    if (!this.#isOpaque()) this.#setPartOfOrigin('host', text);
  }

  get hostname() {
    return records.hostnameOf(this.#record);
  }

  set hostname(value) {
    const text = toText(value);
    if (!this.#isOpaque()) this.#setPartOfOrigin('hostname', text);
  }

  get port() {
    return `${this.#record.port ?? ''}`;
  }

  set port(value) {
    const text = toText(value);
    if (!this.#takesAuthority()) return;
    if (text === '') this.#record.port = null;
    else parsePart(this.#record, 'port', text);
    this.#origin = undefined;
  }

  get pathname() {
    return records.pathnameOf(this.#record);
  }

  set pathname(value) {
    const text = toText(value);
    if (this.#isOpaque()) return;
    this.#record.path = [];
    // A blob: URL has its origin in its path.
    this.#setPartOfOrigin('path start', text);
  }

  get search() {
    const { query } = this.#current();
    return query ? `?${query}` : '';
  }

  set search(value) {
    const text = toText(value);
    this.#record.query = text === '' ? null : '';
    if (text !== '') parsePart(this.#record, 'query', text.replace(/^\?/, ''));
    this.#adoptQuery();
  }

  get searchParams() {
    return (this.#params ??= searchParams().linked(this.#record.query ?? '', () => {
      this.#isQueryStale = true;
    }));
  }

  get hash() {
    const { fragment } = this.#record;
    return fragment ? `#${fragment}` : '';
  }

  set hash(value) {
    const text = toText(value);
    this.#record.fragment = text === '' ? null : '';
    if (text !== '') parsePart(this.#record, 'fragment', text.replace(/^#/, ''));
  }

  toJSON() {
    return records.hrefOf(this.#current());
  }

  /** @param {number | null} depth @param {object} options */
  [kInspect](depth, options) {
    if (depth !== null && depth < 0) return this;
    const fields = SHOWN.split(' ').map((name) => [name, Reflect.get(this, name)]);
    return inspectAs(this, Object.fromEntries(fields), depth, options);
  }
}

defineInterface(URL);
for (const name of ['parse', 'canParse', 'createObjectURL', 'revokeObjectURL']) {
  Object.defineProperty(URL, name, { enumerable: true });
}

module.exports = { URL, invalidUrl };
