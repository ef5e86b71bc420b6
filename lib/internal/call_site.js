'use strict';
// Turns the engine's frames, "name@file:line:column", into V8's call sites.

const { scripts } = require('internal/modules/compile');

/** The engine's names for code outside any function. */
const TOP_LEVEL = ['global code', 'module code', 'eval code'];
const MODULE_BODY = 'Object.<anonymous>';
const MAX_KNOWN_FRAMES = 4096;

/** A line of a script that has been loaded, counted from 1. @param {string} file @param {number} line */
function sourceLine(file, line) {
  const script = scripts.get(file);
  if (script === undefined) return undefined;
  script.lines ??= script.source.split(/\r\n|[\n\r\u2028\u2029]/);
  return script.lines[line - 1 - (script.lineOffset ?? 0)];
}

/** Undoes the wrapper and any rewriting. @param {string} file @param {number} line @param {number} column */
function sourceColumn(file, line, column) {
  const { start = 0, shifts = [] } = scripts.get(file) ?? {};
  const index = column - 1 - (line === 1 ? start : 0);
  let growth = 0;
  for (let i = 0; i < shifts.length && shifts[i] <= line; i += 3) {
    if (shifts[i] < line) continue;
    // A place within inserted text stands for the place of the insertion.
    if (index < shifts[i + 1]) return 1 + Math.max(0, Math.min(index - growth, shifts[i + 2]));
    growth = shifts[i + 1] - shifts[i + 2];
  }
  return 1 + Math.max(0, index - growth);
}

/** @param {string} text @param {number} index @param {RegExp} skipped fits one character */
function skipBack(text, index, skipped) {
  let start = index;
  while (start > 0 && skipped.test(text[start - 1])) start--;
  return start;
}

/**
 * The engine places a call at its bracket, and V8 at `new` or the name before the bracket.
 * @param {string | undefined} text
 * @param {number} column
 */
function startOfCall(text, column) {
  if (text?.[column - 1] !== '(') return column;
  const nameEnd = skipBack(text, column - 1, /\s/);
  const nameStart = skipBack(text, nameEnd, /[\w$#\x80-\uffff]/);
  if (nameStart === nameEnd) return column;
  const wordEnd = skipBack(text, skipBack(text, nameStart, /[\w$.]/), /\s/);
  const wordStart = skipBack(text, wordEnd, /[\w$.]/);
  return 1 + (text.slice(wordStart, wordEnd) === 'new' ? wordStart : nameStart);
}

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
    this.#file = file;
    const { lineOffset = 0, columnOffset = 0 } = scripts.get(file) ?? {};
    // The engine has added the line offset, unless it is negative.
    this.#line = line + Math.min(0, lineOffset);
    const ownLine = this.#line - lineOffset;
    this.#column = startOfCall(sourceLine(file, this.#line), sourceColumn(file, ownLine, column));
    if (ownLine === 1) this.#column += columnOffset;
    const place = `${file}:${this.#line}:${this.#column}`;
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
for (const [name, answer] of Object.entries(FIXED_ANSWERS)) {
  const method = { value: () => answer, writable: true, configurable: true };
  Object.defineProperty(CallSite.prototype, name, method);
}

/** Null for a frame of lib/, and for natives and eval, which have no position. @param {string} frame */
function parseFrame(frame) {
  const at = frame.indexOf('@');
  const columnAt = frame.lastIndexOf(':');
  const lineAt = frame.lastIndexOf(':', columnAt - 1);
  if (at < 0 || lineAt <= at + 1 || frame.startsWith('node:', at + 1)) return null;
  const line = Number(frame.slice(lineAt + 1, columnAt));
  const column = Number(frame.slice(columnAt + 1));
  return new CallSite(frame.slice(0, at), frame.slice(at + 1, lineAt), line, column);
}

/** A program makes its errors in few places. @type {Map<string, CallSite | null>} */
const knownFrames = new Map();

/** The program's own frames. @param {string} text @param {number} limit */
function parseFrames(text, limit) {
  if (knownFrames.size > MAX_KNOWN_FRAMES) knownFrames.clear();
  const sites = [];
  for (const frame of text.split('\n')) {
    if (sites.length >= limit) break;
    let site = knownFrames.get(frame);
    if (site === undefined) knownFrames.set(frame, (site = parseFrame(frame)));
    if (site !== null) sites.push(site);
  }
  return sites;
}

/** For when a name comes to stand for another script. */
const forgetFrames = () => knownFrames.clear();

module.exports = { CallSite, forgetFrames, parseFrames, sourceLine };
