'use strict';
// The steps of each SubtleCrypto method that no algorithm decides. Arguments arrive converted.

const { Buffer } = require('buffer');
const { secretOf } = require('internal/crypto/key_object');
const { algorithmOf, normalize } = require('internal/crypto/subtle/algorithms');
const { toCryptoKey } = require('internal/crypto/subtle/crypto_key');
const errors = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');

const { dataError, invalidAccess, notSupported, syntaxError } = errors;

/** @typedef {object | string} Identifier */

/** @param {Subtle.Params} params @param {Subtle.Key} key */
function requireAlgorithm(params, key) {
  if (key.algorithm.name !== params.name) throw invalidAccess('Key algorithm mismatch');
}

/** @param {Subtle.Params} params @param {Subtle.Key} key @param {string} usage */
function requireUse(params, key, usage) {
  requireAlgorithm(params, key);
  if (!key.usages.includes(usage)) throw invalidAccess(`Unable to use this key to ${usage}`);
}

/** @param {Identifier} identifier @param {Uint8Array} data */
function digest(identifier, data) {
  const params = normalize(identifier, 'digest');
  return algorithmOf(params).digest(params, data);
}

/** @param {'encrypt' | 'decrypt' | 'sign'} operation
 * @returns {(identifier: Identifier, key: Subtle.Key, data: Uint8Array) => Promise<ArrayBuffer>} */
const withKey = (operation) => (identifier, key, data) => {
  const params = normalize(identifier, operation);
  requireUse(params, key, operation);
  return algorithmOf(params)[operation](params, key, data);
};

/** @param {Identifier} identifier @param {Subtle.Key} key @param {Uint8Array} signature @param {Uint8Array} data */
function verify(identifier, key, signature, data) {
  const params = normalize(identifier, 'verify');
  requireUse(params, key, 'verify');
  return algorithmOf(params).verify(params, key, signature, data);
}

/** @param {Identifier} identifier @param {boolean} extractable @param {string[]} usages */
function generateKey(identifier, extractable, usages) {
  const params = normalize(identifier, 'generateKey');
  return algorithmOf(params)
    .generateKey(params, { extractable, usages })
    .then((made) =>
      'type' in made
        ? toCryptoKey(made)
        : { publicKey: toCryptoKey(made.publicKey), privateKey: toCryptoKey(made.privateKey) },
    );
}

/** @param {Subtle.Params} params @param {string} format @param {unknown} data @param {Subtle.Wish} wish */
function importWith(params, format, data, wish) {
  const key = algorithmOf(params).importKey(params, format, data, wish);
  if (!key) throw notSupported(`Unable to import ${params.name} using ${format} format`);
  if (key.type !== 'public' && key.usages.length === 0)
    throw syntaxError(`Usages cannot be empty when importing a ${key.type} key.`);
  return toCryptoKey(key);
}

/** @param {string} format @param {unknown} data @param {Identifier} identifier @param {boolean} extractable @param {string[]} usages */
const importKey = (format, data, identifier, extractable, usages) =>
  importWith(normalize(identifier, 'importKey'), format, data, { extractable, usages });

/** @param {string} format @param {Subtle.Key} key */
function exportKey(format, key) {
  const { name } = key.algorithm;
  const algorithm = algorithmOf(key.algorithm);
  if (!algorithm.exportKey) throw notSupported(`${name} key export is not supported`);
  if (!key.extractable) throw invalidAccess('key is not extractable');
  const exported = algorithm.exportKey(key, format);
  if (exported) return exported;
  throw notSupported(`Unable to export ${name} ${key.type} key using ${format} format`);
}

/** @param {Subtle.Params} params @param {Subtle.Key} key @param {string} usage */
function requireBase(params, key, usage) {
  if (!key.usages.includes(usage)) throw invalidAccess(`baseKey does not have ${usage} usage`);
  requireAlgorithm(params, key);
}

/** @param {Identifier} identifier @param {Subtle.Key} key @param {number | null} length */
function deriveBits(identifier, key, length) {
  const params = normalize(identifier, 'deriveBits');
  requireBase(params, key, 'deriveBits');
  return algorithmOf(params).deriveBits(params, key, length);
}

/** @param {Identifier} identifier @param {Subtle.Key} key @param {Identifier} target @param {boolean} extractable @param {string[]} usages */
function deriveKey(identifier, key, target, extractable, usages) {
  const params = normalize(identifier, 'deriveBits');
  const importing = normalize(target, 'importKey');
  const sizing = normalize(target, 'getKeyLength');
  requireBase(params, key, 'deriveKey');
  const length = algorithmOf(sizing).getKeyLength(sizing);
  return Promise.resolve(algorithmOf(params).deriveBits(params, key, length)).then((bits) =>
    importWith(importing, 'raw-secret', new Uint8Array(bits), { extractable, usages }),
  );
}

/** An algorithm with no way of its own to wrap does it by encrypting.
 * @param {Identifier} identifier @param {'wrapKey' | 'unwrapKey'} usage */
function wrapper(identifier, usage) {
  const fallback = usage === 'wrapKey' ? 'encrypt' : 'decrypt';
  try {
    const params = normalize(identifier, usage);
    return { params, run: algorithmOf(params)[usage] };
  } catch {
    const params = normalize(identifier, fallback);
    return { params, run: algorithmOf(params)[fallback] };
  }
}

