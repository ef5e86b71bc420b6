'use strict';
// Buffer's methods that read and write numbers.

const { errors, outOfBounds } = require('internal/buffer/bytes');
const { validateNumber } = require('internal/validate');

const LE = true;
const BE = false;

/** @param {any} value @param {string} name @param {number} min @param {number} max */
function badIndex(value, name, min, max) {
  validateNumber(value, name);
  if (Math.floor(value) !== value) return errors().outOfRange(name, 'an integer', value);
  if (max < 0) return outOfBounds();
  return errors().outOfRange(name, `>= ${min} and <= ${max}`, value);
}

/** @param {Uint8Array} bytes @param {number} offset @param {number} size */
function checkRoom(bytes, offset, size) {
  if (Number.isInteger(offset) && offset >= 0 && offset + size <= bytes.length) return;
  throw badIndex(offset, 'offset', 0, bytes.length - size);
}

/** @param {number} size */
function checkSize(size) {
  if (!(Number.isInteger(size) && size >= 1 && size <= 6)) throw badIndex(size, 'byteLength', 1, 6);
}

/** @param {number | bigint} value @param {number} size @param {boolean} signed */
function badValue(value, size, signed) {
  const bits = size * 8 - Number(signed);
  const n = size === 8 ? 'n' : '';
  const limit = `2${n} ** ${bits}${n}`;
  const range =
    size > 4
      ? `>= ${signed ? `-(${limit})` : `0${n}`} and < ${limit}`
      : `>= ${signed ? -(2 ** bits) : 0} and <= ${2 ** bits - 1}`;
  return errors().outOfRange('value', range, value);
}

// The small sizes are spelled out, so that the JIT reduces each method to a few instructions.

/** @param {Uint8Array} bytes @param {number} at */
function get8(bytes, at) {
  checkRoom(bytes, at, 1);
  return bytes[at];
}

/** @param {Uint8Array} bytes @param {number} at @param {boolean} little */
function get16(bytes, at, little) {
  checkRoom(bytes, at, 2);
  return little ? bytes[at] | (bytes[at + 1] << 8) : (bytes[at] << 8) | bytes[at + 1];
}

/** Signed. @param {Uint8Array} bytes @param {number} at @param {boolean} little */
function get32(bytes, at, little) {
  checkRoom(bytes, at, 4);
  return little
    ? bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)
    : (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
}

/** @param {Uint8Array} bytes @param {number} at @param {number} size @param {boolean} little @param {boolean} signed */
function getSized(bytes, at, size, little, signed) {
  if (at === undefined) validateNumber(at, 'offset');
  checkSize(size);
  checkRoom(bytes, at, size);
  let value = 0;
  for (let i = 0; i < size; i++) value = value * 256 + bytes[little ? at + size - 1 - i : at + i];
  return signed && value >= 2 ** (size * 8 - 1) ? value - 2 ** (size * 8) : value;
}

/** @param {any} value @param {number} size @param {number} min @param {number} max */
function within(value, size, min, max) {
  const number = +value;
  if (number < min || number > max) throw badValue(number, size, min < 0);
  return number;
}

const asInt16 = (/** @type {any} */ value) => within(value, 2, -0x8000, 0x7fff);
const asInt32 = (/** @type {any} */ value) => within(value, 4, -0x80000000, 0x7fffffff);
const asUint32 = (/** @type {any} */ value) => within(value, 4, 0, 0xffffffff);

/** @param {Uint8Array} bytes @param {number} value @param {number} at */
function put8(bytes, value, at) {
  checkRoom(bytes, at, 1);
  bytes[at] = value;
  return at + 1;
}

/** @param {Uint8Array} bytes @param {number} value @param {number} at @param {boolean} little */
function put16(bytes, value, at, little) {
  checkRoom(bytes, at, 2);
  bytes[at] = little ? value : value >> 8;
  bytes[at + 1] = little ? value >> 8 : value;
  return at + 2;
}

/** @param {Uint8Array} bytes @param {number} value @param {number} at @param {boolean} little */
function put32(bytes, value, at, little) {
  checkRoom(bytes, at, 4);
  bytes[at] = little ? value : value >> 24;
  bytes[at + 1] = little ? value >> 8 : value >> 16;
  bytes[at + 2] = little ? value >> 16 : value >> 8;
  bytes[at + 3] = little ? value >> 24 : value;
  return at + 4;
}

/** @param {Uint8Array} bytes @param {any} value @param {number} at @param {number} size @param {boolean} little @param {boolean} signed */
function putSized(bytes, value, at, size, little, signed) {
  checkSize(size);
  const limit = 2 ** (size * 8 - Number(signed));
  let rest = Math.trunc(within(value, size, signed ? -limit : 0, limit - 1));
  checkRoom(bytes, at, size);
  for (let i = 0; i < size; i++, rest = Math.floor(rest / 256)) {
    bytes[little ? at + i : at + size - 1 - i] = rest;
  }
  return at + size;
}

/** Floats and BigInts pass through here, most significant byte first. */
const scratch = new DataView(new ArrayBuffer(8));

/** @param {Uint8Array} bytes @param {number} at @param {boolean} little */
function getFloat(bytes, at, little) {
  scratch.setInt32(0, get32(bytes, at, little));
  return scratch.getFloat32(0);
}

/** @param {Uint8Array} bytes @param {number} at @param {boolean} little */
function load64(bytes, at, little) {
  checkRoom(bytes, at, 8);
  scratch.setInt32(little ? 4 : 0, get32(bytes, at, little));
  scratch.setInt32(little ? 0 : 4, get32(bytes, at + 4, little));
  return scratch;
}

