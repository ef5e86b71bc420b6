'use strict';
// Many packages require this and never compress, so streams load with the first class that is read.

const { Buffer } = require('buffer');
const { defineMissing, invalidArgType } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const { validateFunction, validateUint32 } = require('internal/validate');
const { codes, constants } = require('internal/zlib/constants');

const MODES = {
  Deflate: constants.DEFLATE,
  Inflate: constants.INFLATE,
  Gzip: constants.GZIP,
  Gunzip: constants.GUNZIP,
  DeflateRaw: constants.DEFLATERAW,
  InflateRaw: constants.INFLATERAW,
  Unzip: constants.UNZIP,
  BrotliCompress: constants.BROTLI_ENCODE,
  BrotliDecompress: constants.BROTLI_DECODE,
  ZstdCompress: constants.ZSTD_COMPRESS,
  ZstdDecompress: constants.ZSTD_DECOMPRESS,
};

/** @param {any} input @returns {any} a Buffer if the input is text or bytes */
function asBuffer(input) {
  if (ArrayBuffer.isView(input))
    return Buffer.from(input.buffer, input.byteOffset, input.byteLength);
  const isKnown = typeof input === 'string' || require('util/types').isAnyArrayBuffer(input);
  return isKnown ? Buffer.from(input) : input;
}

/** @param {any} engine @param {unknown} buffer */
const resultOf = (engine, buffer) => (engine._info ? { buffer, engine } : buffer);

/** @param {any} engine @param {unknown} input */
function convertSync(engine, input) {
  const bytes = asBuffer(input);
  if (!ArrayBuffer.isView(bytes)) {
    const expected = ['string', 'Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'];
    throw invalidArgType('buffer', expected, input);
  }
  return resultOf(engine, engine._processChunk(bytes, engine._finishFlushFlag));
}

/** @param {any} engine @param {unknown} input @param {AnyFunction} callback */
function convert(engine, input, callback) {
  validateFunction(callback, 'callback');
  /** @type {Uint8Array[]} */
  const pieces = [];
  let size = 0;
  engine.on('data', (/** @type {Uint8Array} */ piece) => {
    pieces.push(piece);
    size += piece.length;
    if (size <= engine._maxOutputLength) return;
    engine.destroy(require('internal/zlib/stream').tooLarge(engine._maxOutputLength));
  });
  engine.on('error', callback);
  engine.on('end', () => {
    engine.close();
    callback(null, resultOf(engine, pieces.length === 1 ? pieces[0] : Buffer.concat(pieces, size)));
  });
  engine.end(asBuffer(input));
}

/** @param {any} data @param {number} [value] */
function crc32(data, value = 0) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    throw invalidArgType('data', ['Buffer', 'TypedArray', 'DataView', 'string'], data);
  }
  validateUint32(value, 'value');
  return binding('zlib').crc32(asBuffer(data), value);
}

/** @type {Record<string, any>} */
const zlib = { crc32 };

for (const [name, mode] of Object.entries(MODES)) {
  /** @type {any} */
  let Class;
  const load = () => (Class ??= require('internal/zlib/stream').defineStreamClass(name, mode));
  const create = (/** @type {unknown} */ options) => new (load())(options);
  const verb = name[0].toLowerCase() + name.slice(1);
  defineLazy(zlib, name, load);
  zlib[`create${name}`] = create;
  /** @param {unknown} input @param {any} options @param {AnyFunction} callback */
  zlib[verb] = (input, options, callback) =>
    typeof options === 'function'
      ? convert(create({}), input, options)
      : convert(create(options), input, callback);
  /** @param {unknown} input @param {unknown} options */
  zlib[`${verb}Sync`] = (input, options) => convertSync(create(options), input);
}

defineMissing(zlib, 'zlib', [
  'ZipBuffer',
  'ZipEntry',
  'ZipFile',
  'createZipArchive',
  'createZipArchiveSync',
  'zipFiles',
]);

Object.defineProperty(zlib, 'constants', { value: constants, enumerable: true });
Object.defineProperty(zlib, 'codes', { value: codes, enumerable: true });
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value });
}

module.exports = zlib;
