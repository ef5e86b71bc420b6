'use strict';
// Turns the wire format into a value. The bytes may come from anywhere, so every read is checked.

const { Buffer } = require('buffer');
const { RawBuffer, isAnyArrayBuffer } = require('internal/buffer/bytes');
const format = require('internal/clone/format');

const { ChannelHost, ErrorKind, ErrorPart, Host, REGEXP_FLAGS, Tag, VERSION, VIEW_KINDS } = format;

const OLDEST_VERSION = 13;
const FIRST_VERSION_WITH_VIEW_FLAGS = 14;
/** Up to here, a loop is quicker than a call into C. */
const SHORT_TEXT = 8;

const damaged = () => new Error('Unable to deserialize cloned data.');

/** @param {object} owner @param {PropertyKey} key @param {unknown} value @param {boolean} enumerable */
function define(owner, key, value, enumerable) {
  Object.defineProperty(owner, key, {
    __proto__: null,
    value,
    enumerable,
    writable: true,
    configurable: true,
  });
}

class Reader {
  /** @type {any} */
  #bytes;
  #at = 0;
  #version;
  #attached;
  #isForChannel;
  /** @type {any[]} */
  #objects = [];

  /** @param {ArrayBufferView} view @param {object[]} attached @param {boolean} isForChannel */
  constructor(view, attached, isForChannel) {
    this.#isForChannel = isForChannel;
    this.#bytes =
      view instanceof RawBuffer
        ? view
        : new RawBuffer(view.buffer, view.byteOffset, view.byteLength);
    this.#attached = attached;
    this.#version = this.#skip(Tag.VERSION) ? this.#varint() : 0;
    if (this.#version < OLDEST_VERSION || this.#version > VERSION) {
      throw new Error('Unable to deserialize cloned data due to invalid or unsupported version.');
    }
  }

  /** @param {number} count @returns {number} where they begin */
  #take(count) {
    if (!(this.#at + count <= this.#bytes.length)) throw damaged();
    return (this.#at += count) - count;
  }

  /** @returns {number} */
  #byte() {
    return this.#bytes[this.#take(1)];
  }

  /** @param {number} tag @returns {boolean} whether it was next */
  #skip(tag) {
    if (this.#bytes[this.#at] !== tag) return false;
    this.#at++;
    return true;
  }

  #varint() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.#byte();
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** @param {number} wanted */
  #expect(wanted) {
    if (this.#varint() !== wanted) throw damaged();
  }

  /** @returns {number} */
  #double() {
    return this.#bytes.readDoubleLE(this.#take(8));
  }