/** @param {Uint8Array} bytes @param {number} at @param {boolean} little */
function store64(bytes, at, little) {
  checkRoom(bytes, at, 8);
  put32(bytes, scratch.getInt32(little ? 4 : 0), at, little);
  return put32(bytes, scratch.getInt32(little ? 0 : 4), at + 4, little);
}

/** @param {Uint8Array} bytes @param {any} value @param {number} at @param {boolean} little */
function putFloat(bytes, value, at, little) {
  scratch.setFloat32(0, value);
  return put32(bytes, scratch.getInt32(0), at, little);
}

/** @param {Uint8Array} bytes @param {any} value @param {number} at @param {boolean} little */
function putDouble(bytes, value, at, little) {
  scratch.setFloat64(0, value);
  return store64(bytes, at, little);
}

/** @param {Uint8Array} bytes @param {bigint} value @param {number} at @param {boolean} little @param {boolean} signed */
function putBigInt(bytes, value, at, little, signed) {
  const min = signed ? -0x8000000000000000n : 0n;
  const max = signed ? 0x7fffffffffffffffn : 0xffffffffffffffffn;
  if (value < min || value > max) throw badValue(value, 8, signed);
  // The mask refuses what is not a BigInt, which DataView would convert.
  scratch.setBigUint64(0, value & 0xffffffffffffffffn);
  return store64(bytes, at, little);
}

/** @type {Record<string, (this: Uint8Array, ...args: any[]) => number | bigint>} */
// prettier-ignore
const methods = {
  readUInt8(offset = 0) { return get8(this, offset); },
  readUInt16LE(offset = 0) { return get16(this, offset, LE); },
  readUInt16BE(offset = 0) { return get16(this, offset, BE); },
  readUInt32LE(offset = 0) { return get32(this, offset, LE) >>> 0; },
  readUInt32BE(offset = 0) { return get32(this, offset, BE) >>> 0; },
  readUIntLE(offset, size) { return getSized(this, offset, size, LE, false); },
  readUIntBE(offset, size) { return getSized(this, offset, size, BE, false); },
  readInt8(offset = 0) { return (get8(this, offset) << 24) >> 24; },
  readInt16LE(offset = 0) { return (get16(this, offset, LE) << 16) >> 16; },
  readInt16BE(offset = 0) { return (get16(this, offset, BE) << 16) >> 16; },
  readInt32LE(offset = 0) { return get32(this, offset, LE); },
  readInt32BE(offset = 0) { return get32(this, offset, BE); },
  readIntLE(offset, size) { return getSized(this, offset, size, LE, true); },
  readIntBE(offset, size) { return getSized(this, offset, size, BE, true); },
  readFloatLE(offset = 0) { return getFloat(this, offset, LE); },
  readFloatBE(offset = 0) { return getFloat(this, offset, BE); },
  readDoubleLE(offset = 0) { return load64(this, offset, LE).getFloat64(0); },
  readDoubleBE(offset = 0) { return load64(this, offset, BE).getFloat64(0); },
  readBigUInt64LE(offset = 0) { return load64(this, offset, LE).getBigUint64(0); },
  readBigUInt64BE(offset = 0) { return load64(this, offset, BE).getBigUint64(0); },
  readBigInt64LE(offset = 0) { return load64(this, offset, LE).getBigInt64(0); },
  readBigInt64BE(offset = 0) { return load64(this, offset, BE).getBigInt64(0); },

  writeUInt8(value, offset = 0) { return put8(this, within(value, 1, 0, 0xff), offset); },
  writeUInt16LE(value, offset = 0) { return put16(this, within(value, 2, 0, 0xffff), offset, LE); },
  writeUInt16BE(value, offset = 0) { return put16(this, within(value, 2, 0, 0xffff), offset, BE); },
  writeUInt32LE(value, offset = 0) { return put32(this, asUint32(value), offset, LE); },
  writeUInt32BE(value, offset = 0) { return put32(this, asUint32(value), offset, BE); },
  writeUIntLE(value, offset, size) { return putSized(this, value, offset, size, LE, false); },
  writeUIntBE(value, offset, size) { return putSized(this, value, offset, size, BE, false); },
  writeInt8(value, offset = 0) { return put8(this, within(value, 1, -0x80, 0x7f), offset); },
  writeInt16LE(value, offset = 0) { return put16(this, asInt16(value), offset, LE); },
  writeInt16BE(value, offset = 0) { return put16(this, asInt16(value), offset, BE); },
  writeInt32LE(value, offset = 0) { return put32(this, asInt32(value), offset, LE); },
  writeInt32BE(value, offset = 0) { return put32(this, asInt32(value), offset, BE); },
  writeIntLE(value, offset, size) { return putSized(this, value, offset, size, LE, true); },
  writeIntBE(value, offset, size) { return putSized(this, value, offset, size, BE, true); },
  writeFloatLE(value, offset = 0) { return putFloat(this, value, offset, LE); },
  writeFloatBE(value, offset = 0) { return putFloat(this, value, offset, BE); },
  writeDoubleLE(value, offset = 0) { return putDouble(this, value, offset, LE); },
  writeDoubleBE(value, offset = 0) { return putDouble(this, value, offset, BE); },
  writeBigUInt64LE(value, offset = 0) { return putBigInt(this, value, offset, LE, false); },
  writeBigUInt64BE(value, offset = 0) { return putBigInt(this, value, offset, BE, false); },
  writeBigInt64LE(value, offset = 0) { return putBigInt(this, value, offset, LE, true); },
  writeBigInt64BE(value, offset = 0) { return putBigInt(this, value, offset, BE, true); },
};

for (const name of Object.keys(methods)) {
  if (name.includes('UInt')) methods[name.replace('UInt', 'Uint')] = methods[name];
}

module.exports = methods;
