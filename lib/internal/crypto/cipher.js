'use strict';

const { refuseOptions } = require('internal/crypto/missing_options');
const { Buffer } = require('buffer');
const { bytesOf, validateData } = require('internal/crypto/bytes');
const { isIvSize, isSupported, isTagSize, modeOf } = require('internal/crypto/cipher_info');
const { secretOf } = require('internal/crypto/key_object');
const { inheritLateStream, kOptions } = require('internal/crypto/late_stream');
const { codedError, invalidArgValue, notImplemented } = require('internal/errors');
const { validateOneOf, validateString } = require('internal/validate');

const native = binding('cipher');

const FULL_TAG_SIZE = 16;
/** These take a message in one `update`. */
const WHOLE_MODES = ['ccm', 'siv', 'wrap', 'xts'];
const kState = Symbol('kState');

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
const unwantedData = () => new Error('Trying to add data in unsupported state');
const notAuthentic = () => new Error('Unsupported state or unable to authenticate data');

/** @param {string} name @returns {CipherAlgorithm} */
function requireCipher(name) {
  validateString(name, 'cipher');
  const algorithm = native.find(name);
  if (!algorithm) throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
  if (!isSupported(algorithm)) throw notImplemented(`the cipher ${name}`);
  return algorithm;
}

/** @param {any} options @param {string} name @returns {number | undefined} */
function sizeOption(options, name) {
  const size = options?.[name] ?? undefined;
  if (size !== undefined && size >>> 0 !== size) throw invalidArgValue(`options.${name}`, size);
  return size;
}

class CipherState {
  isFinished = false;
  /** Whether the tag to expect was given. */
  isTagReady = false;
  hasData = false;
  /** A mode that takes its message whole finds a forgery in `update`, and `final` reports it. */
  isForged = false;
  /** @type {Buffer | undefined} */
  tag = undefined;
  /** Holds the bytes of a character, or of a base64 group, that a chunk ends within. @type {any} */
  decoder = undefined;

  /** @param {boolean} encrypts @param {any[]} args */
  constructor(encrypts, [name, key, iv, options]) {
    const algorithm = requireCipher(name);
    refuseOptions(options, ['xtsStandard']);
    const tagSize = sizeOption(options, 'authTagLength');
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
    this.mode = modeOf(algorithm);
    this.isWhole = WHOLE_MODES.includes(this.mode) || algorithm.name.endsWith('-CTS');
    // In CCM, the size of the message shares 15 bytes with the nonce.
    this.maxSize = this.mode === 'ccm' ? 2 ** (8 * (15 - ivBytes.length)) - 1 : Infinity;
    const needsTagSize = this.mode === 'ccm' || this.mode === 'ocb';
    if (needsTagSize && tagSize === undefined) {
      const message = `authTagLength required for ${name}`;
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', message);
    }
    this.tagSize = tagSize ?? FULL_TAG_SIZE;
    if (this.hasTag && !isTagSize(algorithm, this.tagSize)) throw wrongTagSize(this.tagSize);
    this.box = native.start(algorithm.box, encrypts, secret, ivBytes, needsTagSize ? tagSize : 0);
    if (options?.ctsMode != null) {
      validateOneOf(options.ctsMode, 'options.ctsMode', ['CS1', 'CS2', 'CS3']);
      if (!algorithm.name.endsWith('-CTS')) {
        const message = `${name} does not support the ctsMode option`;
        throw codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', message);
      }
      native.setStealing(this.box, Buffer.from(options.ctsMode));
    }
  }

  /** @param {number} size of the message */
  checkSize(size) {
    if (size > this.maxSize)
      throw codedError(RangeError, 'ERR_CRYPTO_INVALID_MESSAGELEN', 'Invalid message length');
  }

  /** @param {Buffer} bytes @param {number | undefined} messageSize */
  authenticate(bytes, messageSize) {
    if (!this.hasTag || this.isFinished) return false;
    if (this.mode === 'ccm') {
      if (messageSize === undefined) {
        const message = 'options.plaintextLength required for CCM mode with AAD';
        throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
      }
      this.checkSize(messageSize);
      if (!native.announceSize(this.box, messageSize)) return false;
    }
    return native.authenticate(this.box, bytes);
  }

  /** @param {Buffer} bytes */
  update(bytes) {
    if (this.isFinished || (this.isWhole && this.hasData)) throw unwantedData();
    this.checkSize(bytes.length);
    this.hasData = true;
    try {
      return native.update(this.box, bytes);
    } catch (/** @type {any} */ error) {
      this.isForged = this.isWhole && this.hasTag && !this.encrypts;
      if (this.isForged) return new ArrayBuffer(0);
      throw error.code || error instanceof RangeError ? error : unwantedData();
    }
  }

  finish() {
    if (this.isFinished) throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    if (this.isWhole && this.hasTag && !this.hasData) this.update(Buffer.alloc(0));
    this.isFinished = true;
    if (!this.hasTag) return native.finish(this.box);
    if (this.encrypts) {
      const last = native.finish(this.box);
      const tag = Buffer.alloc(this.tagSize);
      native.readTag(this.box, tag);
      this.tag = tag;
      return last;
    }
    if (!this.isTagReady || this.isForged) throw notAuthentic();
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
    return state.present(state.update(bytesOf(data, 'data', inputEncoding)), outputEncoding);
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
    const messageSize = sizeOption(options, 'plaintextLength');
    const bytes = bytesOf(data, 'aadbuf', options?.encoding);
    if (!this[kState].authenticate(bytes, messageSize)) throw wrongState('setAAD');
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
    const { tag } = this[kState];
    if (!tag) throw wrongState('getAuthTag');
    return Buffer.from(tag);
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

module.exports = {
  Cipheriv: /** @type {any} */ (Cipheriv),
  Decipheriv: /** @type {any} */ (Decipheriv),
};
