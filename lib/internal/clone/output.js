'use strict';
// Writes the numbers, strings and bytes of the wire format.

const { Buffer } = require('buffer');
const { Tag } = require('internal/clone/format');

const FIRST_SIZE = 4096;
/** Up to here, a loop is quicker than a call into C. */
const SHORT_TEXT = 48;
const MAX_VARINT_SIZE = 8;
const WIDE = /[\u0100-\uffff]/;

/** The first bytes of every output, unless a getter has begun another meanwhile. @type {any} */
let spare;

class Output {
  /** @type {any} */
  bytes = spare ?? Buffer.allocUnsafeSlow(FIRST_SIZE);
  size = 0;

  constructor() {
    spare = undefined;
  }

  /** @returns {Uint8Array} valid until the next output is made */
  finish() {
    if (this.bytes.length === FIRST_SIZE) spare = this.bytes;
    return new Uint8Array(this.bytes.buffer, 0, this.size);
  }

  /** @param {number} count */
  reserve(count) {
    if (this.size + count <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(this.bytes.length * 2 + count);
    larger.set(this.bytes);
    this.bytes = larger;
  }

  /** @param {number} value */
  byte(value) {
    this.reserve(1);
    this.bytes[this.size++] = value;
  }

  /** @param {number} value */
  varint(value) {
    this.reserve(MAX_VARINT_SIZE);
    for (; value > 127; value = Math.floor(value / 128))
      this.bytes[this.size++] = (value & 127) | 128;
    this.bytes[this.size++] = value;
  }

  /** @param {number} tag @param {number} value */
  tagged(tag, value) {
    this.byte(tag);
    this.varint(value);
  }

  /** @param {number} tag @param {number} value */
  double(tag, value) {
    this.byte(tag);
    this.reserve(8);
    this.size = this.bytes.writeDoubleLE(value, this.size);
  }

  /** @param {Uint8Array} bytes */
  raw(bytes) {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.size);
    this.size += bytes.length;
  }

  /** @param {number} value */
  number(value) {
    if (Object.is(value | 0, value)) this.tagged(Tag.INT32, ((value << 1) ^ (value >> 31)) >>> 0);
    else this.double(Tag.DOUBLE, value);
  }

  /** @param {number} tag @param {bigint} value */
  bigint(tag, value) {
    const hex = value === 0n ? '' : (value < 0n ? -value : value).toString(16);
    const digits = Buffer.from(hex.padStart(Math.ceil(hex.length / 16) * 16, '0'), 'hex');
    this.tagged(tag, digits.length * 2 + (value < 0n ? 1 : 0));
    this.raw(digits.reverse());
  }

  /** @param {string} text */
  string(text) {
    const { length } = text;
    if (length <= SHORT_TEXT && this.#shortLatin1(text)) return;
    const isWide = WIDE.test(text);
    const size = isWide ? length * 2 : length;
    // Wide characters begin at an even offset.
    if (isWide && (this.size + Math.ceil((32 - Math.clz32(size)) / 7)) % 2 === 0)
      this.byte(Tag.PADDING);
    this.tagged(isWide ? Tag.UTF16 : Tag.LATIN1, size);
    this.reserve(size);
    this.size += this.bytes.write(text, this.size, isWide ? 'utf16le' : 'latin1');
  }

  /** @param {string} text @returns {boolean} false, with nothing written, if it is wide */
  #shortLatin1(text) {
    this.reserve(text.length + 2);
    const { bytes } = this;
    let at = this.size;
    bytes[at++] = Tag.LATIN1;
    bytes[at++] = text.length;
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit > 255) return false;
      bytes[at++] = unit;
    }
    this.size = at;
    return true;
  }
}

module.exports = { Output };
