'use strict';
// V8's messages for JSON, which tell where the fault is. Each is worked out after the engine has
// failed, so good input pays nothing.

const { traceOf } = require('internal/error_constructors');
const { proxyTarget } = binding('introspect');

const { getOwnPropertyDescriptor, getPrototypeOf } = Reflect;

/** How much of the text is quoted on each side of a fault. */
const CONTEXT = 10;
/** What other values become when they are taken for text. */
const MISTAKEN = ['undefined', 'NaN', 'Infinity', '[object Object]'];
const CIRCULAR = 'Converting circular structure to JSON';

const BLANKS = /[ \t\r\n]*/y;
const DIGITS = /\d*/y;
const HEX_DIGITS = /[\da-f]{0,4}/iy;
const PLAIN_TEXT = /[ !#-[\]-\uffff]*/y;

/** Each method that reads gives a message, or nothing if the text is good so far. */
class Checker {
  #text;
  #at = 0;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  get #next() {
    return this.#text.charAt(this.#at);
  }

  /** Returns how much it passed. @param {RegExp} pattern */
  #skip(pattern) {
    const start = (pattern.lastIndex = this.#at);
    pattern.test(this.#text);
    this.#at = pattern.lastIndex;
    return this.#at - start;
  }

  /** @param {string} choices */
  #take(choices) {
    const fits = this.#next !== '' && choices.includes(this.#next);
    if (fits) this.#at++;
    return fits;
  }

  /** @param {string} sign */
  #takeSign(sign) {
    this.#skip(BLANKS);
    return this.#take(sign);
  }

  /** @param {string} what */
  #fault(what, relation = 'in') {
    const lines = this.#text.slice(0, this.#at).split(/\r\n?|\n/);
    const place = `line ${lines.length} column ${lines[lines.length - 1].length + 1}`;
    return `${what} ${relation} JSON at position ${this.#at} (${place})`;
  }

  #unexpected() {
    const [text, at, next] = [this.#text, this.#at, this.#next];
    if (next === '') return 'Unexpected end of JSON input';
    if (next === '"') return this.#fault('Unexpected string');
    if (/[-\d]/.test(next)) return this.#fault('Unexpected number');
    if (MISTAKEN.includes(text)) return `"${text}" is not valid JSON`;
    let quote = `"${text}"`;
    if (text.length > 2 * CONTEXT) {
      const piece = text.slice(Math.max(0, at - CONTEXT), at + CONTEXT);
      quote = `${at < CONTEXT ? '' : '...'}"${piece}"${at + CONTEXT < text.length ? '...' : ''}`;
    }
    return `Unexpected token '${next}', ${quote} is not valid JSON`;
  }

  /** After its opening quote. */
  #string() {
    for (this.#skip(PLAIN_TEXT); !this.#take('"'); this.#skip(PLAIN_TEXT)) {
      if (this.#next === '') return this.#fault('Unterminated string');
      if (!this.#take('\\')) return this.#fault('Bad control character in string literal');
      if (this.#take('u')) {
        if (this.#skip(HEX_DIGITS) < 4) return this.#fault('Bad Unicode escape');
      } else if (!this.#take('"\\/bfnrt')) {
        const isLatin1 = this.#text.charCodeAt(this.#at) <= 0xff;
        return isLatin1 ? this.#fault('Bad escaped character') : this.#unexpected();
      }
    }
    return undefined;
  }

  #number() {
    this.#take('-');
    if (this.#take('0')) {
      if (/\d/.test(this.#next)) return this.#unexpected();
    } else if (this.#skip(DIGITS) === 0) return this.#fault('No number after minus sign');
    if (this.#take('.') && this.#skip(DIGITS) === 0)
      return this.#fault('Unterminated fractional number');
    if (!this.#take('eE')) return undefined;
    this.#take('+-');
    return this.#skip(DIGITS) === 0 ? this.#fault('Exponent part is missing a number') : undefined;
  }

  #scalar() {
    if (this.#take('"')) return this.#string();
    if (/[-\d]/.test(this.#next)) return this.#number();
    const word = ['true', 'false', 'null'].find((name) => name[0] === this.#next);
    return word?.split('').every((letter) => this.#take(letter)) ? undefined : this.#unexpected();
  }

  /** @param {string} expected */
  #key(expected) {
    if (!this.#takeSign('"')) return this.#fault(`Expected ${expected}`);
    const fault = this.#string();
    return fault || this.#takeSign(':') ? fault : this.#fault("Expected ':' after property name");
  }

  /** Reads up to the end of the first value that holds no other. @param {string[]} closers */
  #descend(closers) {
    for (;;) {
      const closer = this.#takeSign('[') ? ']' : this.#take('{') && '}';
      if (!closer) return this.#scalar();
      if (this.#takeSign(closer)) return undefined;
      closers.push(closer);
      const fault = closer === '}' && this.#key("property name or '}'");
      if (fault) return fault;
    }
  }

  /** With no recursion, as the engine takes any depth. */
  firstFault() {
    /** @type {string[]} */
    const closers = [];
    for (;;) {
      let fault = this.#descend(closers);
      if (fault) return fault;
      while (closers.length > 0 && this.#takeSign(closers[closers.length - 1])) closers.pop();
      if (closers.length === 0) break;
      const closer = closers[closers.length - 1];
      const member = closer === ']' ? 'array element' : 'property value';
      if (!this.#take(',')) return this.#fault(`Expected ',' or '${closer}' after ${member}`);
      if (closer === '}' && (fault = this.#key('double-quoted property name'))) return fault;
    }
    this.#skip(BLANKS);
    if (this.#next === '') return undefined;
    return this.#fault('Unexpected non-whitespace character', 'after');
  }
}

/** With no getter or trap of the program's run. @param {any} object @param {string} key */
function dataOf(object, key) {
  for (let owner = object; Object(owner) === owner; owner = getPrototypeOf(owner)) {
    if (proxyTarget(owner) !== undefined) break;
    const property = getOwnPropertyDescriptor(owner, key);
    if (property) return property.value;
  }
  return undefined;
}

/** @typedef {{ object: object, key: string }} Step to an object, by a key of the one before */

/**
 * The steps of the first circle, from its start round to its start.
 * @param {any} object @param {string} key @param {Step[]} path @param {Set<object>} seen
 * @returns {Step[] | undefined}
 */
function findCircle(object, key, path, seen) {
  if (typeof object !== 'object' || object === null) return undefined;
  if (seen.has(object)) {
    const start = path.findIndex((step) => step.object === object);
    return start < 0 ? undefined : [...path.slice(start), { object, key }];
  }
  if (proxyTarget(object) !== undefined || dataOf(object, 'toJSON')) return undefined;
  seen.add(object);
  path.push({ object, key });
  const isList = Array.isArray(object);
  for (const name of Object.keys(object)) {
    if (isList && !/^\d+$/.test(name)) break;
    const label = isList ? `index ${name}` : name ? `property '${name}'` : '<anonymous>';
    const circle = findCircle(dataOf(object, name), label, path, seen);
    if (circle) return circle;
  }
  path.pop();
  return undefined;
}

/** @param {Step[]} circle */
function describeCircle([start, ...steps]) {
  /** @param {Step} step */
  function kindOf({ object }) {
    const name = dataOf(dataOf(object, 'constructor'), 'name');
    return `object with constructor '${typeof name === 'string' && name ? name : 'Object'}'`;
  }
  const closing = steps.pop()?.key;
  const lines = steps.map((step) => `|     ${step.key} -> ${kindOf(step)}`);
  if (lines.length > 3) lines.splice(2, lines.length - 3, '|     ...');
  const all = [`--> starting at ${kindOf(start)}`, ...lines, `--- ${closing} closes the circle`];
  return [CIRCULAR, ...all].join('\n    ');
}

/** A reviver or toJSON can throw too. @param {any} error @returns {string | undefined} */
const engineMessageOf = (error) =>
  Error.isError(error) && !traceOf(error) ? String(dataOf(error, 'message')) : undefined;

/** @param {any} error @param {string} text */
function explainParse(error, text) {
  if (!engineMessageOf(error)?.startsWith('JSON Parse error')) return;
  error.message = new Checker(text).firstFault() ?? error.message;
}

/** @param {any} error @param {unknown} value */
function explainStringify(error, value) {
  const circle = engineMessageOf(error) === CIRCULAR && findCircle(value, '', [], new Set());
  if (circle) error.message = describeCircle(circle);
}

module.exports = { explainParse, explainStringify };
