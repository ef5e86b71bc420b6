'use strict';
// The ways to make a Buffer. Its methods are in internal/buffer/.

const {
  MAX_LENGTH,
  RawBuffer,
  zeroed,
  errors,
  isAnyArrayBuffer,
  isTypedArray,
  isUint8Array,
  outOfBounds,
  partOf,
  forbidTransfer,
  validateOffset,
  validateUint8Array,
} = require('internal/buffer/bytes');
const { methods, settings } = require('internal/buffer/methods');
const { UTF8, checkedEncodingId, encodingId } = require('internal/encodings');
const { defineLazy } = require('internal/lazy');
const { validateArray, validateNumber } = require('internal/validate');

const native = binding('buffer');
const { charCodeAt } = String.prototype;

const MAX_STRING_LENGTH = 2 ** 31 - 1;
const MAX_BYTES_PER_UNIT = 3;
/** Up to this many bytes, a loop costs less than a call to C. */
const FEW_BYTES = 16;

/** Each check takes a stack, so a package that calls the constructor often is soon let be. */
let callsToCheck = 100;

/** A package's call warns only under --pending-deprecation. */
function warnOfConstructor() {
  callsToCheck--;
  const [caller] = require('internal/stack').captureCallSites(1);
  const isPackage = require('internal/file_url').isInPackage(caller?.getFileName() ?? '');
  if (isPackage && !binding('startup').flags['pending-deprecation']) return;
  callsToCheck = 0;
  const message =
    'Buffer() is deprecated. Use Buffer.alloc(), Buffer.allocUnsafe() or Buffer.from().';
  require('process').emitWarning(message, 'DeprecationWarning', 'DEP0005');
}

/**
 * The deprecated constructor, which works with or without `new`.
 * @type {any}
 * @param {any} source @param {any} [encodingOrOffset] @param {any} [length]
 */
const Buffer = function Buffer(source, encodingOrOffset, length) {
  if (callsToCheck > 0) warnOfConstructor();
  if (typeof source !== 'number') return from(source, encodingOrOffset, length);
  if (typeof encodingOrOffset !== 'string') return alloc(source);
  throw errors().invalidArgType('string', 'string', source);
};

// Small Buffers are cut from a shared pool, as an ArrayBuffer is far dearer than a view.
let poolBytes = new RawBuffer(0);
let poolSize = 0;
let poolUsed = 0;

/** @param {number} size */
const suitsPool = (size) => size < Buffer.poolSize >>> 1;

function renewPool() {
  const pool = new ArrayBuffer(Buffer.poolSize);
  // To transfer the pool would empty every Buffer in it.
  native.pin(pool);
  forbidTransfer(pool);
  poolBytes = new RawBuffer(pool);
  poolSize = poolBytes.length;
  poolUsed = 0;
}

/** The pool has room for `size`. Each piece is aligned for any typed array. @param {number} size */
function cutFromPool(size) {
  const buffer = partOf(poolBytes, poolUsed, size);
  poolUsed = (poolUsed + size + 7) & ~7;
  return buffer;
}

/** @param {number} size a whole number */
function allocate(size) {
  if (size === 0 || !suitsPool(size)) return zeroed(size);
  if (size > poolSize - poolUsed) renewPool();
  return cutFromPool(size);
}

/** The pool has room. @param {string} text @returns {boolean} whether all of it is ASCII */
function writeAsciiToPool(text) {
  const bytes = poolBytes;
  const start = poolUsed;
  let seen = 0;
  for (let i = 0; i < text.length; i++) seen |= bytes[start + i] = charCodeAt.call(text, i);
  return seen < 0x80;
}

/** @param {string} text @param {unknown} encoding */
function fromString(text, encoding) {
  const id = typeof encoding === 'string' && encoding !== '' ? checkedEncodingId(encoding) : UTF8;
  if (text === '') return new RawBuffer(0);
  // Text that is sure to fit need not be measured first.
  let room = text.length * MAX_BYTES_PER_UNIT;
  if (room > poolSize - poolUsed || !suitsPool(room)) {
    room = native.byteLength(text, id);
    if (!suitsPool(room)) {
      const buffer = zeroed(room);
      const size = native.writeString(buffer, 0, room, text, id);
      return size === room ? buffer : new RawBuffer(buffer.buffer, 0, size);
    }
    if (room > poolSize - poolUsed) renewPool();
  }
  if (id === UTF8 && text.length <= FEW_BYTES && writeAsciiToPool(text))
    return cutFromPool(text.length);
  return cutFromPool(native.writeString(poolBytes, poolUsed, poolUsed + room, text, id));
}

/** @param {ArrayBuffer} arrayBuffer @param {any} byteOffset @param {any} length */
function fromArrayBuffer(arrayBuffer, byteOffset, length) {
  const offset = +byteOffset || 0;
  const room = arrayBuffer.byteLength - offset;
  if (room < 0) throw outOfBounds('offset');
  if (length === undefined) return new RawBuffer(arrayBuffer, offset);
  const size = length > 0 ? +length : 0;
  if (size > room) throw outOfBounds('length');
  return new RawBuffer(arrayBuffer, offset, size);
}

/** @param {ArrayLike<number>} items */
function fromArrayLike(items) {
  const { length } = items;
  if (typeof length !== 'number' || !(length >= 1)) return new RawBuffer(0);
  const buffer = allocate(Math.trunc(length));
  buffer.set(items);
  return buffer;
}