  /** @param {number} size @returns {Uint8Array} */
  #raw(size) {
    return this.#bytes.subarray(this.#take(size), this.#at);
  }

  /** @param {string} encoding @returns {string} */
  #text(encoding) {
    const start = this.#take(this.#varint());
    if (encoding !== 'latin1' || this.#at - start > SHORT_TEXT)
      return this.#bytes.toString(encoding, start, this.#at);
    let text = '';
    for (let i = start; i < this.#at; i++) text += String.fromCharCode(this.#bytes[i]);
    return text;
  }

  #bigint() {
    const header = this.#varint();
    const digits = Buffer.from(this.#raw(Math.floor(header / 2))).reverse();
    const size = BigInt(`0x0${digits.toString('hex')}`);
    return header % 2 === 1 ? -size : size;
  }

  /** @template T @param {T} object */
  #keep(object) {
    this.#objects.push(object);
    return object;
  }

  /** @returns {any} */
  value() {
    while (this.#skip(Tag.PADDING));
    const tag = this.#byte();
    switch (tag) {
      case Tag.LATIN1:
        return this.#text('latin1');
      case Tag.INT32: {
        const zigzag = this.#varint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
      case Tag.OBJECT:
        return this.#properties(this.#keep({}), Tag.OBJECT_END);
      case Tag.DOUBLE:
        return this.#double();
      case Tag.TRUE:
        return true;
      case Tag.FALSE:
        return false;
      case Tag.NULL:
        return null;
      case Tag.UNDEFINED:
        return undefined;
      case Tag.UTF16:
        return this.#text('utf16le');
      case Tag.UTF8:
        return this.#text('utf8');
      case Tag.UINT32:
        return this.#varint();
      case Tag.BIGINT:
        return this.#bigint();
      case Tag.DENSE:
      case Tag.SPARSE:
        return this.#array(tag === Tag.DENSE);
    }
    const object = this.#builtin(tag);
    if (object === undefined) throw damaged();
    return this.#skip(Tag.VIEW) ? this.#view(object) : object;
  }

  /** @param {number} tag @returns {object | undefined} */
  #builtin(tag) {
    switch (tag) {
      case Tag.REFERENCE:
        return this.#objects[this.#varint()];
      case Tag.ATTACHED:
        return this.#keep(this.#attached[this.#varint()]);
      case Tag.DATE:
        return this.#keep(new Date(this.#double()));
      case Tag.BOXED_TRUE:
      case Tag.BOXED_FALSE:
        return this.#keep(Object(tag === Tag.BOXED_TRUE));
      case Tag.BOXED_NUMBER:
        return this.#keep(Object(this.#double()));
      case Tag.BOXED_BIGINT:
        return this.#keep(Object(this.#bigint()));
      case Tag.BOXED_STRING:
        return this.#keep(Object(this.value()));
      case Tag.REGEXP:
        return this.#regExp();
      case Tag.MAP:
        return this.#map();
      case Tag.SET:
        return this.#set();
      case Tag.BUFFER:
      case Tag.RESIZABLE_BUFFER:
        return this.#buffer(tag === Tag.RESIZABLE_BUFFER);
      case Tag.ERROR:
        return this.#error();
      case Tag.HOST: {
        const id = this.#objects.push(undefined) - 1;
        const isPlain = this.#isForChannel && this.#varint() === ChannelHost.PROPERTIES;
        return (this.#objects[id] = isPlain ? this.value() : this.#host(this.#varint()));
      }
    }
    return undefined;
  }

  /** @param {any} object @param {number} endTag */
  #properties(object, endTag) {
    let count = 0;
    for (; !this.#skip(endTag); count++) {
      const key = this.value();
      if (typeof key !== 'string' && typeof key !== 'number') throw damaged();
      // An inherited setter, such as that of __proto__, must not run.
      if (key in object) define(object, key, this.value(), true);
      else object[key] = this.value();
    }
    this.#expect(count);
    return object;
  }

  /** @param {boolean} isDense */
  #array(isDense) {
    const length = this.#varint();
    const array = this.#keep(/** @type {unknown[]} */ ([]));
    for (let i = 0; isDense && i < length; i++) if (!this.#skip(Tag.HOLE)) array[i] = this.value();
    if (array.length !== length) array.length = length;
    this.#properties(array, isDense ? Tag.DENSE_END : Tag.SPARSE_END);
    this.#expect(length);
    return array;
  }

  #map() {
    const map = this.#keep(new Map());
    let count = 0;
    for (; !this.#skip(Tag.MAP_END); count += 2) map.set(this.value(), this.value());
    this.#expect(count);
    return map;
  }

  #set() {
    const set = this.#keep(new Set());
    let count = 0;
    for (; !this.#skip(Tag.SET_END); count++) set.add(this.value());
    this.#expect(count);
    return set;
  }

  #regExp() {
    const source = this.value();
    const bits = this.#varint();
    const flags = [...REGEXP_FLAGS].filter((_, bit) => bits & (1 << bit));
    return this.#keep(new RegExp(source, flags.join('')));
  }

  /** @param {boolean} isResizable */
  #buffer(isResizable) {
    const size = this.#varint();
    const options = isResizable ? { maxByteLength: this.#varint() } : undefined;
    const bytes = this.#raw(size);
    const buffer = new ArrayBuffer(size, options);
    new Uint8Array(buffer).set(bytes);
    return this.#keep(buffer);
  }

  /** @param {object} buffer */
  #view(buffer) {
    const letter = this.#byte();
    const Type = VIEW_KINDS.find((kind) => kind.letter === letter)?.Type;
    if (Type === undefined || !isAnyArrayBuffer(buffer)) throw damaged();
    const offset = this.#varint();
    const length = this.#varint() / (Type.BYTES_PER_ELEMENT ?? 1);
    const tracks = this.#version >= FIRST_VERSION_WITH_VIEW_FLAGS && this.#varint() & 1;
    return this.#keep(new Type(buffer, offset, tracks ? undefined : length));
  }

  #error() {
    const name = Object.keys(ErrorKind).find((kind) => this.#skip(ErrorKind[kind])) ?? 'Error';
    const error = this.#keep(new (Reflect.get(globalThis, name))());
    define(error, 'stack', undefined, false);
    for (let part; (part = this.#byte()) !== ErrorPart.END;) {
      if (part === ErrorPart.MESSAGE) define(error, 'message', this.value(), false);
      else if (part === ErrorPart.STACK) error.stack = this.value();
      else if (part === ErrorPart.CAUSE) define(error, 'cause', this.value(), false);
      else throw damaged();
    }
    return error;
  }

  /** @param {number} kind */
  #host(kind) {
    if (kind === Host.DOM_EXCEPTION) {
      const [message, name, stack] = this.value();
      const { DOMException } = require('internal/web/dom_exception');
      return Object.assign(new DOMException(message, name), { stack });
    }
    if (kind === Host.STAND_IN)
      return require('internal/messaging/stand_ins').revive(this.value(), this.value());
    if (kind === Host.CRYPTO_KEY)
      return require('internal/crypto/subtle/crypto_key').toCryptoKey(this.value());
    const bytes = this.#raw(this.#varint());
    if (kind < VIEW_KINDS.length) return new VIEW_KINDS[kind].Type(new Uint8Array(bytes).buffer);
    if (kind === Host.CERTIFICATE)
      return new (require('internal/crypto/x509').X509Certificate)(bytes);
    if (kind === Host.KEY)
      return require('internal/crypto/key_clone').unpackKey(this.value(), bytes);
    if (kind !== Host.BLOB && kind !== Host.FILE) throw damaged();
    const { Blob, File } = require('internal/buffer/blob');
    const [type, name, lastModified] = this.value();
    return kind === Host.BLOB
      ? new Blob([bytes], { type })
      : new File([bytes], name, { type, lastModified });
  }
}

/** @param {ArrayBufferView} bytes @param {object[]} [attached] what came beside them */
const read = (bytes, attached = []) => new Reader(bytes, attached, false).value();

/** @param {ArrayBufferView} bytes */
const readFromChannel = (bytes) => new Reader(bytes, [], true).value();

module.exports = { read, readFromChannel };