/** @param {string} format @param {Subtle.Key} key @param {Subtle.Key} wrappingKey @param {Identifier} identifier */
function wrapKey(format, key, wrappingKey, identifier) {
  const { params, run } = wrapper(identifier, 'wrapKey');
  requireUse(params, wrappingKey, 'wrapKey');
  const exported = exportKey(format, key);
  if (format !== 'jwk')
    return run(params, wrappingKey, new Uint8Array(/** @type {ArrayBuffer} */ (exported)));
  // AES-KW takes whole blocks of 8 bytes. The text is ASCII.
  const text = JSON.stringify({ __proto__: null, ...exported });
  const size = params.name === 'AES-KW' ? Math.ceil(text.length / 8) * 8 : 0;
  return run(params, wrappingKey, Buffer.from(text.padEnd(size)));
}

/** @param {ArrayBuffer} bytes */
function parseJwk(bytes) {
  try {
    const subject = { prefix: 'Failed to unwrap a key', name: 'its JWK' };
    return idl.jwk(JSON.parse(Buffer.from(bytes).toString()), subject);
  } catch (cause) {
    throw dataError('Invalid wrapped JWK key', cause);
  }
}

/**
 * @param {string} format
 * @param {Uint8Array} wrapped
 * @param {Subtle.Key} key
 * @param {Identifier} identifier
 * @param {Identifier} target
 * @param {boolean} extractable
 * @param {string[]} usages
 */
function unwrapKey(format, wrapped, key, identifier, target, extractable, usages) {
  const { params, run } = wrapper(identifier, 'unwrapKey');
  const importing = normalize(target, 'importKey');
  requireUse(params, key, 'unwrapKey');
  return run(params, key, wrapped).then((bytes) => {
    const data = format === 'jwk' ? parseJwk(bytes) : new Uint8Array(bytes);
    return importWith(importing, format, data, { extractable, usages });
  });
}

/** @param {Subtle.Key} key @param {string[]} usages */
function getPublicKey(key, usages) {
  if (key.type !== 'private')
    throw (key.type === 'secret' ? notSupported : invalidAccess)('key must be a private key');
  return toCryptoKey(algorithmOf(key.algorithm).getPublicKey(key, usages));
}

/** Throws what the operation would, whatever its keys and data.
 * @param {string} operation @param {Identifier} identifier @param {any} extra a length or an algorithm */
function rehearse(operation, identifier, extra) {
  if (operation === 'wrapKey' || operation === 'unwrapKey') {
    wrapper(identifier, operation);
    normalize(extra, operation === 'wrapKey' ? 'exportKey' : 'importKey');
  } else if (operation === 'deriveKey') {
    normalize(extra, 'importKey');
    const sizing = normalize(extra, 'getKeyLength');
    rehearse('deriveBits', identifier, algorithmOf(sizing).getKeyLength(sizing));
  } else {
    const params = normalize(identifier, operation);
    const algorithm = algorithmOf(params);
    if (operation === 'deriveBits') algorithm.checkLength?.(params, extra);
    if (operation === 'generateKey') algorithm.getKeyLength?.(params);
  }
}

/** Each takes a key of an algorithm that rondo lacks, so `normalize` always throws.
 * @param {Identifier} identifier */
const encapsulation = (identifier) => normalize(identifier, 'encapsulation');

const operations = {
  encrypt: withKey('encrypt'),
  decrypt: withKey('decrypt'),
  sign: withKey('sign'),
  verify,
  digest,
  generateKey,
  deriveKey,
  deriveBits,
  importKey,
  exportKey,
  wrapKey,
  unwrapKey,
  getPublicKey,
  encapsulateBits: encapsulation,
  encapsulateKey: encapsulation,
  decapsulateBits: encapsulation,
  decapsulateKey: encapsulation,
};

/** @param {string} operation @param {Identifier} identifier @param {unknown} extra */
function supports(operation, identifier, extra) {
  if (!Object.hasOwn(operations, operation)) return false;
  try {
    rehearse(operation, identifier, extra);
    return true;
  } catch {
    return false;
  }
}

/** KeyObject's toCryptoKey.
 * @param {{ type: string }} keyObject @param {unknown} identifier @param {unknown} extractable @param {unknown} usages */
function fromKeyObject(keyObject, identifier, extractable, usages) {
  const prefix = "Failed to execute 'toCryptoKey' on 'KeyObject'";
  const params = normalize(
    idl.identifier(identifier, { prefix, name: '1st argument' }),
    'importKey',
  );
  const wish = {
    extractable: Boolean(extractable),
    usages: idl.usages(usages, { prefix, name: '3rd argument' }),
  };
  const isSecret = keyObject.type === 'secret';
  if (isSecret === Object.hasOwn(algorithmOf(params), 'getPublicKey'))
    throw notSupported('Unrecognized algorithm name');
  return isSecret
    ? importWith(params, 'raw-secret', secretOf(keyObject), wish)
    : importWith(params, 'object', keyObject, wish);
}

module.exports = { fromKeyObject, operations, supports };
