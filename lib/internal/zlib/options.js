'use strict';
// From a program's options to a codec's settings.

const { codedError, invalidArgType, notImplemented, outOfRange } = require('internal/errors');
const { constants } = require('internal/zlib/constants');

/** What fits in the settings of src/bindings/zlib/codec.h. */
const MAX_ZSTD_PARAMS = 20;

/** @typedef {{ settings: number[], dictionary?: ArrayBufferView, refusal?: string }} Setup */

/**
 * Undefined and NaN stand for the default.
 * @param {any} value @param {string} name @param {number} min @param {number} max
 * @param {number} fallback
 * @returns {number}
 */
function numberIn(value, name, min, max, fallback) {
  if (value === undefined || Number.isNaN(value)) return fallback;
  if (typeof value !== 'number') throw invalidArgType(name, 'number', value);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= min && value <= max) return value;
  throw outOfRange(name, `>= ${min}${max === Infinity ? '' : ` and <= ${max}`}`, value);
}

/** @param {unknown} value @param {string} name @param {number} fallback */
const levelOf = (value, name, fallback) =>
  numberIn(value, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL, fallback);

/** @param {unknown} value @param {string} name @param {number} fallback */
const strategyOf = (value, name, fallback) =>
  numberIn(value, name, constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, fallback);

/** @param {number} mode @param {unknown} given */
function windowBitsOf(mode, given) {
  const { INFLATE, GUNZIP, UNZIP, GZIP, DEFLATERAW, Z_MAX_WINDOWBITS: max } = constants;
  // Zero takes the size from the stream's header.
  if ((mode === INFLATE || mode === GUNZIP || mode === UNZIP) && (given ?? 0) === 0) return 0;
  // zlib compresses with 8 bits only under its own header, where it quietly uses 9.
  if (mode === DEFLATERAW && given === 8) return 9;
  return numberIn(given, 'options.windowBits', mode === GZIP ? 9 : 8, max, max);
}

/** @param {any} given @returns {ArrayBufferView | undefined} */
function dictionaryOf(given) {
  if (given === undefined || ArrayBuffer.isView(given)) return given;
  if (require('util/types').isAnyArrayBuffer(given)) return new Uint8Array(given);
  const expected = ['Buffer', 'TypedArray', 'DataView', 'ArrayBuffer'];
  throw invalidArgType('options.dictionary', expected, given);
}

/** @param {number} mode @param {Record<string, any>} options @returns {Setup} */
function flateSetup(mode, options) {
  const { Z_MIN_MEMLEVEL, Z_MAX_MEMLEVEL, Z_DEFAULT_MEMLEVEL } = constants;
  const settings = [
    windowBitsOf(mode, options.windowBits),
    levelOf(options.level, 'options.level', constants.Z_DEFAULT_LEVEL),
    numberIn(
      options.memLevel,
      'options.memLevel',
      Z_MIN_MEMLEVEL,
      Z_MAX_MEMLEVEL,
      Z_DEFAULT_MEMLEVEL,
    ),
    strategyOf(options.strategy, 'options.strategy', constants.Z_DEFAULT_STRATEGY),
  ];
  return { settings, dictionary: dictionaryOf(options.dictionary) };
}

function loadBrotliDictionaries() {
  try {
    binding('zlib').loadBrotliDictionaries();
  } catch {
    throw notImplemented('a dictionary for Brotli', "the system's Brotli is older than 1.1");
  }
}

/** @param {Record<string, any>} options @returns {Setup} */
function brotliSetup(options) {
  const dictionary = dictionaryOf(options.dictionary);
  if (dictionary?.byteLength) loadBrotliDictionaries();
  /** @type {number[]} */
  const settings = [];
  for (const [name, value] of Object.entries(options.params ?? {})) {
    const key = Number(name);
    if (!(key >= 0 && key <= constants.BROTLI_PARAM_NDIRECT) || key in settings) {
      const message = `${name} is not a valid Brotli parameter`;
      throw codedError(RangeError, 'ERR_BROTLI_INVALID_PARAM', message);
    }
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw invalidArgType('options.params[key]', 'number', value);
    }
    settings[key] = Number(value) >>> 0;
  }
  return { settings, dictionary };
}

/** @param {number} mode @param {Record<string, any>} options @returns {Setup} */
function zstdSetup(mode, { params, pledgedSrcSize, dictionary }) {
  const prefix = mode === constants.ZSTD_COMPRESS ? 'ZSTD_c_' : 'ZSTD_d_';
  const entries = /** @type {[string, number][]} */ (Object.entries(constants));
  const known = entries.flatMap(([name, key]) => (name.startsWith(prefix) ? key : []));
  const settings = [
    numberIn(pledgedSrcSize, 'options.pledgedSrcSize', 0, Number.MAX_SAFE_INTEGER, -1),
  ];
  const seen = new Set();
  for (const [name, value] of Object.entries(params ?? {})) {
    // The library may know parameters that have no constant here, so it is the judge of those.
    const key = Number(name);
    const isInRange = Number.isInteger(key) && key >= 0 && key <= Math.max(...known);
    if (!isInRange || seen.has(key) || seen.size === MAX_ZSTD_PARAMS) {
      const message = `${name} is not a valid zstd parameter`;
      throw codedError(RangeError, 'ERR_ZSTD_INVALID_PARAM', message);
    }
    if (typeof value !== 'number' && typeof value !== 'boolean') {
      throw invalidArgType('options.params[key]', 'number', value);
    }
    seen.add(key);
    settings.push(key, Number(value) >>> 0);
  }
  const refusal = settings.length > 1 ? 'Setting parameter failed' : undefined;
  return { settings, dictionary: dictionaryOf(dictionary), refusal };
}

module.exports = { brotliSetup, flateSetup, levelOf, numberIn, strategyOf, zstdSetup };
