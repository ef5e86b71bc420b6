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

/** @typedef {InstanceType<typeof import('internal/fs/blob').FileRange>} FileRange */
/** @typedef {Uint8Array | FileRange} Part */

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

/** @param {Part} part @returns {part is Uint8Array} */
const isInMemory = (part) => ArrayBuffer.isView(part);

/** Copies each run of parts in memory into one. @param {Part[]} parts */
function gather(parts) {
  /** @type {Part[]} */
  const gathered = [];
  /** @type {Uint8Array[]} */
  const run = [];
  for (const part of parts) {
    if (isInMemory(part)) run.push(part);
    else gathered.push(Buffer.concat(run.splice(0)), part);
  }
  return [...gathered, Buffer.concat(run)];
}

/** @param {Part[]} parts @param {number} start @param {number} end */
function sliceParts(parts, start, end) {
  let offset = 0;
  return parts.flatMap((part) => {
    const from = Math.max(start - offset, 0);
    const to = Math.min(end - offset, part.length);
    offset += part.length;
    return from < to ? [part.subarray(from, to)] : [];
  });
}

/** @param {Uint8Array[]} pieces */
const joined = (pieces) => (pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));

/** @param {Part[]} parts */
async function readFiles(parts) {
  const pieces = [];
  for (const part of parts) pieces.push(isInMemory(part) ? part : await part.read());
  return joined(pieces);
}

/** Undefined for what is no Blob. @type {(value: object) => Uint8Array | undefined} */
let bytesOfBlob;
/** @type {(blob: Blob, file: FileRange) => void} */
let backByFile;

class Blob {
  /** @type {Part[]} */
  #parts;
  #type;
  #isWholeFile = false;

  static {
    bytesOfBlob = (value) => (#parts in value ? value.#readForClone() : undefined);
    backByFile = (blob, file) => {
      blob.#parts = [file];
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
    const parts = Array.from(sources, (source) => Blob.#partsOf(source)).flat();
    const { endings = 'transparent', type = '' } = options ?? {};
    const isNative = `${endings}` === 'native';
    if (!isNative && `${endings}` !== 'transparent') {
      throw errors().invalidArgValue('options.endings', endings);
    }
    /** @param {string} text */
    const encode = (text) => Buffer.from(isNative ? text.replace(/\r\n?/g, '\n') : text);
    this.#parts = gather(parts.map((part) => (typeof part === 'string' ? encode(part) : part)));
    this.#type = mediaType(type);
  }

  /** @param {any} source @returns {Part[] | Uint8Array | string} */
  static #partsOf(source) {
    if (Object(source) === source && #parts in source) return source.#parts;
    if (isAnyArrayBuffer(source)) return new Uint8Array(source);
    if (!ArrayBuffer.isView(source)) return `${source}`;
    return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  }

  /** @param {any} value @returns {Blob} */
  static #checked(value) {
    if (Object(value) === value && #parts in value) return value;
    throw errors().invalidThis('Blob');
  }

  /** Undefined if some of its bytes are in a file. */
  #inMemory() {
    return this.#parts.every(isInMemory) ? joined(this.#parts) : undefined;
  }

  #size() {
    return this.#parts.reduce((sum, part) => sum + part.length, 0);
  }

  #readForClone() {
    if (!this.#isWholeFile)
      return joined(this.#parts.map((part) => (isInMemory(part) ? part : part.readSync())));
    throw errors().invalidState('File-backed Blobs are not cloneable', TypeError);
  }

  get type() {
    return Blob.#checked(this).#type;
  }

  get size() {
    return Blob.#checked(this).#size();
  }

  slice(start = 0, end = Infinity, contentType = '') {
    const size = Blob.#checked(this).#size();
    const part = new Blob([], { type: contentType });
    part.#parts = sliceParts(this.#parts, sliceIndex(start, size), sliceIndex(end, size));
    return part;
  }

  async arrayBuffer() {
    return new Uint8Array(Blob.#checked(this).#inMemory() ?? (await readFiles(this.#parts))).buffer;
  }

  async text() {
    const { TextDecoder } = require('internal/text_coding');
    return new TextDecoder().decode(
      Blob.#checked(this).#inMemory() ?? (await readFiles(this.#parts)),
    );
  }

  async bytes() {
    return new Uint8Array(Blob.#checked(this).#inMemory() ?? (await readFiles(this.#parts)));
  }

  stream() {
    const blob = Blob.#checked(this);
    return require('internal/web_streams/sources').streamOfParts(blob.#parts);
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

module.exports = { Blob, File, backByFile, bytesOfBlob, objectUrls, resolveObjectURL };
