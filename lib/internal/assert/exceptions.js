'use strict';
// The assertions on what is thrown or rejected.

const { AssertionError } = require('internal/assert/assertion_error');
const { ambiguous, isError, optionsOf } = require('internal/assert/failure');

const errors = () => require('internal/errors');
/** @param {unknown} value @returns {value is RegExp} */
const isRegExp = (value) => require('util/types').isRegExp(value);
/** @param {unknown} value @param {object} [options] @returns {string} */
const inspect = (value, options) => require('util').inspect(value, options);

const NOTHING = Symbol('nothing thrown');
const EXPECTATION_TYPES = ['Object', 'Error', 'Function', 'RegExp'];

/** @typedef {{ receiver: unknown, entry: Function, noun: 'exception' | 'rejection', site?: Error }} Call */

/** @param {Call} call @param {unknown} actual @param {unknown} expected @param {unknown} message */
function exceptionFailure({ receiver, entry, site }, actual, expected, message) {
  const diff = optionsOf(receiver)?.diff;
  const operator = entry.name;
  const error = new AssertionError({
    actual,
    expected,
    message,
    operator,
    stackStartFn: entry,
    diff,
  });
  if (site) error.stack = [error.stack, ...framesOf(String(site.stack))].join('\n');
  return error;
}

/** The engine has no async frames, so the caller's are taken before the first await. @param {unknown} receiver @param {Function} entry @returns {Call} */
const asyncCall = (receiver, entry) => ({ receiver, entry, noun: 'rejection', site: new Error() });

/** @param {any} fn */
function thrownBy(fn) {
  if (typeof fn !== 'function') throw errors().invalidArgType('fn', 'Function', fn);
  try {
    fn();
  } catch (error) {
    return error;
  }
  return NOTHING;
}

/** @param {any} value */
const isPromiseLike = (value) =>
  typeof value === 'object' &&
  typeof value?.then === 'function' &&
  typeof value.catch === 'function';

/** Gives its result in a list, lest a thrown thenable be awaited. @param {any} source */
async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!isPromiseLike(promise)) {
    const { codedError, describeValue, invalidArgType } = errors();
    if (promise === source) throw invalidArgType('promiseFn', ['Function', 'Promise'], source);
    const wanted = 'Expected instance of Promise to be returned from the "promiseFn" function';
    throw codedError(
      TypeError,
      'ERR_INVALID_RETURN_VALUE',
      `${wanted} but got ${describeValue(promise)}.`,
    );
  }
  try {
    await promise;
  } catch (error) {
    return [error];
  }
  return [NOTHING];
}

/** @param {RegExp} pattern @param {unknown} value */
const matches = (pattern, value) => RegExp.prototype.exec.call(pattern, String(value)) !== null;

/** @param {Function} type */
const isErrorClass = (type) => Object.prototype.isPrototypeOf.call(Error, type);

/** @param {unknown} value @param {Function} type */
const isInstance = (value, type) => type.prototype !== undefined && value instanceof type;

/** Its name heads each side of the diff. */
class Comparison {}

/** @param {unknown} actual @param {unknown} expected */
const diffOf = (actual, expected) =>
  new AssertionError({ actual, expected, operator: 'deepStrictEqual' }).message;

// Each of the three mismatch functions returns what is wrong with `actual`, if anything is.

/** @param {any} actual @param {any} expected */
function propertyMismatch(actual, expected) {
  if (typeof actual !== 'object' || actual === null) return diffOf(actual, expected);
  const keys = Object.keys(expected);
  if (expected instanceof Error) keys.push('name', 'message');
  if (keys.length === 0)
    throw errors().invalidArgValue('error', expected, 'may not be an empty object');

  const { isDeepStrictEqual } = require('internal/assert/deep_equal');
  /** @param {string} key */
  const fitsPattern = (key) =>
    typeof actual[key] === 'string' &&
    isRegExp(expected[key]) &&
    matches(expected[key], actual[key]);
  /** @param {string} key */
  const fits = (key) =>
    fitsPattern(key) || (key in actual && isDeepStrictEqual(actual[key], expected[key]));
  if (keys.every(fits)) return undefined;

  /** @type {Record<string, any>[]} */
  const [found, wanted] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    wanted[key] = fitsPattern(key) ? actual[key] : expected[key];
  }
  return diffOf(found, wanted);
}

