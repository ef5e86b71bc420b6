'use strict';
// A KeyObject as it travels in a message.

const { asymmetricKey, createSecretKey, materialOf } = require('internal/crypto/key_object');

const encodings = () => require('internal/crypto/key_encoding');

/** @param {AsymmetricKeyType} type */
const formOf = (type) => ({ format: 'der', type: type === 'public' ? 'spki' : 'pkcs8' });

/** @param {object} key @returns {{ type: string, bytes: Uint8Array }} */
function packKey(key) {
  const material = /** @type {import('internal/crypto/key_object').Material} */ (materialOf(key));
  if (material.type === 'secret') return material;
  const { type, box } = material;
  const write = encodings().keyWriter(type, undefined, formOf(type), 'options');
  return { type, bytes: /** @type {Uint8Array} */ (write(box)) };
}

/** @param {AsymmetricKeyType | 'secret'} type @param {Uint8Array} bytes */
const unpackKey = (type, bytes) =>
  type === 'secret'
    ? createSecretKey(bytes)
    : asymmetricKey(type, encodings().readKey({ key: bytes, ...formOf(type) }, type));

module.exports = { packKey, unpackKey };
