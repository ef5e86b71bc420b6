'use strict';
// Sign and Verify: streams that hash what is written to them.

const { bytesOf } = require('internal/crypto/bytes');
const { findDigest, startHash } = require('internal/crypto/digest');
const { Scheme } = require('internal/crypto/signature');
const { codedError } = require('internal/errors');
const { inherit } = require('internal/inherit');
const { validateString } = require('internal/validate');

/** @type {any} */
const stream = require('stream');
const native = () => binding('key_work');

const kDigester = Symbol('kDigester');

/** @param {any} self @param {string} algorithm @param {object} [options] */
function begin(self, algorithm, options) {
  validateString(algorithm, 'algorithm');
  const name = algorithm.toLowerCase() === 'dss1' ? 'sha1' : algorithm;
  if (!findDigest(name)) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', 'Invalid digest');
  self[kDigester] = startHash(name);
  stream.Writable.call(self, options);
}

/** @param {any} self @returns {ReturnType<typeof startHash>} */
function digesterOf(self) {
  if (self[kDigester].isFinished)
    throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Not initialised');
  return self[kDigester];
}

/** @this {any} @param {string} algorithm @param {object} [options] @returns {any} */
function Sign(algorithm, options) {
  if (!(this instanceof Sign)) return Reflect.construct(Sign, [algorithm, options]);
  begin(this, algorithm, options);
}

/** @this {any} @param {string} algorithm @param {object} [options] @returns {any} */
function Verify(algorithm, options) {
  if (!(this instanceof Verify)) return Reflect.construct(Verify, [algorithm, options]);
  begin(this, algorithm, options);
}

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const absorbing = {
  update(data, encoding) {
    digesterOf(this).update(data, encoding);
    return this;
  },

  _write(chunk, encoding, done) {
    this.update(chunk, encoding);
    done();
  },
};

inherit(Sign, stream.Writable, absorbing, {
  /** @param {unknown} privateKey @param {string} [encoding] */
  sign(privateKey, encoding) {
    const scheme = new Scheme(privateKey, 'private', 'privateKey');
    const digester = digesterOf(this);
    const settings = scheme.settingsOver(digester.digest);
    const signature = native().signDigest(undefined, scheme.key, settings, digester.finish());
    const bytes = scheme.present(signature);
    return encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes;
  },
});

inherit(Verify, stream.Writable, absorbing, {
  /** @param {unknown} key @param {unknown} signature @param {string} [encoding] */
  verify(key, signature, encoding) {
    const scheme = new Scheme(key, 'public');
    const accepted = scheme.accept(bytesOf(signature, 'signature', encoding));
    if (!accepted) throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', 'Malformed signature');
    const digester = digesterOf(this);
    const settings = scheme.settingsOver(digester.digest);
    return native().verifyDigest(undefined, scheme.key, settings, digester.finish(), accepted);
  },
});

module.exports = { Sign: /** @type {any} */ (Sign), Verify: /** @type {any} */ (Verify) };
