'use strict';
// Turns the engine's frames, "name@file:line:column", into V8's call sites.

const { placeOf, sourceLine } = require('internal/source/positions');
const { scriptOf, sourceUrlOf } = require('internal/source/scripts');

/** The engine's names for code outside any function. */
const TOP_LEVEL = ['global code', 'module code', 'eval code'];
const MODULE_BODY = 'Object.<anonymous>';
const MAX_KNOWN_FRAMES = 4096;

/** The engine does not tell a frame's receiver or function, so those questions have no answer. */
class CallSite {
  #name;
  #place;
  #text;
  #isNew;

  /** @param {string} name @param {string} file @param {number} line @param {number} column */
  constructor(name, file, line, column, isNew = false) {
    this.#isNew = isNew;
    this.#name = TOP_LEVEL.includes(name) ? '' : name;
    this.#place = placeOf(file, line, column);
    const place = `${this.getScriptNameOrSourceURL()}:${this.#place.line}:${this.#place.column}`;
    this.#text = this.#name === '' ? place : `${isNew ? 'new ' : ''}${this.#name} (${place})`;
  }

  /** Nothing for a call site of the program's own making. @param {unknown} site */
  static placeOf(site) {
    return typeof site === 'object' && site !== null && #place in site ? site.#place : undefined;
  }

  getFileName() {
    return this.#place.file;
  }

  getScriptNameOrSourceURL() {
    const { file, script } = this.#place;
    return (script && sourceUrlOf(script)) ?? file;
  }

  getLineNumber() {
    return this.#place.line;
  }

  getColumnNumber() {
    return this.#place.column;
  }

  getFunctionName() {
    return this.#name === '' || this.#name === MODULE_BODY ? null : this.#name;
  }

  getTypeName() {
    return this.#name === MODULE_BODY ? 'Object' : null;
  }

  isConstructor() {
    return this.#isNew;
  }

