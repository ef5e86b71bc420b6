'use strict';
// MIME types, as the WHATWG MIME Sniffing standard parses them.

const { codedError } = require('internal/errors');

const NOT_TOKEN = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const NOT_QUOTABLE = /[^\t -~\x80-\xff]/;
const PARAMETER = /;[\t\n\r ]*([^;=]*)(?:=(?:"((?:[^"\\]|\\.?)*)[^;]*|([^;]*)))?/gs;

/** @param {string} text */
const trimEnd = (text) => text.replace(/(?<![\t\n\r ])[\t\n\r ]+$/, '');
/** @param {string} text */
const lowerAscii = (text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
/** @param {string} text */
const isToken = (text) => text !== '' && !NOT_TOKEN.test(text);

/** @param {string} part @param {string} source @param {number} index */
function syntaxError(part, source, index) {
  const message = `The MIME syntax for a ${part} in "${source}" is invalid${index < 0 ? '' : ` at ${index}`}`;
  return codedError(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

/** @param {string} text @param {string} part @param {string} [source] */
function toToken(text, part, source = text) {
  if (!isToken(text)) throw syntaxError(part, source, text.search(NOT_TOKEN));
  return text.toLowerCase();
}

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} name */
  delete(name) {
    this.#values.delete(lowerAscii(`${name}`));
  }

  /** @param {string} name */
  get(name) {
    return this.#values.get(lowerAscii(`${name}`)) ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(lowerAscii(`${name}`));
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    const key = toToken(`${name}`, 'parameter name');
    const text = `${value}`;
    if (NOT_QUOTABLE.test(text))
      throw syntaxError('parameter value', text, text.search(NOT_QUOTABLE));
    this.#values.set(key, text);
  }

  *entries() {
    yield* this.#values;
  }

  *keys() {
    yield* this.#values.keys();
  }

  *values() {
    yield* this.#values.values();
  }

  toString() {
    const quoted = (/** @type {string} */ value) =>
      isToken(value) ? value : `"${value.replace(/["\\]/g, '\\$&')}"`;
    return Array.from(this.#values, ([name, value]) => `${name}=${quoted(value)}`).join(';');
  }

  toJSON() {
    return this.toString();
  }
}
Object.defineProperty(MIMEParams.prototype, Symbol.iterator, {
  value: MIMEParams.prototype.entries,
  writable: true,
  configurable: true,
});

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  /** @param {unknown} input */
  constructor(input) {
    const source = `${input}`;
    const parts = /^[\t\n\r ]*([^/]*)\/([^;]*)(.*)/s.exec(trimEnd(source));
    if (!parts) throw syntaxError('type', source, source.trim().search(NOT_TOKEN));
    this.#type = toToken(parts[1], 'type', source);
    this.#subtype = toToken(trimEnd(parts[2]), 'subtype', source);
    for (const [, name, quoted, bare = ''] of parts[3].matchAll(PARAMETER)) {
      const value = quoted?.replace(/\\(.)/gs, '$1') ?? trimEnd(bare);
      const isValid =
        isToken(name) && !NOT_QUOTABLE.test(value) && (quoted !== undefined || value !== '');
      if (isValid && !this.#params.has(name)) this.#params.set(name, value);
    }
  }

  /** Null where the constructor would find bad syntax. @param {unknown} input */
  static parse(input) {
    const source = `${input}`;
    try {
      return new MIMEType(source);
    } catch {
      return null;
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = toToken(`${value}`, 'type');
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = toToken(`${value}`, 'subtype');
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = this.#params.toString();
    return params ? `${this.essence};${params}` : this.essence;
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
