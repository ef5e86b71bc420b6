'use strict';
// Stacks in V8's form.

const { isProgramSite, parseFrames, placeOfSite } = require('internal/call_site');
const {
  FRAMES,
  PublicError,
  captureRaw,
  errorClassFor,
  traceOf,
} = require('internal/error_constructors');
const { mapSupport } = require('internal/source/scripts');

/** @typedef {import('internal/error_constructors').Trace} Trace */
/** @typedef {import('internal/call_site').CallSite} CallSite */

const errorToString = PublicError.prototype.toString;

/** Every line is one of the engine's frames. */
const ENGINE_FRAME = /^(?:[^@]*@(?:.*:\d+:\d+|\[\w+ code\])?|\[\w+ code\]|\w+ code)$/;

/** @param {object} error @param {CallSite[]} sites */
function formatStack(error, sites) {
  let text;
  try {
    text = errorToString.call(error);
  } catch {
    text = '<error>';
  }
  const maps = mapSupport.current.enabled ? require('internal/source/map_support') : undefined;
  for (const [i, site] of sites.entries()) {
    const mapped = maps?.mappedFrame(`${site}`, placeOfSite(site), placeOfSite(sites[i + 1]));
    text += `\n    at ${mapped ?? site}`;
  }
  return text;
}

/** @param {Trace} trace */
function sitesOf(trace) {
  if (trace.sites !== undefined) return trace.sites;
  const constructors = [];
  for (let type = trace.subclass; typeof type === 'function'; type = Object.getPrototypeOf(type)) {
    if (type.name) constructors.push(type.name);
  }
  const sites = parseFrames(trace.raw?.[FRAMES] ?? '', trace.limit + constructors.length);
  // The base class's constructor is the innermost. One that is implicit has no frame.
  for (const name of constructors.reverse()) {
    if (sites[0]?.getFunctionName() === name) sites.shift();
  }
  return (trace.sites = sites.slice(0, trace.limit));
}

/** The sites outlive the text, for the report of an uncaught error. @param {Trace} trace @param {unknown} stack */
function replaceStack(trace, stack) {
  sitesOf(trace);
  trace.raw = undefined;
  trace.stack = stack;
}

let isPreparing = false;

/** @param {any} error @param {CallSite[]} sites */
function prepare(error, sites) {
  // A context with no hook of its own has the main realm's.
  const own = errorClassFor(error);
  const owner = typeof Reflect.get(own, 'prepareStackTrace') === 'function' ? own : PublicError;
  const custom = Reflect.get(owner, 'prepareStackTrace');
  if (typeof custom !== 'function' || isPreparing) return formatStack(error, sites);
  isPreparing = true;
  try {
    return custom.call(owner, error, [...sites]);
  } finally {
    isPreparing = false;
  }
}

/** The value of `stack` for an object that has a trace. @param {object} holder */
function settleStack(holder) {
  const trace = /** @type {Trace} */ (traceOf(holder));
  if (trace.raw !== undefined) replaceStack(trace, prepare(holder, sitesOf(trace)));
  return trace.stack;
}

/**
 * Keeps the innermost frames of a stack. False for one that is not made from its frames alone.
 * @param {Error} error @param {(frames: string[]) => number} count says how many
 */
function cutFrames(error, count) {
  const { stack } = error;
  const trace = traceOf(error);
  if (trace === undefined || stack !== prepare(error, sitesOf(trace))) return false;
  const sites = sitesOf(trace);
  replaceStack(trace, prepare(error, sites.slice(0, count(sites.map(String)))));
  return true;
}

/** @param {object} error @param {unknown} stack @returns {stack is string} */
const isEngineStack = (error, stack) =>
  typeof stack === 'string' &&
  traceOf(error) === undefined &&
  stack.split('\n').every((line) => ENGINE_FRAME.test(line));

/** `error.stack`, in V8's form even on an engine whose frames cannot be moved.
 * @param {any} error @returns {any} */
function stackOf(error) {
  const stack = error?.stack;
  if (Object(error) !== error || !isEngineStack(error, stack)) return stack;
  return formatStack(error, parseFrames(stack, PublicError.stackTraceLimit));
}

/** Where in the program an error was made, if that is known. @param {any} error */
function originOf(error) {
  // Reading it gives a trace to an error that the engine threw.
  const stack = traceOf(error) === undefined ? error.stack : undefined;
  const trace = traceOf(error);
  if (trace !== undefined) return sitesOf(trace).find(isProgramSite);
  return isEngineStack(error, stack) ? parseFrames(stack, Infinity).find(isProgramSite) : undefined;
}

/** The program's frames, innermost first. @param {number} [limit] */
const captureCallSites = (limit = 10) =>
  parseFrames(captureRaw(limit)[FRAMES] ?? '', Infinity)
    .filter(isProgramSite)
    .slice(0, limit);

module.exports = {
  captureCallSites,
  cutFrames,
  formatStack,
  originOf,
  replaceStack,
  settleStack,
  stackOf,
};