  isToplevel() {
    return this.#name !== MODULE_BODY && !this.#isNew;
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
  constructor(name, isNew = false) {
    super(name, '', 0, 0, isNew);
  }

  toString() {
    return `${this.isConstructor() ? 'new ' : ''}${this.getFunctionName()} (<anonymous>)`;
  }
}
for (const name of ['getFileName', 'getScriptNameOrSourceURL', 'getLineNumber', 'getColumnNumber'])
  defineAnswer(NativeCallSite, name, null);

/** What makes errors, stands in for the engine or watches the program. Node has no such frames. */
const MACHINERY =
  /^node:internal\/(error_constructors|errors|system_errors|validate|lazy|builtins|promise_finally|realm_fixes|(record|runners|trace|doctor|source|context)\/.*)$/;

/** These hand their work to a native, whose frame stands for both. */
const PASSES_ON =
  /^(parse|stringify|sort|toSorted|comparing|localeCompare|formatting)@node:internal\/realm_fixes:/;

/** V8 has no frame for these, which only call another function. Programs count frames to find a caller. */
const FORWARDS = /^(call|apply|construct)@\[native code]$/;

/**
 * @typedef {object} Frame
 * @property {CallSite} site
 * @property {'program' | 'module' | 'internal' | 'machinery' | 'native'} owner
 * @property {[file: string, line: number, column: number]} [position] the engine's, in the program
 * @property {boolean} [mayWrap]
 * @property {string} [makes] the name after `new`, or "super", if it stands at such a call
 * @property {Frame} [asNew] the same, when called by `new`
 */

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const CALL = /^\s*(?:\?\.)?[(`]/;
/** How much edited text may stand between a callee and its bracket. */
const CALL_REACH = 200;
const NEW_CALL = /(?:new\s+(?:[\w$]+\.)*([\w$]+)|(super))\s*\(/y;

/**
 * Until its first await, an async function has two frames: its body, and a wrapper that started it.
 * The wrapper stands on the function's first line, at no call.
 * @param {string} file @param {number} line @param {number} column
 */
function mayWrap(file, line, column) {
  const script = scriptOf(file);
  if (script?.text === undefined) return false;
  const index = line - 1 - Math.max(0, script.lineOffset ?? 0);
  const text = (script.textLines ??= script.text.split(LINE_BREAK))[index] ?? '';
  const at = column - 1 - (index === 0 ? (script.start ?? 0) : 0);
  if (!/async(?!\$)/.test(text)) return false;
  const rest = text.slice(at, at + CALL_REACH);
  return (
    !CALL.test(rest) && !(rest.startsWith('\v') && CALL.test(binding('source').asWritten(rest)))
  );
}

/** @param {string} name @param {[string, number, number]} position @returns {Frame} */
function programFrame(name, position) {
  const site = new CallSite(name, ...position);
  NEW_CALL.lastIndex = site.getColumnNumber() - 1;
  const call = NEW_CALL.exec(
    sourceLine(site.getFileName(), site.getLineNumber(), scriptOf(position[0])) ?? '',
  );
  const makes = call?.[1] ?? call?.[2];
  return { site, owner: 'program', position, mayWrap: mayWrap(...position), makes };
}

/** @param {Frame} frame @param {string} name @returns {Frame} */
function renamed(frame, name, isNew = false) {
  const { position } = frame;
  const site = position ? new CallSite(name, ...position, isNew) : new NativeCallSite(name, isNew);
  return { ...frame, site };
}

/** @param {Frame} frame @param {Frame} callee */
function isWrapperOf(frame, callee) {
  if (!frame.mayWrap || !frame.position || !callee.position) return false;
  const [[file, line], [bodyFile, bodyLine]] = [frame.position, callee.position];
  const name = callee.site.getFunctionName();
  const isNamesake = name === null || name === frame.site.getFunctionName();
  return file === bodyFile && line <= bodyLine && isNamesake;
}

/** Adds what a frame tells of the one that it called. @param {Frame[]} frames @param {Frame} frame */
function addCaller(frames, frame) {
  const callee = frames.at(-1);
  const name = callee?.site.getFunctionName();
  if (callee && isWrapperOf(frame, callee)) {
    const own = frame.site.getFunctionName();
    // The body of an arrow has no name.
    if (own !== null && name === null) frames[frames.length - 1] = renamed(callee, own);
    return;
  }
  const isKnown = callee?.owner === 'program' || callee?.owner === 'native';
  if (callee && isKnown && name && (frame.makes === name || frame.makes === 'super'))
    frames[frames.length - 1] = callee.asNew ??= renamed(callee, name, true);
  frames.push(frame);
}

/** Null for what no stack shows, such as eval's code, which has no position.
 * @param {string} text @returns {Frame | null} */
function parseFrame(text) {
  const at = text.indexOf('@');
  const name = text.slice(0, at);
  if (FORWARDS.test(text)) return null;
  if (at > 0 && text.endsWith('@[native code]'))
    return { site: new NativeCallSite(name), owner: 'native' };
  const columnAt = text.lastIndexOf(':');
  const lineAt = text.lastIndexOf(':', columnAt - 1);
  const file = text.slice(at + 1, lineAt);
  if (at < 0 || lineAt <= at + 1 || PASSES_ON.test(text)) return null;
  const line = Number(text.slice(lineAt + 1, columnAt));
  const column = Number(text.slice(columnAt + 1));
  if (!file.startsWith('node:')) return programFrame(name, [file, line, column]);
  const site = new CallSite(name, file, line, column);
  if (MACHINERY.test(file)) return { site, owner: 'machinery' };
  return { site, owner: /^node:(internal\/|npm:)/.test(file) ? 'internal' : 'module' };
}

/** A program makes its errors in few places. @type {Map<string, Frame | null>} */
const knownFrames = new Map();

/** @param {string} text */
function framesIn(text) {
  if (knownFrames.size > MAX_KNOWN_FRAMES) knownFrames.clear();
  /** @type {Frame[]} */
  const frames = [];
  for (const line of text.split('\n')) {
    let frame = knownFrames.get(line);
    if (frame === undefined) knownFrames.set(line, (frame = parseFrame(line)));
    if (frame !== null) addCaller(frames, frame);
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

module.exports = { CallSite, isProgramSite, parseFrames, placeOfSite: CallSite.placeOf };
