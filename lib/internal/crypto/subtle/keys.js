'use strict';
// What holds for keys of every family: their usages, and the members that each JWK has.

const { dataError, syntaxError } = require('internal/crypto/subtle/errors');

/** @param {string[]} usages @param {string[]} allowed @param {string} kind */
function checkUsages(usages, allowed, kind) {
  if (!usages.every((usage) => allowed.includes(usage)))
    throw syntaxError(`Unsupported key usage for ${kind} key`);
}

/** @param {string[]} usages of a new secret or private key */
function requireUsages(usages) {
  if (usages.length === 0) throw syntaxError('Usages cannot be empty when creating a key.');
}

/**
 * @param {Subtle.Jwk} jwk
 * @param {{ kty: string, use: string, members: string[] }} expected
 * @param {Subtle.Wish} wish
 */
function checkJwk(jwk, { kty, use, members }, { extractable, usages }) {
  if (jwk.kty !== undefined && jwk.kty !== kty) throw dataError('Invalid JWK "kty" Parameter');
  if (['kty', ...members].some((member) => jwk[member] === undefined))
    throw dataError('Invalid keyData');
  if (usages.length > 0 && jwk.use !== undefined && jwk.use !== use)
    throw dataError('Invalid JWK "use" Parameter');
  const operations = jwk.key_ops ?? usages;
  if (new Set(operations).size < operations.length) throw dataError('Duplicate key operation');
  if (!usages.every((usage) => operations.includes(usage)))
    throw dataError('Key operations and usage mismatch');
  if (jwk.ext === false && extractable)
    throw dataError('JWK "ext" Parameter and extractable mismatch');
}

/** @param {Subtle.Jwk} jwk @param {string[]} names none, where JOSE has no name for the algorithm */
function checkJwkAlg({ alg }, names) {
  if (alg !== undefined && names.length > 0 && !names.includes(alg))
    throw dataError('JWK "alg" does not match the requested algorithm');
}

/** @param {Subtle.Key} key @param {string | undefined} alg @param {object} members */
const toJwk = ({ usages, extractable }, alg, members) => ({
  key_ops: [...usages],
  ext: extractable,
  ...(alg && { alg }),
  ...members,
});

/** Zeroes what the last byte has beyond `length` bits.
 * @template {Uint8Array} T @param {T} bytes @param {number} length */
function clearSpareBits(bytes, length) {
  if (length % 8 !== 0) bytes[bytes.length - 1] &= 0xff00 >> (length % 8);
  return bytes;
}

module.exports = { checkJwk, checkJwkAlg, checkUsages, clearSpareBits, requireUsages, toJwk };
