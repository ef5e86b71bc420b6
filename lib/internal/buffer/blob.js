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
/** Makes a Blob unreadable once `isCurrent` says no. @type {(blob: Blob, isCurrent: () => boolean) => void} */
let tieBlob;

class Blob {
  /** @type {Uint8Array} */
  #bytes;
  #type;
  /** One for each file that its bytes came from. @type {(() => boolean)[]} */
  #ties = [];
  #isWholeFile = false;

  static {
    bytesOfBlob = (value) => (#bytes in value ? value.#readForClone() : undefined);
    tieBlob = (blob, isCurrent) => {
      blob.#ties = [isCurrent];
      blob.#isWholeFile = true;
    };
  }

  /** @param {any} sources @param {any} [options] */
  constructor(sources = [], options = undefined) {
    if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
      throw errors().invalidArgType('sources', 'a sequence', sources);
    }
    if (options != null && Object(options) !== options) {
      throw errors().invalidArgType('options', 'a dictionary', options);
    }
    const parts = Array.from(sources, (source) => this.#takePart(source));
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
  #takePart(source) {
    if (Object(source) === source && #bytes in source) {
      this.#ties = this.#ties.concat(source.#ties);
      return source.#bytes;
    }
    if (isAnyArrayBuffer(source)) return new Uint8Array(source);
    if (!ArrayBuffer.isView(source)) return `${source}`;
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }

  /** @param {any} value @returns {Blob} */
  static #checked(value) {
    if (Object(value) === value && #bytes in value) return value;
    throw errors().invalidThis('Blob');
  }

  #read() {
    if (this.#ties.every((isCurrent) => isCurrent())) return this.#bytes;
    const { DOMException } = require('internal/web/dom_exception');
    throw new DOMException('The blob could not be read', 'NotReadableError');
  }

  #readForClone() {
    if (!this.#isWholeFile) return this.#read();
    throw errors().invalidState('File-backed Blobs are not cloneable', TypeError);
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
    part.#ties = this.#ties;
    return part;
  }

  async arrayBuffer() {
    return new Uint8Array(Blob.#checked(this).#read()).buffer;
  }

  async text() {
    const { TextDecoder } = require('internal/text_coding');
    return new TextDecoder().decode(Blob.#checked(this).#read());
  }

  async bytes() {
    return new Uint8Array(Blob.#checked(this).#read());
  }

  stream() {
    const blob = Blob.#checked(this);
    return require('internal/web_streams/sources').streamOfBytes(() => blob.#read());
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

module.exports = { Blob, File, bytesOfBlob, objectUrls, resolveObjectURL, tieBlob };
