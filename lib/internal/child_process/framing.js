'use strict';
// How messages lie in a channel's bytes. Both formats are Node's, so either end may be a Node.

const { Buffer } = require('buffer');

const NEWLINE = 10;
const HEADER_SIZE = 4;

/** Keeps the start of a message until the rest has come. */
class Framing {
  /** @type {Uint8Array[]} */
  parts = [];
  size = 0;

  get isMidMessage() {
    return this.parts.length > 0;
  }

  /** @param {Uint8Array} bytes which are copied */
  keep(bytes) {
    if (bytes.length === 0) return;
    this.parts.push(Buffer.from(bytes));
    this.size += bytes.length;
  }

  /** All that was kept, and then `last`. @param {Uint8Array} last */
  take(last) {
    const whole = Buffer.concat([...this.parts, last]);
    this.parts = [];
    this.size = 0;
    return whole;
  }
}

/** A line of JSON for each message. */
class JsonFraming extends Framing {
  /** @param {unknown} message @returns {string | Uint8Array} */
  encode(message) {
    return `${JSON.stringify(message)}\n`;
  }

  /** @param {Uint8Array} bytes @returns {Generator<unknown>} */
  *decode(bytes) {
    const end = bytes.lastIndexOf(NEWLINE);
    const lines = end < 0 ? [] : this.take(bytes.subarray(0, end)).toString().split('\n');
    this.keep(bytes.subarray(end + 1));
    for (const line of lines) yield JSON.parse(line);
  }
}

/** A big-endian size, then a structured clone. */
class AdvancedFraming extends Framing {
  /** How many bytes must be at hand before it is worth joining them. */
  needed = HEADER_SIZE;

  /** @param {unknown} message @returns {string | Uint8Array} */
  encode(message) {
    const body = require('internal/clone/writer').writeForChannel(message);
    const header = Buffer.alloc(HEADER_SIZE);
    header.writeUInt32BE(body.length);
    return Buffer.concat([header, body]);
  }

  /** @param {Uint8Array} bytes @returns {Generator<unknown>} */
  *decode(bytes) {
    if (this.size + bytes.length < this.needed) return this.keep(bytes);
    const bodies = [];
    let rest = this.take(bytes);
    for (;;) {
      this.needed = HEADER_SIZE + (rest.length < HEADER_SIZE ? 0 : rest.readUInt32BE(0));
      if (rest.length < this.needed) break;
      bodies.push(rest.subarray(HEADER_SIZE, this.needed));
      rest = rest.subarray(this.needed);
    }
    this.keep(rest);
    for (const body of bodies) yield require('internal/clone/reader').readFromChannel(body);
  }
}

/** @param {string} serialization */
const framingFor = (serialization) =>
  serialization === 'advanced' ? new AdvancedFraming() : new JsonFraming();

module.exports = { framingFor };
