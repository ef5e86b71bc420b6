'use strict';
// Blob and File. Their bytes never change, so a slice shares them and a reader gets a copy.

const { Buffer } = require('buffer');
const { errors, isAnyArrayBuffer } = require('internal/buffer/bytes');
const {
  defineInterface,
  inspectAs,
  kInspect,
  requireArguments,
} = require('internal/web/interface');

/** The Blob that each "blob:" URL stands for. @type {Map<string, Blob>} */
const objectUrls = new Map();

/** @param {unknown} type */
function mediaType(type) {
  const text = `${type}`;
  return /[^ -~]/.test(text) ? '' : text.toLowerCase();
}

/** @param {any} value @param {number} size */
function sliceIndex(value, size) {
  // Web IDL rounds a half to the even side.
  const rounded = Math.round(value) || 0;
  const index = rounded - value === 0.5 ? rounded - Math.abs(rounded % 2) : rounded;
  return index < 0 ? Math.max(size + index, 0) : Math.min(index, size);
}

/** Undefined for what is no Blob. @type {(value: object) => Uint8Array | undefined} */
let bytesOfBlob;

class Blob {
  /** @type {Uint8Array} */
  #bytes;
  #type;

  static {
    bytesOfBlob = (value) => (#bytes in value ? value.#bytes : undefined);
  }

  /** @param {any} sources @param {any} [options] */
  constructor(sources = [], options = undefined) {
    if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
      throw errors().invalidArgType('sources', 'a sequence', sources);
    }
    if (options != null && Object(options) !== options) {
      throw errors().invalidArgType('options', 'a dictionary', options);
    }
    const parts = Array.from(sources, (source) => Blob.#bytesOf(source));
    const { endings = 'transparent', type = '' } = options ?? {};
    const isNative = `${endings}` === 'native';
    if (!isNative && `${endings}` !== 'transparent') {
      throw errors().invalidArgValue('options.endings', endings);
    }
    /** @param {string} text */
    const encode = (text) => Buffer.from(isNative ? text.replace(/\r\n?/g, '\n') : text);
    this.#bytes = Buffer.concat(
      parts.map((part) => (typeof part === 'string' ? encode(part) : part)),
    );
    this.#type = mediaType(type);
  }

  /** @param {any} source @returns {Uint8Array | string} */
  static #bytesOf(source) {
    if (Object(source) === source && #bytes in source) return source.#bytes;
    if (isAnyArrayBuffer(source)) return new Uint8Array(source);
    if (!ArrayBuffer.isView(source)) return `${source}`;
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }

  /** @param {any} value @returns {Blob} */
  static #checked(value) {
    if (Object(value) === value && #bytes in value) return value;
    throw errors().invalidThis('Blob');
  }

  get type() {
    return Blob.#checked(this).#type;
  }

  get size() {
    return Blob.#checked(this).#bytes.length;
  }

  slice(start = 0, end = Infinity, contentType = '') {
    const bytes = Blob.#checked(this).#bytes;
    const part = new Blob([], { type: contentType });
    part.#bytes = bytes.subarray(sliceIndex(start, bytes.length), sliceIndex(end, bytes.length));
    return part;
  }

  async arrayBuffer() {
    return new Uint8Array(Blob.#checked(this).#bytes).buffer;
  }

  async text() {
    const { TextDecoder } = require('internal/text_coding');
    return new TextDecoder().decode(Blob.#checked(this).#bytes);
  }

  async bytes() {
    return new Uint8Array(Blob.#checked(this).#bytes);
  }

  stream() {
    return require('internal/web_streams/sources').streamOfBytes(Blob.#checked(this).#bytes);
  }

  textStream() {
    const { TextDecoderStream } = require('internal/web_streams/transforms');
    return Blob.#checked(this).stream().pipeThrough(new TextDecoderStream());
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs(this, { size: this.size, type: this.type }, depth, options);
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /** @param {any} fileBits @param {unknown} fileName @param {any} [options] */
  constructor(fileBits, fileName, options = undefined) {
    requireArguments(arguments.length, 'fileBits', 'fileName');
    super(fileBits, options);
    const lastModified = options?.lastModified;
    this.#name = `${fileName}`.toWellFormed();
    this.#lastModified = lastModified === undefined ? Date.now() : +lastModified || 0;
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { size, type, name, lastModified } = this;
    return inspectAs(this, { size, type, name, lastModified }, depth, options);
  }
}

defineInterface(Blob);
defineInterface(File);

/** @param {unknown} url */
const resolveObjectURL = (url) => objectUrls.get(`${url}`);

module.exports = { Blob, File, bytesOfBlob, objectUrls, resolveObjectURL };
