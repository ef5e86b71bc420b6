'use strict';
// Turns a run of chunks into text, holding back a character that a chunk's end cuts in two.

const { Buffer } = require('buffer');
const { errors } = require('internal/buffer/bytes');
const { encodingId, normalizeEncoding } = require('internal/encodings');
const { validateBytes } = require('internal/validate');

const { copy, readString } = binding('buffer');

const kState = Symbol('state');

/**
 * @typedef {object} State
 * @property {number} id the encoding's
 * @property {((bytes: Uint8Array, state: State) => void) | undefined} measureTail
 * @property {Uint8Array} tail the bytes held back
 * @property {number} held how many they are
 * @property {number} total how many the whole character takes
 */

/** @param {State} state @param {number} held @param {number} total */
function hold(state, held, total) {
  state.held = held;
  state.total = held > 0 ? total : 0;
}

/** @param {Uint8Array} bytes @param {State} state */
function utf8Tail(bytes, state) {
  hold(state, 0, 0);
  for (let held = 1; held <= 3 && held <= bytes.length; held++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - held] << 24));
    if (leadingOnes === 1) continue;
    if (leadingOnes > held && leadingOnes <= 4) hold(state, held, leadingOnes);
    return;
  }
}

/** @param {Uint8Array} bytes @param {State} state */
function utf16Tail(bytes, state) {
  const odd = bytes.length % 2;
  const endsInLeadSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
  // As in Node, a unit that arrived byte by byte is passed on without waiting for its partner.
  const cameInHalves = state.held === 1 && bytes.length === 2;
  if (endsInLeadSurrogate && !cameInHalves) hold(state, 2 + odd, 4);
  else hold(state, odd, 2);
}

/** @param {Uint8Array} bytes @param {State} state */
const base64Tail = (bytes, state) => hold(state, bytes.length % 3, 3);

/** @type {Record<string, State['measureTail']>} */
const TAILS = { utf8: utf8Tail, utf16le: utf16Tail, base64: base64Tail, base64url: base64Tail };

/**
 * A function, as packages call it on objects of their own.
 * @this {any}
 * @param {string} [encoding]
 */
function StringDecoder(encoding) {
  const name = normalizeEncoding(encoding);
  if (name === undefined) throw errors().unknownEncoding(encoding);
  this.encoding = name;
  const tail = Buffer.alloc(4);
  this[kState] = { id: encodingId(name), measureTail: TAILS[name], tail, held: 0, total: 0 };
}

/** @param {any} decoder @returns {State} */
function stateOf(decoder) {
  const state = decoder?.[kState];
  if (state === undefined) throw errors().invalidThis('StringDecoder');
  return state;
}

/** @param {string | ArrayBufferView} buf @returns {string} */
StringDecoder.prototype.write = function write(buf) {
  if (typeof buf === 'string') return buf;
  validateBytes(buf, 'buf');
  const state = stateOf(this);
  if (state.measureTail === undefined) return readString(buf, 0, buf.byteLength, state.id);

  let bytes = /** @type {Uint8Array} */ (buf);
  if (state.held > 0 || !(buf instanceof Uint8Array)) {
    bytes = new Uint8Array(state.held + buf.byteLength);
    copy(buf, 0, buf.byteLength, bytes, copy(state.tail, 0, state.held, bytes, 0));
  }
  state.measureTail(bytes, state);
  const end = bytes.length - state.held;
  if (state.held > 0) copy(bytes, end, bytes.length, state.tail, 0);
  return readString(bytes, 0, end, state.id);
};

/** @param {string | ArrayBufferView} [buf] */
StringDecoder.prototype.end = function end(buf) {
  const text = buf === undefined ? '' : this.write(buf);
  const state = stateOf(this);
  const rest = readString(state.tail, 0, state.held, state.id);
  hold(state, 0, 0);
  return text + rest;
};

// The rest is undocumented, but packages use it.

/** @param {Uint8Array} buf @param {number} offset */
StringDecoder.prototype.text = function text(buf, offset) {
  hold(stateOf(this), 0, 0);
  return this.write(buf.slice(offset));
};

/** @param {(state: State) => unknown} read */
const stateGetter = (read) => ({
  configurable: true,
  enumerable: true,
  get() {
    return read(stateOf(this));
  },
});

Object.defineProperties(StringDecoder.prototype, {
  lastChar: stateGetter((state) => state.tail),
  lastNeed: stateGetter((state) => state.total - state.held),
  lastTotal: stateGetter((state) => state.total),
});

module.exports = { StringDecoder };
