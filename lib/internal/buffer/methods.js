'use strict';
// Buffer's methods, but for those that read and write numbers.

const {
  MAX_LENGTH,
  errors,
  isUint8Array,
  outOfBounds,
  partOf,
  validateOffset,
  validateUint8Array,
} = require('internal/buffer/bytes');
const { ENCODINGS, UTF8, checkedEncodingId, encodingId } = require('internal/encodings');
const { validateString } = require('internal/validate');

const native = binding('buffer');
const fillWithByte = Uint8Array.prototype.fill;
const settings = { inspectMaxBytes: 50 };

/** @param {any} value @param {number} length */
const clamp = (value, length) => (value > 0 ? Math.min(Math.trunc(value), length) : 0);

/** As `clamp`, but a negative index counts from the end. @param {any} value @param {number} length */
function relativeIndex(value, length) {
  const index = Math.trunc(value);
  return clamp(index < 0 ? index + length : index, length);
}

/** @param {any} value @param {string} name */
function copyIndex(value, name, max = Infinity) {
  const whole = Number.isInteger(value) ? value : Math.floor(+value);
  const index = Number.isFinite(whole) ? whole : 0;
  if (index >= 0 && index <= max) return index;
  throw errors().outOfRange(name, max === Infinity ? '>= 0' : `>= 0 && <= ${max}`, index);
}

/** @param {Uint8Array} view @param {any} text @param {number} start @param {number} end @param {number} id */
function writeString(view, start, end, text, id) {
  if (typeof text === 'string') return native.writeString(view, start, end, text, id);
  throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
}

/** @this {Uint8Array} @param {string} [encoding] @param {any} [start] @param {any} [end] */
function toString(encoding, start, end) {
  const { length } = this;
  const first = start === undefined ? 0 : clamp(start, length);
  const last = end === undefined ? length : clamp(end, length);
  return last <= first ? '' : native.readString(this, first, last, checkedEncodingId(encoding));
}

/** @this {Uint8Array} @param {string} string @param {any} [offset] @param {any} [length] @param {string} [encoding] */
function write(string, offset, length, encoding) {
  let start = 0;
  let end = this.length;
  if (offset === undefined || (length === undefined && typeof offset === 'string')) {
    encoding = offset;
  } else {
    validateOffset(offset, 'offset', end);
    start = offset;
    if (typeof length === 'string') {
      encoding = length;
    } else if (length !== undefined) {
      validateOffset(length, 'length', end);
      end = start + length;
    }
  }
  return writeString(this, start, end, string, encoding ? checkedEncodingId(encoding) : UTF8);
}

/** @this {Uint8Array} @param {any} [start] @param {any} [end] */
function subarray(start, end) {
  const { length } = this;
  const first = start === undefined ? 0 : relativeIndex(start, length);
  const last = end === undefined ? length : relativeIndex(end, length);
  return partOf(this, first, last > first ? last - first : 0);
}

/** @this {Uint8Array} @param {Uint8Array} target @param {any} [targetStart] @param {any} [sourceStart] @param {any} [sourceEnd] */
function copy(target, targetStart = 0, sourceStart = 0, sourceEnd = undefined) {
  if (!ArrayBuffer.isView(this)) validateUint8Array(this, 'source');
  if (!ArrayBuffer.isView(target)) validateUint8Array(target, 'target');
  const size = this.byteLength;
  const at = copyIndex(targetStart, 'targetStart');
  const start = copyIndex(sourceStart, 'sourceStart', size);
  const end = sourceEnd === undefined ? size : copyIndex(sourceEnd, 'sourceEnd');
  return native.copy(this, start, end, target, at);
}

/** @this {Uint8Array} @param {Uint8Array} otherBuffer */
function equals(otherBuffer) {
  validateUint8Array(otherBuffer, 'otherBuffer');
  const size = this.byteLength;
  return (
    size === otherBuffer.byteLength && native.compare(this, 0, size, otherBuffer, 0, size) === 0
  );
}

/** @this {Uint8Array} @param {Uint8Array} target @param {number | undefined} targetStart
 * @param {number | undefined} targetEnd @param {number | undefined} sourceStart
 * @param {number} [sourceEnd] */
function compare(target, targetStart = 0, targetEnd, sourceStart = 0, sourceEnd) {
  validateUint8Array(target, 'target');
  if (targetEnd === undefined) targetEnd = target.length;
  if (sourceEnd === undefined) sourceEnd = this.length;
  validateOffset(targetStart, 'targetStart');
  validateOffset(targetEnd, 'targetEnd', target.length);
  validateOffset(sourceStart, 'sourceStart');
  validateOffset(sourceEnd, 'sourceEnd', this.length);
  return native.compare(this, sourceStart, sourceEnd, target, targetStart, targetEnd);
}

/**
 * @param {Uint8Array} haystack @param {any} value @param {any} start @param {any} end
 * @param {any} encoding @param {boolean} forward
 */