/** @param {any} value @param {any} [encodingOrOffset] @param {any} [length] @returns {RawBuffer} */
function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') return fromString(value, encodingOrOffset);
  if (typeof value === 'object' && value !== null) {
    if (isAnyArrayBuffer(value)) return fromArrayBuffer(value, encodingOrOffset, length);
    const inner = value.valueOf?.();
    if (inner != null && inner !== value && ['string', 'object'].includes(typeof inner)) {
      return from(inner, encodingOrOffset, length);
    }
    if (value.length !== undefined || isAnyArrayBuffer(value.buffer)) return fromArrayLike(value);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return fromArrayLike(value.data);
    const toPrimitive = value[Symbol.toPrimitive];
    const text = typeof toPrimitive === 'function' ? toPrimitive.call(value, 'string') : undefined;
    if (typeof text === 'string') return fromString(text, encodingOrOffset);
  }
  const expected = ['string', 'Buffer', 'ArrayBuffer', 'Array', 'Array-like Object'];
  throw errors().invalidArgType('first argument', expected, value);
}

/** @param {Uint8Array} view @param {number} [offset] @param {number} [length] both in elements */
function copyBytesFrom(view, offset = 0, length = MAX_LENGTH) {
  if (!isTypedArray(view)) throw errors().invalidArgType('view', ['TypedArray'], view);
  if (view.length === 0) return new RawBuffer(0);
  validateOffset(offset, 'offset');
  if (offset >= view.length) return new RawBuffer(0);
  validateOffset(length, 'length');
  const buffer = allocate(Math.min(length, view.length - offset) * view.BYTES_PER_ELEMENT);
  native.copy(view, offset * view.BYTES_PER_ELEMENT, view.byteLength, buffer, 0);
  return buffer;
}

/** @param {number} size @param {any} [fill] @param {string} [encoding] */
function alloc(size, fill, encoding) {
  const buffer = allocUnsafeSlow(size);
  if (fill === undefined || fill === 0 || buffer.length === 0) return buffer;
  return methods.fill.call(buffer, fill, 0, buffer.length, encoding);
}

/** Short enough to be inlined. @param {number} size */
function validateSize(size) {
  if (typeof size !== 'number' || size >>> 0 !== size) validateNumber(size, 'size', 0, MAX_LENGTH);
}

/** @param {number} size */
function allocUnsafe(size) {
  validateSize(size);
  return allocate(Math.trunc(size));
}

/** @param {number} size */
function allocUnsafeSlow(size) {
  validateSize(size);
  return zeroed(size);
}

/** @param {Uint8Array[]} list @param {number} [length] */
function concat(list, length) {
  validateArray(list, 'list');
  if (list.length === 0) return new RawBuffer(0);
  if (length !== undefined) validateOffset(length, 'length');
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    if (!isUint8Array(list[i])) validateUint8Array(list[i], `list[${i}]`);
    total += list[i].byteLength;
  }
  const buffer = allocate(length ?? total);
  let size = 0;
  for (let i = 0; i < list.length; i++) {
    const piece = list[i];
    const count = piece.byteLength;
    if (count > FEW_BYTES || size + count > buffer.length) {
      size += native.copy(piece, 0, total, buffer, size);
    } else {
      for (let at = 0; at < count; at++) buffer[size++] = piece[at];
    }
  }
  if (size < buffer.length) methods.fill.call(buffer, 0, size);
  return buffer;
}

/** @param {any} string @param {string} [encoding] @returns {number} */
function byteLength(string, encoding) {
  if (typeof string === 'string') {
    return native.byteLength(string, encoding ? encodingId(encoding) : UTF8);
  }
  if (ArrayBuffer.isView(string) || isAnyArrayBuffer(string)) return string.byteLength;
  throw errors().invalidArgType('string', ['string', 'Buffer', 'ArrayBuffer'], string);
}

/** @param {Uint8Array} buf1 @param {Uint8Array} buf2 */
function compare(buf1, buf2) {
  validateUint8Array(buf1, 'buf1');
  validateUint8Array(buf2, 'buf2');
  return native.compare(buf1, 0, buf1.length, buf2, 0, buf2.length);
}

Buffer.prototype = RawBuffer.prototype;
Buffer.prototype.constructor = Buffer;
Object.assign(Buffer.prototype, require('internal/buffer/numbers'), methods);
Object.defineProperties(Buffer.prototype, {
  parent: {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this.buffer : undefined;
    },
  },
  offset: {
    enumerable: true,
    get() {
      return this instanceof Buffer ? this.byteOffset : undefined;
    },
  },
});
Object.assign(Buffer, {
  poolSize: 64 * 1024,
  from,
  copyBytesFrom,
  of: (/** @type {number[]} */ ...items) => new RawBuffer(items),
  alloc,
  allocUnsafe,
  allocUnsafeSlow,
  isBuffer: (/** @type {unknown} */ value) => value instanceof RawBuffer,
  compare,
  isEncoding: (/** @type {unknown} */ name) => typeof name === 'string' && encodingId(name) >= 0,
  concat,
  byteLength,
});
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperty(Buffer, Symbol.species, { value: RawBuffer, configurable: true });

module.exports = {
  Buffer,
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: Object.freeze({ MAX_LENGTH, MAX_STRING_LENGTH }),
  get INSPECT_MAX_BYTES() {
    return settings.inspectMaxBytes;
  },
  set INSPECT_MAX_BYTES(value) {
    validateNumber(value, 'INSPECT_MAX_BYTES', 0);
    settings.inspectMaxBytes = value;
  },
};
for (const name of ['transcode', 'isUtf8', 'isAscii', 'btoa', 'atob']) {
  defineLazy(module.exports, name, () => Reflect.get(require('internal/buffer/text'), name));
}
for (const name of ['Blob', 'resolveObjectURL', 'File']) {
  defineLazy(module.exports, name, () => Reflect.get(require('internal/buffer/blob'), name));
}
