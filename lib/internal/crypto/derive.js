'use strict';
// Key derivation. Each algorithm checks its arguments and gives a job, which runs now or on the pool.

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { requireDigest } = require('internal/crypto/digest');
const { codedError, outOfRange } = require('internal/errors');
const check = require('internal/validate');

/** @typedef {(done?: (result: ArrayBuffer | Error) => void) => ArrayBuffer | Error} Job */

const NOTHING = new Uint8Array(0);
const MAX_INFO_SIZE = 1024;
const native = () => binding('derive');

/** @param {ArrayBuffer | Error} result @returns {result is Error} */
const isFailure = (result) => 'message' in result;
/** @param {ArrayBuffer} result */
const asBuffer = (result) => Buffer.from(result);

/** @param {Job} job */
function runNow(job) {
  const result = job();
  if (isFailure(result)) throw result;
  return result;
}

/** @param {Job} job @param {AnyFunction} callback @param {(result: ArrayBuffer) => unknown} present */
function runLater(job, callback, present) {
  check.validateFunction(callback, 'callback');
  job((result) => (isFailure(result) ? callback(result) : callback(null, present(result))));
}

/** @param {any[]} args @returns {Job} */
function pbkdf2Job([password, salt, iterations, size, digestName]) {
  check.validateString(digestName, 'digest');
  const secret = bytesOf(password, 'password');
  const saltBytes = bytesOf(salt, 'salt');
  check.validateInt32(iterations, 'iterations', 1);
  check.validateInt32(size, 'keylen', 0);
  const { box } = requireDigest(digestName);
  return (done) => native().pbkdf2(done, size, box, secret, saltBytes, NOTHING, iterations);
}

/** @param {any} options @param {string} short @param {string} long @param {number} fallback */
function costOf(options, short, long, fallback) {
  if (options[short] !== undefined && options[long] !== undefined) {
    const message = `Option "${short}" cannot be used in combination with option "${long}"`;
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  const name = options[long] === undefined ? short : long;
  if (options[name] !== undefined) check.validateUint32(options[name], name);
  return options[name] || fallback;
}

/** @param {any[]} args @returns {Job} */
function scryptJob([password, salt, size, given]) {
  const secret = bytesOf(password, 'password');
  const saltBytes = bytesOf(salt, 'salt');
  check.validateInt32(size, 'keylen', 0);
  const options = given ?? {};
  if (options.maxmem !== undefined) check.validateInteger(options.maxmem, 'maxmem', 0);
  const costs = [
    costOf(options, 'N', 'cost', 16384),
    costOf(options, 'r', 'blockSize', 8),
    costOf(options, 'p', 'parallelization', 1),
    options.maxmem || 32 * 2 ** 20,
  ];
  try {
    native().checkScrypt(...costs);
  } catch (/** @type {any} */ { message }) {
    throw codedError(
      RangeError,
      'ERR_CRYPTO_INVALID_SCRYPT_PARAMS',
      `Invalid scrypt params: ${message}`,
    );
  }
  return (done) => native().scrypt(done, size, undefined, secret, saltBytes, NOTHING, ...costs);
}

/** @param {any[]} args @returns {Job} */
function hkdfJob([digestName, key, salt, info, size]) {
  const digest = requireDigest(digestName);
  const secret = require('internal/crypto/key_object').secretOf(key, undefined, 'ikm');
  const saltBytes = bytesOf(salt, 'salt');
  const infoBytes = bytesOf(info, 'info');
  check.validateInteger(size, 'length', 0);
  if (infoBytes.length > MAX_INFO_SIZE) {
    throw outOfRange('info', `must not contain more than ${MAX_INFO_SIZE} bytes`, infoBytes.length);
  }
  if (size > 255 * digest.size)
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return (done) => native().hkdf(done, size, digest.box, secret, saltBytes, infoBytes);
}

/** @type {Record<string, AnyFunction>} */
const derivations = {
  pbkdf2: (...args) => runLater(pbkdf2Job(args), args[5], asBuffer),
  pbkdf2Sync: (...args) => asBuffer(runNow(pbkdf2Job(args))),
  scrypt(password, salt, size, options, callback) {
    if (callback === undefined) [options, callback] = [undefined, options];
    runLater(scryptJob([password, salt, size, options]), callback, asBuffer);
  },
  scryptSync: (...args) => asBuffer(runNow(scryptJob(args))),
  hkdf: (...args) => runLater(hkdfJob(args), args[5], (result) => result),
  hkdfSync: (...args) => runNow(hkdfJob(args)),
};

module.exports = { derivations };