function search(haystack, value, start, end, encoding, forward) {
  if (!ArrayBuffer.isView(haystack)) {
    throw errors().invalidArgType('buffer', ['Buffer', 'TypedArray', 'DataView'], haystack);
  }
  if (typeof start === 'string')
    return search(haystack, value, undefined, undefined, start, forward);
  if (typeof end === 'string') return search(haystack, value, start, undefined, end, forward);

  let id = UTF8;
  if (typeof value === 'number') value &= 0xff;
  else if (typeof value === 'string') id = checkedEncodingId(encoding);
  else if (isUint8Array(value)) id = encoding === undefined ? UTF8 : encodingId(encoding);
  else throw errors().invalidArgType('value', ['number', 'string', 'Buffer', 'Uint8Array'], value);

  const size = haystack.byteLength;
  let from = Math.trunc(start);
  if (Number.isNaN(from)) from = forward ? 0 : size;
  else if (from < 0) from += size;
  if (from < 0 && !forward && (typeof value === 'number' || value.length > 0)) return -1;
  return native.indexOf(haystack, value, from, end === undefined ? size : +end, id, forward);
}

/** @this {Uint8Array} @param {any} value @param {any} [start] @param {any} [end] @param {string} [encoding] */
function indexOf(value, start, end, encoding) {
  return search(this, value, start, end, encoding, true);
}

/** @this {Uint8Array} @param {any} value @param {any} [start] @param {any} [end] @param {string} [encoding] */
function lastIndexOf(value, start, end, encoding) {
  return search(this, value, start, end, encoding, false);
}

/** @this {Uint8Array} @param {any} value @param {any} [start] @param {any} [end] @param {string} [encoding] */
function includes(value, start, end, encoding) {
  return search(this, value, start, end, encoding, true) !== -1;
}

/** @param {string} text @param {any} encoding @returns {Uint8Array | number} */
function patternOf(text, encoding) {
  if (encoding != null) validateString(encoding, 'encoding');
  const id = encoding ? checkedEncodingId(encoding) : UTF8;
  if (text === '') return 0;
  const bytes = new Uint8Array(native.byteLength(text, id));
  const size = native.writeString(bytes, 0, bytes.length, text, id);
  return size === bytes.length ? bytes : bytes.slice(0, size);
}

/** @this {Uint8Array} @param {any} value @param {any} [offset] @param {any} [end] @param {string} [encoding] */
function fill(value, offset, end, encoding) {
  let pattern = value;
  if (typeof value === 'string') {
    if (offset === undefined || typeof offset === 'string')
      [offset, encoding] = [undefined, offset];
    else if (typeof end === 'string') [end, encoding] = [undefined, end];
    pattern = patternOf(value, encoding);
  }
  if (offset === undefined) [offset, end] = [0, undefined];
  if (end === undefined) end = this.length;
  validateOffset(offset, 'offset', MAX_LENGTH);
  validateOffset(end, 'end', this.length);
  if (offset >= end) return this;
  if (end > this.byteLength) throw outOfBounds();
  if (!ArrayBuffer.isView(pattern)) return fillWithByte.call(this, pattern, offset, end);
  if (pattern.byteLength === 0) throw errors().invalidArgValue('value', value);
  native.fill(this, offset, end, pattern);
  return this;
}

/** @param {number} bits */
const swapper = (bits) =>
  /** @this {Uint8Array} */
  function swap() {
    if (this.length % (bits / 8) !== 0) {
      const message = `Buffer size must be a multiple of ${bits}-bits`;
      throw errors().codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
    }
    native.swap(this, bits);
    return this;
  };

/** @this {Uint8Array} */
function toJSON() {
  return { type: 'Buffer', data: Array.from(this) };
}

/** @this {Uint8Array} @param {number} [_depth] @param {object} [options] */
function inspect(_depth, options) {
  return require('internal/buffer/inspect').describe(this, settings.inspectMaxBytes, options);
}

/** @type {Record<string | symbol, AnyFunction>} */
const methods = {
  copy,
  toString,
  equals,
  inspect,
  compare,
  indexOf,
  lastIndexOf,
  includes,
  fill,
  write,
  toJSON,
  subarray,
  slice: subarray,
  swap16: swapper(16),
  swap32: swapper(32),
  swap64: swapper(64),
  toLocaleString: toString,
  [Symbol.for('nodejs.util.inspect.custom')]: inspect,
};

// utf8Slice, utf8Write and the like are undocumented, but packages call them.
ENCODINGS.forEach((encoding, id) => {
  const name = encoding === 'utf16le' ? 'ucs2' : encoding;
  /** @this {Uint8Array} */
  methods[`${name}Slice`] = function (start = 0, stop = undefined) {
    const end = stop ?? this.byteLength;
    if (start > this.byteLength) throw outOfBounds();
    if (start < 0 || end < 0 || end > this.byteLength) {
      throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', 'Index out of range');
    }
    return native.readString(this, +start, +end, id);
  };
  const refusesExcess = name === 'ascii' || name === 'latin1' || name === 'utf8';
  /** @this {Uint8Array} */
  methods[`${name}Write`] = function (string, offset = 0, most = undefined) {
    const length = most ?? this.byteLength - offset;
    if (offset < 0 || offset > this.byteLength) throw outOfBounds('offset');
    if (length < 0 || (refusesExcess && length > this.byteLength - offset))
      throw outOfBounds('length');
    return writeString(this, +offset, +offset + +length, string, id);
  };
});

module.exports = { methods, settings };