/** @param {unknown} actual @param {Function} type */
function classMismatch(actual, type) {
  const start = `The error is expected to be an instance of "${type.name}". Received`;
  if (!isError(actual)) return `${start} "${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received =
    name === type.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

/** @param {unknown} actual @param {any} expected */
function mismatch(actual, expected) {
  if (isRegExp(expected)) {
    if (matches(expected, actual)) return undefined;
    const input = inspect(String(actual));
    return `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${input}\n`;
  }
  if (typeof expected !== 'function') return propertyMismatch(actual, expected);
  if (isInstance(actual, expected)) return undefined;
  if (isErrorClass(expected)) return classMismatch(actual, expected);

  const verdict = expected.call({}, actual);
  if (verdict === true) return undefined;
  const subject = `The ${expected.name ? `"${expected.name}" ` : ''}validation function`;
  const caught = isError(actual) ? `\n\nCaught error:\n\n${actual}` : '';
  return `${subject} is expected to return "true". Received ${inspect(verdict)}${caught}`;
}

/** A string is the assertion's message, but is often meant as the error's. @param {any} actual @param {string} text */
function refuseMistakenMessage(actual, text) {
  const isObject = typeof actual === 'object' && actual !== null;
  if ((isObject ? actual.message : actual) !== text) return;
  const subject = isObject ? 'error message' : 'error';
  throw ambiguous('error/message', `The ${subject} "${text}" is identical to the message.`);
}

/** @param {Call} call @param {unknown} actual @param {any[]} args */
function expectThrown(call, actual, args) {
  const isOnlyMessage = typeof args[0] === 'string' && args.length === 1;
  const [expected, message] = isOnlyMessage ? [undefined, args[0]] : args;
  if (isOnlyMessage) refuseMistakenMessage(actual, message);
  if (expected != null && Object(expected) !== expected) {
    throw errors().invalidArgType('error', EXPECTATION_TYPES, expected);
  }
  if (actual === NOTHING) {
    const details = `${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    throw exceptionFailure(call, undefined, expected, `Missing expected ${call.noun}${details}`);
  }
  const problem = expected == null ? undefined : mismatch(actual, expected);
  if (problem === undefined) return;
  const error = exceptionFailure(call, actual, expected, message || problem);
  throw Object.assign(error, { generatedMessage: !message });
}

/** @param {unknown} actual @param {any} expected */
function isOfKind(actual, expected) {
  if (isRegExp(expected)) return matches(expected, actual);
  if (typeof expected !== 'function') {
    throw errors().invalidArgType('expected', ['Function', 'RegExp'], expected);
  }
  if (isInstance(actual, expected)) return true;
  return !isErrorClass(expected) && expected.call({}, actual) === true;
}

/** @param {Call} call @param {any} actual @param {any[]} args */
function expectNothing(call, actual, args) {
  if (actual === NOTHING) return;
  const [expected, message] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && !isOfKind(actual, expected)) throw actual;
  const summary = `Got unwanted ${call.noun}${message ? `: ${message}` : '.'}`;
  throw exceptionFailure(
    call,
    actual,
    expected,
    `${summary}\nActual message: "${actual?.message}"`,
  );
}

/** @this {unknown} @param {unknown} fn @param {any[]} args */
function throws(fn, ...args) {
  expectThrown({ receiver: this, entry: throws, noun: 'exception' }, thrownBy(fn), args);
}

/** @this {unknown} @param {unknown} fn @param {any[]} args */
function doesNotThrow(fn, ...args) {
  expectNothing({ receiver: this, entry: doesNotThrow, noun: 'exception' }, thrownBy(fn), args);
}

/** @this {unknown} @param {unknown} source @param {any[]} args */
async function rejects(source, ...args) {
  const call = asyncCall(this, rejects);
  const [reason] = await rejectionOf(source);
  expectThrown(call, reason, args);
}

/** @this {unknown} @param {unknown} source @param {any[]} args */
async function doesNotReject(source, ...args) {
  const call = asyncCall(this, doesNotReject);
  const [reason] = await rejectionOf(source);
  expectNothing(call, reason, args);
}

/** @param {string} stack */
function framesOf(stack) {
  const start = stack.indexOf('\n    at');
  return start < 0 ? [] : stack.slice(start + 1).split('\n');
}

/** The stack shows this call, then where the original error was made. @this {unknown} @param {any} value */
function ifError(value) {
  if (value == null) return;
  const hasMessage = typeof value === 'object' && typeof value.message === 'string';
  const detail = hasMessage ? value.message || (value.constructor?.name ?? '') : inspect(value);
  const message = `ifError got unwanted exception: ${detail}`;
  const error = exceptionFailure(
    { receiver: this, entry: ifError, noun: 'exception' },
    value,
    null,
    message,
  );
  const original = typeof value.stack === 'string' ? framesOf(value.stack) : [];
  if (original.length > 0) {
    const own = String(error.stack).split('\n');
    const shared = own.findIndex((line) => original.includes(line));
    error.stack = [...(shared < 0 ? own : own.slice(0, shared)), ...original].join('\n');
  }
  throw error;
}

module.exports = { throws, rejects, doesNotThrow, doesNotReject, ifError };
