'use strict';
// Turns the engine's frames, "name@file:line:column", into V8's call sites.

const { scripts } = require('internal/modules/compile');

/** The engine's names for code outside any function. */
const TOP_LEVEL = ['global code', 'module code', 'eval code'];
const MODULE_BODY = 'Object.<anonymous>';
/** How far back from a bracket the start of its call is looked for. */
const MAX_CALLEE_LENGTH = 200;

/** A line of a script that has been loaded, counted from 1. @param {string} file @param {number} line */
function sourceLine(file, line) {
  const script = scripts.get(file);
  if (script === undefined) return undefined;
  script.lines ??= script.text.slice(script.start, script.end).split(/\r\n|[\n\r\u2028\u2029]/);
  return script.lines[line - 1];
}

/**
 * The engine places a call at its bracket, and V8 at `new` or the name before the bracket.
 * @param {string | undefined} text
 * @param {number} column
 */
function startOfCall(text, column) {
  if (text?.[column - 1] !== '(') return column;
  const before = text.slice(Math.max(0, column - 1 - MAX_CALLEE_LENGTH), column - 1);
  const callee = /\bnew\s+[\w$.\x80-\uffff]+\s*$|(?<![\w$])[\w$#\x80-\uffff]+\s*$/.exec(before);
  return column - (callee?.[0].length ?? 0);
}

/** The engine does not tell a frame's receiver or function, so those questions have no answer. */
class CallSite {
  #name;
  #file;
  #line;
  #column;

  /** @param {string} name @param {string} file @param {number} line @param {number} column */
  constructor(name, file, line, column) {
    this.#name = TOP_LEVEL.includes(name) ? '' : name;
    this.#file = file;
    this.#line = line;
    this.#column = line === 1 ? Math.max(1, column - (scripts.get(file)?.start ?? 0)) : column;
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
    return startOfCall(sourceLine(this.#file, this.#line), this.#column);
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
    const place = `${this.#file}:${this.#line}:${this.getColumnNumber()}`;
    return this.#name === '' ? place : `${this.#name} (${place})`;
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

/**
 * The program's own frames: not those of lib/, of natives or of eval, which have no position.
 * @param {string} text
 * @param {number} limit
 */
function parseFrames(text, limit) {
  const sites = [];
  for (const frame of text.split('\n')) {
    if (sites.length >= limit) break;
    const at = frame.indexOf('@');
    if (at < 0 || frame.startsWith('node:', at + 1)) continue;
    const columnAt = frame.lastIndexOf(':');
    const lineAt = frame.lastIndexOf(':', columnAt - 1);
    if (lineAt <= at + 1) continue;
    const line = Number(frame.slice(lineAt + 1, columnAt));
    const column = Number(frame.slice(columnAt + 1));
    sites.push(new CallSite(frame.slice(0, at), frame.slice(at + 1, lineAt), line, column));
  }
  return sites;
}

module.exports = { CallSite, parseFrames, sourceLine };
