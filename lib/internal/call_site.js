'use strict';
// Turns the engine's frames, "name@file:line:column", into V8's call sites.

const { placeOf } = require('internal/source/scripts');

/** The engine's names for code outside any function. */
const TOP_LEVEL = ['global code', 'module code', 'eval code'];
const MODULE_BODY = 'Object.<anonymous>';
const MAX_KNOWN_FRAMES = 4096;

/** The engine does not tell a frame's receiver or function, so those questions have no answer. */
class CallSite {
  #name;
  #file;
  #line;
  #column;
  #text;

  /** @param {string} name @param {string} file @param {number} line @param {number} column */
  constructor(name, file, line, column) {
    this.#name = TOP_LEVEL.includes(name) ? '' : name;
    ({ file: this.#file, line: this.#line, column: this.#column } = placeOf(file, line, column));
    const place = `${this.#file}:${this.#line}:${this.#column}`;
    this.#text = this.#name === '' ? place : `${this.#name} (${place})`;
  }

  getFileName() {
    return this.#file;
  }

  getScriptNameOrSourceURL() {
    return this.#file;
  }

  getLineNumber() {
    return this.#line;
  }

  getColumnNumber() {
    return this.#column;
  }

  getFunctionName() {
    return this.#name === '' || this.#name === MODULE_BODY ? null : this.#name;
  }

  getTypeName() {
    return this.#name === MODULE_BODY ? 'Object' : null;
  }

  isToplevel() {
    return this.#name !== MODULE_BODY;
  }

  toString() {
    return this.#text;
  }
}

const FIXED_ANSWERS = {
  getEnclosingColumnNumber: null,
  getEnclosingLineNumber: null,
  getEvalOrigin: undefined,
  getFunction: undefined,
  getMethodName: null,
  getPromiseIndex: null,
  getThis: undefined,
  isAsync: false,
  isConstructor: false,
  isEval: false,
  isNative: false,
  isPromiseAll: false,
};

/** @param {Function} type @param {string} name @param {unknown} answer */
function defineAnswer(type, name, answer) {
  const method = { value: () => answer, writable: true, configurable: true };
  Object.defineProperty(type.prototype, name, method);
}
for (const [name, answer] of Object.entries(FIXED_ANSWERS)) defineAnswer(CallSite, name, answer);

/** A built-in function of the language, which has no place. */
class NativeCallSite extends CallSite {
  /** @param {string} name */
  constructor(name) {
    super(name, '', 0, 0);
  }

  toString() {
    return `${this.getFunctionName()} (<anonymous>)`;
  }
}
for (const name of ['getFileName', 'getScriptNameOrSourceURL', 'getLineNumber', 'getColumnNumber'])
  defineAnswer(NativeCallSite, name, null);

/** What makes errors, stands in for the engine or watches the program. Node has no such frames. */
const MACHINERY =
  /^node:internal\/(error_constructors|errors|system_errors|validate|lazy|builtins|promise_finally|realm_fixes|(trace|doctor|source|context)\/.*)$/;

/** @typedef {{ site: CallSite, owner: 'program' | 'module' | 'internal' | 'machinery' | 'native' }} Frame */

/** Null for what no stack shows, such as eval's code, which has no position.
 * @param {string} text @returns {Frame | null} */
function parseFrame(text) {
  const at = text.indexOf('@');
  const name = text.slice(0, at);
  if (at > 0 && text.endsWith('@[native code]'))
    return { site: new NativeCallSite(name), owner: 'native' };
  const columnAt = text.lastIndexOf(':');
  const lineAt = text.lastIndexOf(':', columnAt - 1);
  const file = text.slice(at + 1, lineAt);
  if (at < 0 || lineAt <= at + 1) return null;
  const line = Number(text.slice(lineAt + 1, columnAt));
  const site = new CallSite(name, file, line, Number(text.slice(columnAt + 1)));
  if (!file.startsWith('node:')) return { site, owner: 'program' };
  if (MACHINERY.test(file)) return { site, owner: 'machinery' };
  return { site, owner: /^node:(internal\/|npm:)/.test(file) ? 'internal' : 'module' };
}

/** A program makes its errors in few places. @type {Map<string, Frame | null>} */
const knownFrames = new Map();

/** @param {string} text */
function framesIn(text) {
  if (knownFrames.size > MAX_KNOWN_FRAMES) knownFrames.clear();
  const frames = [];
  for (const line of text.split('\n')) {
    let frame = knownFrames.get(line);
    if (frame === undefined) knownFrames.set(line, (frame = parseFrame(line)));
    if (frame !== null) frames.push(frame);
  }
  return frames;
}

/**
 * The frames that a stack shows. rondo's insides are deeper than Node's and would crowd the program
 * out, so of those it shows only where the program called them, or they the program.
 * @param {string} text
 * @param {number} limit
 */
function parseFrames(text, limit) {
  const frames = framesIn(text).filter(({ owner }, i, all) =>
    owner === 'native' ? all[i + 1]?.owner === 'program' : owner !== 'machinery',
  );
  if (!frames.some(({ owner }) => owner === 'program')) return [];
  /** @param {Frame} frame @param {number} i */
  const isShown = ({ owner }, i) =>
    owner !== 'internal' ||
    frames[i - 1]?.owner === 'program' ||
    frames[i + 1]?.owner === 'program';
  return frames
    .filter(isShown)
    .slice(0, limit)
    .map(({ site }) => site);
}

/** @param {CallSite} site */
const isProgramSite = (site) =>
  !(site instanceof NativeCallSite || site.getFileName().startsWith('node:'));

/** For when a name comes to stand for another script. */
const forgetFrames = () => knownFrames.clear();

module.exports = { CallSite, forgetFrames, isProgramSite, parseFrames };
