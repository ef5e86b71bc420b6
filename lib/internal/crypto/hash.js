'use strict';

const { refuseOptions } = require('internal/crypto/missing_options');
const { Buffer } = require('buffer');
const { encode } = require('internal/crypto/bytes');
const { startHash, startHmac } = require('internal/crypto/digest');
const { inheritLateStream, kOptions } = require('internal/crypto/late_stream');

const kDigester = Symbol('kDigester');
/** What a stream ended with, which `digest` may still ask for. */
const kResult = Symbol('kResult');

/** @this {any} @param {any} algorithm or a Hash to copy @param {any} [options] @returns {any} */
function Hash(algorithm, options) {
  if (!(this instanceof Hash)) return Reflect.construct(Hash, [algorithm, options]);
  if (options) refuseOptions(options, ['functionName', 'customization']);
  const size = options?.outputLength;
  const self = /** @type {any} */ (this);
  self[kDigester] = algorithm?.[kDigester]?.copy(size) ?? startHash(algorithm, size);
  self[kOptions] = options;
}

/** @this {any} @param {string} algorithm @param {unknown} key @param {any} [options] @returns {any} */
function Hmac(algorithm, key, options) {
  if (!(this instanceof Hmac)) return Reflect.construct(Hmac, [algorithm, key, options]);
  const self = /** @type {any} */ (this);
  self[kDigester] = startHmac(algorithm, key, options?.encoding);
  self[kOptions] = options;
}

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const absorbing = {
  update(data, encoding) {
    this[kDigester].update(data, encoding);
    return this;
  },

  _transform(chunk, encoding, done) {
    this[kDigester].update(chunk, encoding);
    done();
  },

  _flush(done) {
    this[kResult] = this[kDigester].isFinished ? undefined : this[kDigester].finish();
    done(null, this[kResult]);
  },
};

inheritLateStream(Hash, absorbing, {
  /** @param {string} [encoding] */
  digest(encoding) {
    return this[kResult] ? encode(this[kResult], encoding) : this[kDigester].finish(encoding);
  },

  /** @param {object} [options] */
  copy(options) {
    return Reflect.construct(Hash, [this, options]);
  },
});

inheritLateStream(Hmac, absorbing, {
  /** @param {string} [encoding] */
  digest(encoding) {
    const digester = this[kDigester];
    return digester.isFinished ? encode(Buffer.alloc(0), encoding) : digester.finish(encoding);
  },
});

module.exports = { Hash: /** @type {any} */ (Hash), Hmac: /** @type {any} */ (Hmac) };
