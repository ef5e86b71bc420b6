'use strict';

const { refuseOptions } = require('internal/crypto/missing_options');
const { Buffer } = require('buffer');
const { bytesOf, validateData } = require('internal/crypto/bytes');
const { algorithmNames } = require('internal/crypto/digest');
const { secretOf } = require('internal/crypto/key_object');
const { inheritLateStream, kOptions } = require('internal/crypto/late_stream');
const { codedError, invalidArgValue, notImplemented } = require('internal/errors');
const { validateString } = require('internal/validate');

const native = binding('cipher');

/** By OpenSSL's number. The modes that are left out need steps that rondo does not take. */
const MODES = ['stream', 'ecb', 'cbc', 'cfb', 'ofb', 'ctr', 'gcm'];
const FULL_TAG_SIZE = 16;
const GCM_TAG_SIZES = [4, 8, 12, 13, 14, 15, 16];
const kState = Symbol('kState');

/** @param {CipherAlgorithm | undefined} algorithm @returns {algorithm is CipherAlgorithm} */
const isSupported = (algorithm) =>
  algorithm !== undefined && algorithm.mode in MODES && !/HMAC/i.test(algorithm.name);

/** @param {string} operation */
const wrongState = (operation) =>
  codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${operation}`);
/** @param {number} size */
const wrongTagSize = (size) =>
  codedError(
    TypeError,
    'ERR_CRYPTO_INVALID_AUTH_TAG',
    `Invalid authentication tag length: ${size}`,
  );
const notAuthentic = () => new Error('Unsupported state or unable to authenticate data');

/** @param {string} name @returns {CipherAlgorithm} */
function requireCipher(name) {
  validateString(name, 'cipher');
  const algorithm = native.find(name);
  if (!algorithm) throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
  if (!isSupported(algorithm)) throw notImplemented(`the cipher ${name}`);
  return algorithm;
}

/** @param {CipherAlgorithm} algorithm @param {number} size */
function isIvSize({ hasTag, mode, ivLength }, size) {
  return hasTag && MODES[mode] === 'gcm' ? size > 0 : size === ivLength;
}

class CipherState {
  isFinished = false;
  /** Whether the tag to expect was given. */
  isTagReady = false;
  /** Holds the bytes of a character, or of a base64 group, that a chunk ends within. @type {any} */
  decoder = undefined;

  /** @param {boolean} encrypts @param {any[]} args */
  constructor(encrypts, [name, key, iv, options]) {
    const algorithm = requireCipher(name);
    refuseOptions(options, ['ctsMode', 'xtsStandard']);
    const secret = secretOf(key, options?.encoding);
    const ivBytes = iv === null ? Buffer.alloc(0) : bytesOf(iv, 'iv');
    if (!isIvSize(algorithm, ivBytes.length)) {
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    }
    if (secret.length !== algorithm.keyLength) {
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    }
    this.encrypts = encrypts;
    this.hasTag = algorithm.hasTag;
    this.tagSize = options?.authTagLength ?? FULL_TAG_SIZE;
    if (this.tagSize >>> 0 !== this.tagSize)
      throw invalidArgValue('options.authTagLength', this.tagSize);
    const fits =
      MODES[algorithm.mode] === 'gcm'
        ? GCM_TAG_SIZES.includes(this.tagSize)
        : this.tagSize > 0 && this.tagSize <= FULL_TAG_SIZE;
    if (this.hasTag && !fits) throw wrongTagSize(this.tagSize);
    this.box = native.start(algorithm.box, encrypts, secret, ivBytes);
  }

  finish() {
    if (this.isFinished) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this.isFinished = true;
    if (this.encrypts || !this.hasTag) return native.finish(this.box);
    if (!this.isTagReady) throw notAuthentic();
    try {
      return native.finish(this.box);
    } catch {
      throw notAuthentic();
    }
  }

  /** @param {ArrayBuffer} output @param {any} encoding */
  present(output, encoding) {
    const bytes = Buffer.from(output);
    if (!encoding || encoding === 'buffer') return bytes;
    const decoder = new (require('string_decoder').StringDecoder)(encoding);
    this.decoder ??= decoder;
    if (this.decoder.encoding !== decoder.encoding) {
      throw invalidArgValue(
        'outputEncoding',
        encoding,
        `cannot be changed from '${this.decoder.encoding}'`,
      );
    }
    return this.isFinished ? this.decoder.end(bytes) : this.decoder.write(bytes);
  }
}

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const methods = {
  update(data, inputEncoding, outputEncoding) {
    const state = this[kState];
    validateData(data);
    if (state.isFinished) throw new Error('Trying to add data in unsupported state');
    return state.present(
      native.update(state.box, bytesOf(data, 'data', inputEncoding)),
      outputEncoding,
    );
  },

  final(outputEncoding) {
    return this[kState].present(this[kState].finish(), outputEncoding);
  },

  setAutoPadding(pads) {
    if (this[kState].isFinished) throw wrongState('setAutoPadding');
    native.setPadding(this[kState].box, Boolean(pads));
    return this;
  },

  setAAD(data, options) {
    const { box, hasTag, isFinished } = this[kState];
    const bytes = bytesOf(data, 'aadbuf', options?.encoding);
    if (!hasTag || isFinished || !native.authenticate(box, bytes)) throw wrongState('setAAD');
    return this;
  },

  _transform(chunk, encoding, done) {
    done(null, this.update(chunk, encoding));
  },

  _flush(done) {
    let last;
    try {
      last = this.final();
    } catch (error) {
      return done(error);
    }
    return done(null, last);
  },
};

/** @param {any} cipher @param {boolean} encrypts @param {any[]} args */
function initialize(cipher, encrypts, args) {
  cipher[kState] = new CipherState(encrypts, args);
  cipher[kOptions] = args[3];
}

/** @this {any} @param {...any} args @returns {any} */
function Cipheriv(...args) {
  return this instanceof Cipheriv
    ? initialize(this, true, args)
    : Reflect.construct(Cipheriv, args);
}

/** @this {any} @param {...any} args @returns {any} */
function Decipheriv(...args) {
  return this instanceof Decipheriv
    ? initialize(this, false, args)
    : Reflect.construct(Decipheriv, args);
}

inheritLateStream(Cipheriv, methods, {
  getAuthTag() {
    const { box, hasTag, isFinished, tagSize } = this[kState];
    if (!hasTag || !isFinished) throw wrongState('getAuthTag');
    const tag = Buffer.alloc(tagSize);
    native.readTag(box, tag);
    return tag;
  },
});

inheritLateStream(Decipheriv, methods, {
  /** @param {unknown} given @param {string} [encoding] */
  setAuthTag(given, encoding) {
    const state = this[kState];
    const tag = bytesOf(given, 'buffer', encoding);
    if (!state.hasTag || state.isFinished || state.isTagReady) throw wrongState('setAuthTag');
    if (tag.length !== state.tagSize) throw wrongTagSize(tag.length);
    native.expectTag(state.box, tag);
    state.isTagReady = true;
    return this;
  },
});

const getCiphers = () => algorithmNames(true).filter((name) => isSupported(native.find(name)));

module.exports = {
  Cipheriv: /** @type {any} */ (Cipheriv),
  Decipheriv: /** @type {any} */ (Decipheriv),
  getCiphers,
};
