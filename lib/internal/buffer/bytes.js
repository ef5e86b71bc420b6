'use strict';
// What the parts of Buffer share: its instances' class, and checks of their arguments.

const { validateInteger } = require('internal/validate');

const native = binding('buffer');

/** Loaded on the first failure, which keeps it out of start-up. */
const errors = () => require('internal/errors');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;

/** Makes Buffers with no checks. `Buffer` shares its prototype. */
class RawBuffer extends Uint8Array {
  // The default constructor would spread its arguments, which is slower.
  /** @param {any} [source] @param {number} [offset] @param {number} [length] */
  constructor(source, offset, length) {
    super(source, offset, length);
  }
}

/** So few cost less than setting up to make them in C. */
let partsBeforeSubviews = 4000;

/** @param {Uint8Array} whole @param {number} start @param {number} length */
function constructPart(whole, start, length) {
  if (partsBeforeSubviews > 0 && --partsBeforeSubviews === 0) native.startSubviews(RawBuffer);
  return new RawBuffer(whole.buffer, whole.byteOffset + start, length);
}

/** A Buffer that shares the memory of `whole`.
 * @param {Uint8Array} whole @param {number} start @param {number} length @returns {RawBuffer} */
const partOf = (whole, start, length) =>
  native.subview(/** @type {RawBuffer} */ (whole), start, length) ??
  constructPart(whole, start, length);

/**
 * Past 1,000 bytes, a view counts as heap until it has an ArrayBuffer, which it gets only when
 * asked. Making one at once costs about three times as much, so it is done where the count matters.
 */
const MOST_WITHOUT_BUFFER = binding('startup').limitsHeap ? 1000 : 512 * 1024;

/** @param {number} size */
const zeroed = (size) =>
  size > MOST_WITHOUT_BUFFER ? new RawBuffer(new ArrayBuffer(size)) : new RawBuffer(size);

/** @param {object} target @param {PropertyKey} key */
const getterOf = (target, key) =>
  /** @type {AnyFunction} */ (Object.getOwnPropertyDescriptor(target, key)?.get);

const typedArrayTag = getterOf(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag);

const bufferByteLength = getterOf(ArrayBuffer.prototype, 'byteLength');

const { cellType } = binding('introspect');
const UINT8_ARRAY = cellType(new Uint8Array(0));

/** Not by its tag, a string that the engine makes anew each time.
 * @param {unknown} value @returns {value is Uint8Array} */
const isUint8Array = (value) => cellType(value) === UINT8_ARRAY;

/** @param {unknown} value @returns {value is Uint8Array} or another kind of typed array */
const isTypedArray = (value) => typedArrayTag.call(value) !== undefined;

/** The getter throws for an object that only inherits it. @param {object} value */
function isDetached(value) {
  try {
    return getterOf(ArrayBuffer.prototype, 'detached').call(value);
  } catch {
    return false;
  }
}

/** What a transfer list may not hold. */
const untransferable = new WeakSet();
/** Those of them that their own `transfer` refuses too. */
const undetachable = new WeakSet();
let isTransferGuarded = false;

/** The engine would copy a pinned buffer, and detach any other. @param {string} name */
function guardTransfer(name) {
  const transfer = Reflect.get(ArrayBuffer.prototype, name);
  const { [name]: guarded } = {
    /** @this {ArrayBuffer} @param {unknown[]} args */
    [name](...args) {
      if (undetachable.has(this))
        throw new TypeError('ArrayBuffer is not detachable and could not be cloned.');
      return Reflect.apply(transfer, this, args);
    },
  };
  const value = require('internal/source/functions').asNative(guarded);
  Reflect.defineProperty(ArrayBuffer.prototype, name, { value });
}

/** @param {object} value */
function forbidTransfer(value) {
  untransferable.add(value);
  undetachable.add(value);
  if (isTransferGuarded) return;
  isTransferGuarded = true;
  guardTransfer('transfer');
  guardTransfer('transferToFixedLength');
}

/** @param {any} value @returns {value is ArrayBuffer} or a shared one */
function isAnyArrayBuffer(value) {
  if (typeof value !== 'object' || value === null) return false;
  if (ArrayBuffer.isView(value) || !('byteLength' in value)) return false;
  try {
    // Both throw for what is no true buffer. The dearer one also takes a shared one.
    if (value instanceof ArrayBuffer) bufferByteLength.call(value);
    else new DataView(value, 0, 0);
    return true;
  } catch {
    return isDetached(value);
  }
}

/** @param {unknown} value @param {string} name */
function validateUint8Array(value, name) {
  if (!isUint8Array(value)) throw errors().invalidArgType(name, ['Buffer', 'Uint8Array'], value);
}

/** @param {any} value @param {string} name */
function validateOffset(value, name, max = MAX_LENGTH) {
  if (!(Number.isInteger(value) && value >= 0 && value <= max))
    validateInteger(value, name, 0, max);
}

/** @param {string} [name] */
function outOfBounds(name) {
  const subject = name ? `"${name}" is outside of` : 'Attempt to access memory outside';
  return errors().codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', `${subject} buffer bounds`);
}

module.exports = {
  MAX_LENGTH,
  RawBuffer,
  errors,
  isAnyArrayBuffer,
  isTypedArray,
  isUint8Array,
  outOfBounds,
  partOf,
  forbidTransfer,
  undetachable,
  untransferable,
  validateOffset,
  validateUint8Array,
  zeroed,
};
