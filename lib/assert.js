'use strict';

const { AssertionError } = require('internal/assert/assertion_error');
const exceptions = require('internal/assert/exceptions');
const { OPTIONS, failure, isError, optionsOf } = require('internal/assert/failure');

const errors = () => require('internal/errors');
const deep = () => require('internal/assert/deep_equal');

/** @param {unknown} receiver @param {any[]} args @param {Function} entry the function called */
function checkTruthy(receiver, args, entry) {
  const [actual, ...message] = args;
  const facts = { actual, expected: true, operator: '==', stackStartFn: entry };
  if (args.length === 0) {
    throw failure(receiver, facts, [], () => 'No value argument passed to `assert.ok()`');
  }
  throw failure(receiver, facts, message[0] == null ? [] : message, () => {
    const call = require('internal/assert/call_text').currentCallText();
    return call && `The expression evaluated to a falsy value:\n\n  ${call}\n`;
  });
}

/** Each form of ok is a function of its own, as they carry different members. @param {string} name */
function makeOk(name) {
  /** @this {unknown} @param {any[]} args */
  function ok(...args) {
    if (!args[0]) checkTruthy(this, args, ok);
  }
  return Object.defineProperty(ok, 'name', { value: name });
}

/** @typedef {(actual: any, expected: any, skipPrototype?: boolean) => boolean} Test */

/** @param {string} name @param {Test} test @param {boolean} wanted */
function makeComparison(name, test, wanted, operator = name) {
  /** @this {unknown} @param {unknown} actual @param {unknown} expected @param {any[]} message */
  function compare(actual, expected, ...message) {
    if (arguments.length < 2) throw errors().missingArgs('actual', 'expected');
    if (test(actual, expected, optionsOf(this)?.skipPrototype) === wanted) return;
    throw failure(this, { actual, expected, operator, stackStartFn: compare }, message);
  }
  return Object.defineProperty(compare, 'name', { value: name });
}

/** @param {string} operator @param {boolean} wanted @param {string} complaint */
function makeMatch(operator, wanted, complaint) {
  /** @this {unknown} @param {string} actual @param {RegExp} expected @param {any[]} message */
  function match(actual, expected, ...message) {
    if (!require('util/types').isRegExp(expected)) {
      throw errors().invalidArgType('regexp', 'RegExp', expected);
    }
    const isString = typeof actual === 'string';
    if (isString && (RegExp.prototype.exec.call(expected, actual) !== null) === wanted) return;
    throw failure(this, { actual, expected, operator, stackStartFn: match }, message, () => {
      const inspect = require('util').inspect;
      const input = inspect(actual);
      return isString
        ? `The input ${complaint} the regular expression ${inspect(expected)}. Input:\n\n${input}\n`
        : `The "string" argument must be of type string. Received type ${typeof actual} (${input})`;
    });
  }
  return Object.defineProperty(match, 'name', { value: operator });
}

/** @this {unknown} @param {unknown} [message] @returns {never} */
function fail(message) {
  if (isError(message)) throw message;
  const facts = { operator: 'fail', stackStartFn: fail };
  throw failure(this, facts, message === undefined ? [] : [String(message)], () => 'Failed');
}

/** @type {Test} */
// eslint-disable-next-line eqeqeq
const isLooselyEqual = (a, b) => a == b || Object.is(a, b);
/** @type {Test} */
const isDeepEqual = (a, b) => deep().isDeepEqual(a, b);
/** @type {Test} */
const isDeepStrictEqual = (a, b, skipPrototype) => deep().isDeepStrictEqual(a, b, skipPrototype);
/** @type {Test} */
const isPartialEqual = (a, b) => deep().isPartialStrictEqual(a, b);

const methods = {
  fail,
  equal: makeComparison('equal', isLooselyEqual, true, '=='),
  notEqual: makeComparison('notEqual', isLooselyEqual, false, '!='),
  deepEqual: makeComparison('deepEqual', isDeepEqual, true),
  notDeepEqual: makeComparison('notDeepEqual', isDeepEqual, false),
  deepStrictEqual: makeComparison('deepStrictEqual', isDeepStrictEqual, true),
  notDeepStrictEqual: makeComparison('notDeepStrictEqual', isDeepStrictEqual, false),
  strictEqual: makeComparison('strictEqual', Object.is, true),
  notStrictEqual: makeComparison('notStrictEqual', Object.is, false),
  partialDeepStrictEqual: makeComparison('partialDeepStrictEqual', isPartialEqual, true),
  match: makeMatch('match', true, 'did not match'),
  doesNotMatch: makeMatch('doesNotMatch', false, 'was expected to not match'),
  ...exceptions,
};

const strictForms = {
  equal: methods.strictEqual,
  deepEqual: methods.deepStrictEqual,
  notEqual: methods.notStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
};

/**
 * A function, as calling it without `new` has an error code of its own.
 * @this {any}
 * @param {{ diff?: string, strict?: boolean, skipPrototype?: boolean }} [options]
 */
function Assert(options) {
  if (new.target === undefined) {
    const message = 'Class constructor Assert cannot be invoked without `new`';
    throw errors().codedError(TypeError, 'ERR_CONSTRUCT_CALL_REQUIRED', message);
  }
  const settings = { strict: true, skipPrototype: false, ...options };
  if (settings.diff !== undefined) {
    require('internal/validate').validateOneOf(settings.diff, 'options.diff', ['simple', 'full']);
  }
  Object.defineProperty(this, OPTIONS, { value: settings });
  Object.assign(this, { AssertionError }, settings.strict && strictForms);
}
Object.assign(Assert.prototype, { ok: makeOk('ok') }, methods);

const assert = makeOk('assert');
const strict = makeOk('strict');
const members = { AssertionError, ok: assert, ...methods, strict, Assert };
Object.assign(strict, members, strictForms);

module.exports = Object.assign(assert, members);
