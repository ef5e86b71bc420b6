'use strict';

const { Buffer } = require('buffer');
const { viewOf } = require('internal/crypto/bytes');
const { integerBytes, integerOf } = require('internal/crypto/integers');
const { codedError, outOfRange } = require('internal/errors');
const check = require('internal/validate');

const native = () => binding('primes');

const INTEGER_TYPES = ['ArrayBuffer', 'TypedArray', 'Buffer', 'DataView', 'bigint'];

/** @param {unknown} value @param {string} name */
function integerArgument(value, name) {
  if (typeof value !== 'bigint') return viewOf(value, name, INTEGER_TYPES);
  if (value < 0n) throw outOfRange(name, '>= 0', value);
  return integerBytes(value);
}

/** @typedef {{ run: (done?: (result: any) => void) => unknown, present: (result: any) => unknown }} Job */

/** @param {number} size @param {any} options @returns {Job} */
function generation(size, options = {}) {
  check.validateInt32(size, 'size', 1);
  check.validateObject(options, 'options');
  const { safe = false, bigint = false } = options;
  check.validateBoolean(safe, 'options.safe');
  check.validateBoolean(bigint, 'options.bigint');
  const [add, rem] = ['add', 'rem'].map((name) =>
    options[name] === undefined ? undefined : integerArgument(options[name], `options.${name}`),
  );
  // OpenSSL would search for ever, or give a prime that is not random.
  if (add && integerOf(add) >> BigInt(size) > 0n)
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'invalid options.add');
  if (add && rem && integerOf(rem) >= integerOf(add))
    throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'invalid options.rem');
  return {
    run: (done) => native().generate(done, size, safe, add, rem),
    present: (prime) => (bigint ? integerOf(Buffer.from(prime)) : prime),
  };
}

/** @param {unknown} candidate @param {any} options @returns {Job} */
function test(candidate, options = {}) {
  const bytes = integerArgument(candidate, 'candidate');
  check.validateObject(options, 'options');
  // OpenSSL 3 makes at least 64 rounds, and chooses the number itself.
  if (options.checks !== undefined) check.validateInt32(options.checks, 'options.checks', 0);
  return { run: (done) => native().check(done, bytes), present: Boolean };
}

/** @param {Job} job */
function runNow({ run, present }) {
  const result = run();
  if (result instanceof Error) throw result;
  return present(result);
}

/** @param {(subject: any, options: any) => Job} plan @param {unknown} subject @param {any} options @param {any} callback */
function runLater(plan, subject, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  const { run, present } = plan(subject, options);
  check.validateFunction(callback, 'callback');
  run((result) =>
    result instanceof Error ? callback(result) : callback(undefined, present(result)),
  );
}

/** @type {Record<string, AnyFunction>} */
module.exports = {
  checkPrime: (candidate, options, callback) => runLater(test, candidate, options, callback),
  checkPrimeSync: (candidate, options) => runNow(test(candidate, options)),
  generatePrime: (size, options, callback) => runLater(generation, size, options, callback),
  generatePrimeSync: (size, options) => runNow(generation(size, options)),
};
