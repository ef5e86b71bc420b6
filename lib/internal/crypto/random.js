'use strict';

const { Buffer } = require('buffer');
const { viewOf } = require('internal/crypto/bytes');
const { invalidArgType, outOfRange } = require('internal/errors');
const { nextTick } = require('internal/ticks');
const check = require('internal/validate');

const native = binding('random');

const MAX_SIZE = 2 ** 31 - 1;
const INT_SIZE = 6;
const INT_COUNT = 2 ** (8 * INT_SIZE);
const UUID_SIZE = 16;

/** @param {Status} status */
const failure = (status) =>
  status < 0 ? require('internal/system_errors').errnoError(status, 'getrandom') : null;

/** @param {ArrayBufferView} bytes */
function fillNow(bytes) {
  const error = failure(native.fill(bytes));
  if (error) throw error;
}

/** @param {Buffer} bytes @param {unknown} result @param {AnyFunction} callback */
function fillLater(bytes, result, callback) {
  check.validateFunction(callback, 'callback');
  if (bytes.length === 0) callback(null, result);
  else native.fill(bytes, (status) => callback(failure(status), result));
}

/** Numbers and ids are cut from here, which spares most of them a system call. */
const reserve = Buffer.alloc(2048);
let reserveUsed = reserve.length;

/** @param {number} size @returns {number} where in `reserve` the bytes are */
function draw(size) {
  if (reserveUsed + size > reserve.length) {
    fillNow(reserve);
    reserveUsed = 0;
  }
  reserveUsed += size;
  return reserveUsed - size;
}

/** @param {number} size @param {AnyFunction} [callback] */
function randomBytes(size, callback) {
  check.validateNumber(size, 'size', 0, MAX_SIZE);
  const bytes = Buffer.alloc(size);
  if (callback !== undefined) return fillLater(bytes, bytes, callback);
  fillNow(bytes);
  return bytes;
}

/** @param {any} target @param {number} [offset] @param {number} [size] both in elements */
function partOf(target, offset = 0, size = undefined) {
  const bytes = viewOf(target, 'buf', ['ArrayBuffer', 'ArrayBufferView']);
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  check.validateNumber(offset, 'offset');
  check.validateNumber(offset * unit, 'offset', 0, bytes.length);
  if (size === undefined) return bytes.subarray(offset * unit);
  check.validateNumber(size, 'size', 0, MAX_SIZE);
  const end = (offset + size) * unit;
  if (end > bytes.length) throw outOfRange('size + offset', `<= ${bytes.length}`, end);
  return bytes.subarray(offset * unit, end);
}

/** @param {unknown} target @param {number} [offset] @param {number} [size] */
function randomFillSync(target, offset, size) {
  fillNow(partOf(target, offset, size));
  return target;
}

/** @param {unknown} target @param {any} offset @param {any} size @param {AnyFunction} callback */
function randomFill(target, offset, size, callback) {
  if (typeof offset === 'function') fillLater(partOf(target), target, offset);
  else if (typeof size === 'function') fillLater(partOf(target, offset), target, size);
  else fillLater(partOf(target, offset, size), target, callback);
}

/** @param {number} min @param {number} max @param {string} rangeName */
function validateRange(min, max, rangeName) {
  if (!Number.isSafeInteger(min)) throw invalidArgType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidArgType('max', 'a safe integer', max);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min >= INT_COUNT) throw outOfRange(rangeName, `<= ${INT_COUNT - 1}`, max - min);
}

/** @param {...any} args ([min, ]max[, callback]) */
function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) check.validateFunction(callback, 'callback');
  validateRange(min, max, hasMin ? 'max - min' : 'max');
  // Draws past the last whole multiple of the range would favour its low end.
  const limit = INT_COUNT - (INT_COUNT % (max - min));
  let drawn;
  do drawn = reserve.readUIntBE(draw(INT_SIZE), INT_SIZE);
  while (drawn >= limit);
  const value = min + (drawn % (max - min));
  return callback ? nextTick(callback, undefined, value) : value;
}

/** @param {4 | 7} version @param {any} options */
function makeUuid(version, options = {}) {
  check.validateObject(options, 'options');
  const { disableEntropyCache = false } = options;
  check.validateBoolean(disableEntropyCache, 'options.disableEntropyCache');
  const bytes = disableEntropyCache ? /** @type {Buffer} */ (randomBytes(UUID_SIZE)) : reserve;
  const at = disableEntropyCache ? 0 : draw(UUID_SIZE);
  if (version === 7) bytes.writeUIntBE(Date.now(), at, 6);
  bytes[at + 6] = (bytes[at + 6] & 0x0f) | (version << 4);
  bytes[at + 8] = (bytes[at + 8] & 0x3f) | 0x80;
  const hex = bytes.toString('hex', at, at + UUID_SIZE);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

/** @param {object} [options] */
const randomUUID = (options) => makeUuid(4, options);
/** @param {object} [options] */
const randomUUIDv7 = (options) => makeUuid(7, options);

/** @param {string} message @param {string} name */
const domException = (message, name) =>
  new (require('internal/web/dom_exception').DOMException)(message, name);

/** @param {any} array */
function getRandomValues(array) {
  if (!ArrayBuffer.isView(array) || !/int/i.test(Reflect.get(array, Symbol.toStringTag))) {
    throw domException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  }
  if (array.byteLength > 65536) {
    throw domException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  }
  fillNow(array);
  return array;
}

module.exports = {
  getRandomValues,
  randomBytes,
  randomFill,
  randomFillSync,
  randomInt,
  randomUUID,
  randomUUIDv7,
};
