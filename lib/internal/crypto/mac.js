'use strict';

const { Buffer } = require('buffer');
const { bytesOf, encode, validateData, viewOf } = require('internal/crypto/bytes');
const { secretOf } = require('internal/crypto/key_object');
const { inheritLateStream, kOptions } = require('internal/crypto/late_stream');
const { codedError, invalidArgType } = require('internal/errors');
const { validateInt32, validateObject, validateString } = require('internal/validate');

const native = binding('mac');

const kBox = Symbol('kBox');
const KEY_TYPES = ['ArrayBuffer', 'Buffer', 'TypedArray', 'DataView', 'KeyObject'];

/** @param {string} value @param {string} name */
function textOption(value, name) {
  validateString(value, name);
  return value;
}

/** @param {number} value @param {string} name */
function sizeOption(value, name) {
  validateInt32(value, name, 0);
  return value;
}

/** Each with OpenSSL's name for it. @type {[string, string, (value: any, name: string) => string | number | Uint8Array][]} */
const OPTIONS = [
  ['digest', 'digest', textOption],
  ['cipher', 'cipher', textOption],
  ['iv', 'iv', viewOf],
  ['customization', 'custom', viewOf],
  ['salt', 'salt', viewOf],
  ['outputLength', 'size', sizeOption],
];
/** @type {Record<string, string | undefined>} */
const REQUIRED = { HMAC: 'digest', CMAC: 'cipher', GMAC: 'cipher' };

/** @param {string} option @param {string} fault */
const badOption = (option, fault) =>
  codedError(TypeError, 'ERR_INVALID_ARG_VALUE', `The property 'options.${option}' ${fault}`);

/** @param {string} algorithm @param {unknown} key @param {any} options */
function start(algorithm, key, options = {}) {
  validateString(algorithm, 'algorithm');
  validateObject(options, 'options');
  if (typeof key === 'string') throw invalidArgType('key', KEY_TYPES, key);
  const secret = secretOf(key);
  const mac = native.create(algorithm);
  if (!mac) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_MAC', `Invalid MAC: ${algorithm}`);
  const required = REQUIRED[mac.name];
  if (required && options[required] === undefined)
    throw badOption(required, `is required for ${mac.name}`);
  if (mac.name === 'GMAC' && !options.iv?.byteLength)
    throw badOption('iv', 'must be non-empty for GMAC');
  /** @type {Parameters<typeof native.start>[2]} */
  const settings = [];
  for (const [option, setting, read] of OPTIONS) {
    if (options[option] === undefined) continue;
    settings.push([setting, read(options[option], `options.${option}`)]);
    if (!mac.settings.includes(setting))
      throw badOption(option, `is not supported by MAC ${algorithm}`);
  }
  native.start(mac.box, secret, settings);
  return mac.box;
}

/** @this {any} @param {string} algorithm @param {unknown} key @param {any} [options] */
function Mac(algorithm, key, options) {
  this[kBox] = start(algorithm, key, options);
  this[kOptions] = options;
}

/** @param {any} mac @returns {Box} */
function boxOf(mac) {
  if (!mac[kBox]) throw codedError(Error, 'ERR_CRYPTO_MAC_FINALIZED', 'MAC already finalized');
  return mac[kBox];
}

inheritLateStream(Mac, {
  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    validateData(data);
    native.update(boxOf(this), bytesOf(data, 'data', encoding));
    return this;
  },

  /** @param {string} [encoding] */
  final(encoding) {
    const box = boxOf(this);
    this[kBox] = undefined;
    return encode(Buffer.from(native.finish(box)), encoding);
  },

  /** @param {unknown} chunk @param {string} encoding @param {AnyFunction} done */
  _transform(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  },

  /** @param {AnyFunction} done */
  _flush(done) {
    done(null, this.final());
  },
});

/** @param {...unknown} args */
const createMac = (...args) => Reflect.construct(Mac, args);

const getMacs = () =>
  native
    .names()
    .filter((name) => !/^\d/.test(name))
    .map((name) => name.toLowerCase())
    .sort();

module.exports = { createMac, getMacs };
