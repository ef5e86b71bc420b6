'use strict';
// The DiffieHellman and DiffieHellmanGroup classes.

const { Buffer } = require('buffer');
const { bytesOf, encode } = require('internal/crypto/bytes');
const { integerBytes, trimmed } = require('internal/crypto/integers');
const { codedError, invalidArgType } = require('internal/errors');
const { validateInt32, validateString } = require('internal/validate');

const native = () => binding('dh');

const USUAL_GENERATOR = 2;
const MIN_BITS = 512;
const KeyFault = { TOO_SMALL: 1, TOO_LARGE: 2 };

/**
 * Out of sight, so that logging an exchange does not show its key.
 * @type {WeakMap<object, { prime: Buffer, generator: Buffer, privateKey?: Buffer, publicKey?: Buffer }>}
 */
const states = new WeakMap();

/** @param {object} exchange */
function stateOf(exchange) {
  const state = states.get(exchange);
  if (!state) throw require('internal/errors').invalidThis('DiffieHellman');
  return state;
}

/** @param {string} message */
const failure = (message) => codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', message);

/** @param {Buffer | undefined} key @param {string} kind @param {unknown} encoding */
function present(key, kind, encoding) {
  if (key) return encode(Buffer.from(key), encoding);
  const message = `No ${kind} key - did you forget to generate one?`;
  throw codedError(Error, 'ERR_CRYPTO_INVALID_STATE', message);
}

/** @param {number} faults */
function refusal(faults) {
  if (faults === 0) return failure('Failed to compute shared secret');
  if (!(faults & (KeyFault.TOO_SMALL | KeyFault.TOO_LARGE)))
    return codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYTYPE', 'Invalid key type');
  const message = `Supplied key is too ${faults & KeyFault.TOO_SMALL ? 'small' : 'large'}`;
  return codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', message);
}

/** @param {unknown} value @param {string} name */
function validateNumberOrBytes(value, name) {
  if (typeof value === 'number') return validateInt32(value, name);
  if (typeof value === 'string' || ArrayBuffer.isView(value)) return;
  if (require('internal/buffer/bytes').isAnyArrayBuffer(value)) return;
  throw invalidArgType(
    name,
    ['number', 'string', 'ArrayBuffer', 'Buffer', 'TypedArray', 'DataView'],
    value,
  );
}

/** @param {unknown} given @param {unknown} encoding */
function generatorOf(given, encoding) {
  validateNumberOrBytes(given, 'generator');
  const bytes = trimmed(
    typeof given === 'number'
      ? integerBytes(Math.max(given, 0))
      : bytesOf(given, 'generator', encoding),
  );
  if (bytes.length > 1 || bytes[0] > 1) return bytes;
  throw Object.assign(new Error('error:02800072:Diffie-Hellman routines::bad generator'), {
    library: 'Diffie-Hellman routines',
    reason: 'bad generator',
    code: 'ERR_OSSL_DH_BAD_GENERATOR',
  });
}

/** @param {object} exchange @param {Buffer} prime @param {Buffer} generator */
function initialize(exchange, prime, generator) {
  states.set(exchange, { prime, generator });
  /** Testing a large prime takes seconds, and few programs ask. @type {number | undefined} */
  let faults;
  Object.defineProperty(exchange, 'verifyError', {
    enumerable: true,
    get: () => (faults ??= native().checkGroup(prime, generator)),
  });
}

/** @this {any} @param {any} sizeOrKey @param {any} [keyEncoding] @param {any} [generator] @param {any} [genEncoding] @returns {any} */
function DiffieHellman(sizeOrKey, keyEncoding, generator, genEncoding) {
  if (!(this instanceof DiffieHellman))
    return Reflect.construct(DiffieHellman, [sizeOrKey, keyEncoding, generator, genEncoding]);
  validateNumberOrBytes(sizeOrKey, 'sizeOrKey');
  if (keyEncoding && keyEncoding !== 'buffer' && !Buffer.isEncoding(keyEncoding))
    [keyEncoding, generator, genEncoding] = [undefined, keyEncoding, generator];
  const base = generatorOf((generator ||= USUAL_GENERATOR), genEncoding);
  if (typeof sizeOrKey !== 'number')
    return initialize(
      this,
      trimmed(bytesOf(sizeOrKey, 'sizeOrKey', keyEncoding || undefined)),
      base,
    );
  validateInt32(generator, 'generator');
  if (sizeOrKey > 1 && sizeOrKey < MIN_BITS)
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', 'Invalid DH parameters');
  initialize(this, Buffer.from(native().generatePrime(sizeOrKey, generator)), base);
}

/** @this {any} @param {string} name @returns {any} */
function DiffieHellmanGroup(name) {
  if (!(this instanceof DiffieHellmanGroup)) return Reflect.construct(DiffieHellmanGroup, [name]);
  validateString(name, 'name');
  const prime = native().knownPrime(Number(/^modp([1-9]\d?)$/i.exec(name)?.[1] ?? 0));
  if (!prime) throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_DH_GROUP', 'Unknown DH group');
  initialize(this, Buffer.from(prime), Buffer.of(USUAL_GENERATOR));
}

/** @type {Record<string, AnyFunction> & ThisType<object>} */
const methods = {
  generateKeys(encoding) {
    const state = stateOf(this);
    const keys = native().generateKeys(state.prime, state.generator, state.privateKey);
    if (!keys) throw failure('Key generation failed');
    state.privateKey = Buffer.from(keys.privateKey);
    state.publicKey = Buffer.from(keys.publicKey);
    return present(state.publicKey, 'public', encoding);
  },

  computeSecret(key, inputEncoding, outputEncoding) {
    const { prime, generator, privateKey } = stateOf(this);
    const peer = bytesOf(key, 'key', inputEncoding);
    const secret = native().computeSecret(prime, generator, privateKey, peer);
    if (typeof secret === 'number') throw refusal(secret);
    return encode(Buffer.from(secret), outputEncoding);
  },

  getPrime(encoding) {
    return encode(Buffer.from(stateOf(this).prime), encoding);
  },

  getGenerator(encoding) {
    return encode(Buffer.from(stateOf(this).generator), encoding);
  },

  getPublicKey(encoding) {
    return present(stateOf(this).publicKey, 'public', encoding);
  },

  getPrivateKey(encoding) {
    return present(stateOf(this).privateKey, 'private', encoding);
  },
};

/** @type {Record<string, AnyFunction> & ThisType<object>} */
const setters = {
  setPublicKey(key, encoding) {
    stateOf(this).publicKey = trimmed(bytesOf(key, 'key', encoding));
    return this;
  },

  setPrivateKey(key, encoding) {
    stateOf(this).privateKey = trimmed(bytesOf(key, 'key', encoding));
    return this;
  },
};

Object.assign(DiffieHellman.prototype, methods, setters);
Object.assign(DiffieHellmanGroup.prototype, methods);

module.exports = { DiffieHellman, DiffieHellmanGroup };
