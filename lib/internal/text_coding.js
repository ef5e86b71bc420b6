'use strict';
// TextEncoder and TextDecoder.

const { errors, isAnyArrayBuffer, isUint8Array } = require('internal/buffer/bytes');
const { UTF8 } = require('internal/encodings');
const { validateString } = require('internal/validate');
const { defineInterface, inspectAs, kInspect } = require('internal/web/interface');

const native = binding('buffer');
const labels = () => require('internal/text_coding/labels');
const singleByte = () => require('internal/text_coding/single_byte');

const BOM = 0xfeff;
const NO_BYTES = new Uint8Array(0);

/** @param {unknown} options */
function validateOptions(options) {
  if (options != null && Object(options) !== options) {
    throw errors().invalidArgType('options', 'object', options);
  }
}

/** @param {string} label */
function notSupported(label) {
  const message = `The "${label}" encoding is not supported`;
  return errors().codedError(RangeError, 'ERR_ENCODING_NOT_SUPPORTED', message);
}

/** @param {unknown} input @returns {ArrayBufferView} */
function viewOf(input) {
  if (ArrayBuffer.isView(input)) return input;
  if (isAnyArrayBuffer(input)) return input.byteLength === 0 ? NO_BYTES : new Uint8Array(input);
  const kinds = 'SharedArrayBuffer, ArrayBuffer or ArrayBufferView';
  const message = `The "list" argument must be an instance of ${kinds}.`;
  throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(input = '') {
    const text = `${input}`;
    const bytes = new Uint8Array(native.byteLength(text, UTF8));
    native.writeString(bytes, 0, bytes.length, text, UTF8);
    return bytes;
  }

  /** @param {string} src @param {Uint8Array} dest */
  encodeInto(src, dest) {
    validateString(src, 'src');
    if (!isUint8Array(dest)) throw errors().invalidArgType('dest', 'Uint8Array', dest);
    return native.encodeInto(src, dest);
  }

  /** @param {number} _depth @param {object} options */
  [kInspect](_depth, options) {
    return require('util').inspect({ encoding: this.encoding }, options);
  }
}

class TextDecoder {
  #encoding;
  #fatal;
  #ignoreBOM;
  /** UTF-8 needs one only for a stream. @type {object | undefined} */
  #converter;
  /** In place of a converter. @type {string[] | undefined} */
  #table;
  #inStream = false;
  #atStart = true;

  /** @param {unknown} [encoding] @param {{ fatal?: unknown, ignoreBOM?: unknown }} [options] */
  constructor(encoding = 'utf-8', options = undefined) {
    const label = `${encoding}`;
    validateOptions(options);
    const name = label === 'utf-8' || label === 'utf8' ? 'utf-8' : labels().encodingOfLabel(label);
    if (name === undefined) throw notSupported(label);
    this.#encoding = name;
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
    if (name === 'utf-8') return;
    this.#table = singleByte().tableOf(name);
    if (this.#table === undefined) this.#open();
  }

  /** @param {any} value @returns {TextDecoder} */
  static #checked(value) {
    if (Object(value) === value && #encoding in value) return value;
    throw errors().invalidThis('TextDecoder');
  }

  get encoding() {
    return TextDecoder.#checked(this).#encoding;
  }

  get fatal() {
    return TextDecoder.#checked(this).#fatal;
  }

  get ignoreBOM() {
    return TextDecoder.#checked(this).#ignoreBOM;
  }

  /** @param {unknown} [input] @param {{ stream?: unknown }} [options] */
  decode(input = NO_BYTES, options = undefined) {
    TextDecoder.#checked(this);
    const bytes = viewOf(input);
    validateOptions(options);
    const flush = !options?.stream;
    const text = this.#convert(bytes, flush);
    const dropsBom = this.#atStart && !this.#ignoreBOM && this.#encoding.startsWith('utf-');
    this.#inStream = !flush;
    this.#atStart = flush || (this.#atStart && text === '');
    if (text === undefined) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw errors().codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    return dropsBom && text.charCodeAt(0) === BOM ? text.slice(1) : text;
  }

  #open() {
    this.#converter ??= binding('converter').open(labels().icuName(this.#encoding), this.#fatal);
    if (this.#converter === undefined) throw notSupported(this.#encoding);
    return this.#converter;
  }

  /** Undefined for malformed bytes, if they are fatal. @param {ArrayBufferView} bytes @param {boolean} flush */
  #convert(bytes, flush) {
    if (this.#encoding === 'utf-8' && flush && !this.#inStream) {
      if (this.#fatal && !native.isUtf8(bytes)) return undefined;
      return native.readString(bytes, 0, bytes.byteLength, UTF8);
    }
    if (this.#table !== undefined) return singleByte().decodeBy(this.#table, bytes, this.#fatal);
    return binding('converter').decode(this.#open(), bytes, flush);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { encoding, fatal, ignoreBOM } = TextDecoder.#checked(this);
    return inspectAs(this, { encoding, fatal, ignoreBOM }, depth, options);
  }
}

defineInterface(TextEncoder);
defineInterface(TextDecoder);

module.exports = { TextDecoder, TextEncoder };
