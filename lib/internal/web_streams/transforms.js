'use strict';
// The standard's ready-made pairs of streams: text coding and compression.

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { TextDecoder, TextEncoder } = require('internal/text_coding');
const { stateOf } = require('internal/web/interface');
const { expose } = require('internal/web_streams/exposure');
const { TransformStream } = require('internal/web_streams/transform');

/** @typedef {import('internal/web_streams/transform').TransformStreamDefaultController} Controller */
/** @typedef {string | Uint8Array} Output */

const kParts = Symbol('kParts');

/** @param {(chunk: unknown) => Output} convert @param {() => Output} finish */
function transformBy(convert, finish) {
  /** @param {Controller} controller @param {Output} output */
  const emit = (controller, output) => void (output.length > 0 && controller.enqueue(output));
  const { readable, writable } = new TransformStream({
    /** @param {unknown} chunk @param {Controller} controller */
    transform: (chunk, controller) => emit(controller, convert(chunk)),
    flush: (/** @type {Controller} */ controller) => emit(controller, finish()),
  });
  return { readable, writable };
}

class TextEncoderStream {
  constructor() {
    const encoder = new TextEncoder();
    // The first half of a surrogate pair waits for the next chunk.
    let held = '';
    /** @param {unknown} chunk */
    const convert = (chunk) => {
      const text = `${held}${chunk}`;
      held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      return encoder.encode(text.slice(0, text.length - held.length));
    };
    this[kParts] = { encoding: 'utf-8', ...transformBy(convert, () => encoder.encode(held)) };
  }
}

/** @param {unknown} chunk @returns {asserts chunk is ArrayBuffer | ArrayBufferView} */
function checkBytes(chunk) {
  if (ArrayBuffer.isView(chunk) || require('util/types').isAnyArrayBuffer(chunk)) return;
  throw invalidArgType('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
}

class TextDecoderStream {
  constructor(label = 'utf-8', options = {}) {
    const decoder = new TextDecoder(label, options);
    const { encoding, fatal, ignoreBOM } = decoder;
    /** @param {unknown} chunk */
    const convert = (chunk) => {
      checkBytes(chunk);
      return decoder.decode(chunk, { stream: true });
    };
    this[kParts] = { encoding, fatal, ignoreBOM, ...transformBy(convert, () => decoder.decode()) };
  }
}

/** The zlib classes that compress and decompress each format. */
const FORMATS = new Map([
  ['deflate', ['Deflate', 'Inflate']],
  ['deflate-raw', ['DeflateRaw', 'InflateRaw']],
  ['gzip', ['Gzip', 'Gunzip']],
  ['brotli', ['BrotliCompress', 'BrotliDecompress']],
]);

/** The zlib stream refuses other types itself. @param {unknown} chunk */
function checkCompressible(chunk) {
  if (require('util/types').isSharedArrayBuffer(ArrayBuffer.isView(chunk) ? chunk.buffer : chunk))
    throw invalidArgType('chunk', ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'], chunk);
}

/** @param {unknown} format @param {0 | 1} direction */
function zlibPair(format, direction) {
  const names = FORMATS.get(`${format}`);
  if (!names) throw invalidArgValue('format', format);
  const { asAbort, readableToWeb, writableToWeb } = require('internal/web_streams/to_web');
  const zlib = require('internal/builtins').requireBuiltin('zlib');
  const stream = zlib[`create${names[direction]}`]({ rejectGarbageAfterEnd: true });
  /** The standard makes bad data a TypeError. @param {(CodedError & { errno?: number }) | undefined} error */
  const translate = (error) =>
    error?.errno === undefined
      ? asAbort(error)
      : Object.assign(new TypeError(error.message, { cause: error }), { code: error.code });
  const { BROTLI_OPERATION_FINISH, Z_FINISH } = zlib.constants;
  // zlib finds that the data is cut short only after 'finish', too late to fail the close.
  const checkWhole = () =>
    stream.flush(names[1].startsWith('Brotli') ? BROTLI_OPERATION_FINISH : Z_FINISH);
  return {
    readable: readableToWeb(stream, {}, translate),
    writable: writableToWeb(
      stream,
      translate,
      checkCompressible,
      direction === 1 ? checkWhole : undefined,
    ),
  };
}

class CompressionStream {
  /** @param {unknown} format */
  constructor(format) {
    this[kParts] = zlibPair(format, 0);
  }
}

class DecompressionStream {
  /** @param {unknown} format */
  constructor(format) {
    this[kParts] = zlibPair(format, 1);
  }
}

/** @param {Function} Class @param {string[]} attributes */
function definePair(Class, ...attributes) {
  for (const key of [...attributes, 'readable', 'writable']) {
    Object.defineProperty(Class.prototype, key, {
      configurable: true,
      get() {
        return stateOf(this, kParts, Class.name)[key];
      },
    });
  }
  expose(Class, (pair) => pair[kParts]);
}

definePair(TextEncoderStream, 'encoding');
definePair(TextDecoderStream, 'encoding', 'fatal', 'ignoreBOM');
definePair(CompressionStream);
definePair(DecompressionStream);

module.exports = { TextEncoderStream, TextDecoderStream, CompressionStream, DecompressionStream };
