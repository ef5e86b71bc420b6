'use strict';
// Asymmetric keys as JSON Web Keys (RFC 7518 and RFC 8037).

const { Buffer } = require('buffer');
const parts = require('internal/crypto/key_parts');
const { codedError } = require('internal/errors');

const native = () => binding('keys');

/** @typedef {Record<string, unknown>} Jwk */

/** A JWK's members, and OpenSSL's names for them. */
const RSA_PUBLIC = { n: 'n', e: 'e' };
const RSA_PRIVATE = {
  ...RSA_PUBLIC,
  d: 'd',
  p: 'rsa-factor1',
  q: 'rsa-factor2',
  dp: 'rsa-exponent1',
  dq: 'rsa-exponent2',
  qi: 'rsa-coefficient1',
};
/** @type {Record<string, string>} */
const EC_CURVES = {
  prime256v1: 'P-256',
  secp256k1: 'secp256k1',
  secp384r1: 'P-384',
  secp521r1: 'P-521',
};
const OKP_CURVES = ['Ed25519', 'Ed448', 'X25519', 'X448'];

/** @param {Buffer} bytes */
const text = (bytes) => bytes.toString('base64url');
/** @param {string} message */
const invalid = (message) => codedError(TypeError, 'ERR_CRYPTO_INVALID_JWK', message);

/** @param {Box} key */
function writeEcPoint(key) {
  const name = parts.curveOf(key)?.name ?? 'unknown';
  const crv = EC_CURVES[name];
  if (!crv) {
    const message = `Unsupported JWK EC curve: ${name}.`;
    throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_CURVE', message);
  }
  const point = parts.rawPublic(key);
  const middle = (point.length + 1) / 2;
  return { kty: 'EC', x: text(point.subarray(1, middle)), y: text(point.subarray(middle)), crv };
}

/** @param {Box} key @param {boolean} isPrivate @returns {Jwk} */
function writeJwk(key, isPrivate) {
  const type = parts.typeOf(key);
  if (type === 'rsa') {
    const members = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC);
    const values = members.map(([member, name]) => [member, text(parts.integerOf(key, name))]);
    return { kty: 'RSA', ...Object.fromEntries(values) };
  }
  const crv = OKP_CURVES.find((name) => name.toLowerCase() === type);
  if (!crv && type !== 'ec')
    throw codedError(Error, 'ERR_CRYPTO_JWK_UNSUPPORTED_KEY_TYPE', 'Unsupported JWK Key Type.');
  const jwk = crv ? { kty: 'OKP', crv, x: text(parts.rawPublic(key)) } : writeEcPoint(key);
  return isPrivate ? { ...jwk, d: text(parts.rawPrivate(key)) } : jwk;
}

/** @param {Jwk} jwk @param {string} name */
function member(jwk, name) {
  const value = jwk[name];
  if (typeof value !== 'string') throw invalid(`Invalid JWK ${jwk.kty} key`);
  return Buffer.from(value, 'base64url');
}

/** @param {Jwk} jwk */
function readRsa(jwk) {
  const isPrivate = jwk.d !== undefined;
  if (isPrivate && jwk.oth !== undefined) return undefined;
  const members = Object.entries(isPrivate ? RSA_PRIVATE : RSA_PUBLIC);
  const key = native().build(
    'rsa',
    members.map(([name, part]) => [part, [member(jwk, name)]]),
  );
  if (!isPrivate) return key;
  const [n, p, q] = ['n', 'p', 'q'].map((name) => parts.toBigInt(member(jwk, name)));
  return n > 0n && n === p * q ? key : undefined;
}

/** The private key, if there is one and it belongs to the public key. @param {Jwk} jwk @param {string} type @param {Box | undefined} publicKey @param {Curve} [curve] */
function withPrivatePart(jwk, type, publicKey, curve) {
  if (!publicKey || jwk.d === undefined) return publicKey;
  const key = parts.fromRawPrivate(type, member(jwk, 'd'), curve);
  return key && native().equal(key, publicKey) ? key : undefined;
}

/** @param {Jwk} jwk */
function readEc(jwk) {
  if (typeof jwk.crv !== 'string') return undefined;
  const curve = parts.requireCurve(jwk.crv);
  // Writers drop or add leading zeros, so the size of a coordinate comes from the curve.
  const generator = native().publicPoint(curve.id, Buffer.of(1));
  if (!generator) return undefined;
  const size = (generator.byteLength - 1) / 2;
  const coordinates = [member(jwk, 'x'), member(jwk, 'y')].map((bytes) => {
    const start = bytes.findIndex((/** @type {number} */ byte) => byte !== 0);
    return parts.padded(bytes.subarray(start < 0 ? bytes.length : start), size);
  });
  const point = Buffer.concat([Buffer.of(4), ...coordinates]);
  return withPrivatePart(jwk, 'ec', parts.fromRawPublic('ec', point, curve), curve);
}

/** @param {Jwk} jwk */
function readOkp(jwk) {
  const type = OKP_CURVES.find((name) => name === jwk.crv);
  return type && withPrivatePart(jwk, type, parts.fromRawPublic(type, member(jwk, 'x')));
}

const READERS = new Map(Object.entries({ RSA: readRsa, EC: readEc, OKP: readOkp }));

/** @param {Jwk} jwk @param {boolean} needsPrivate */
function readJwk(jwk, needsPrivate) {
  if (typeof jwk.kty !== 'string') throw invalid('Invalid JWK format');
  const read = READERS.get(jwk.kty);
  if (!read) throw invalid(`${jwk.kty} is not a supported JWK key type`);
  const key = read(jwk);
  if (!key) throw invalid(`Invalid JWK ${jwk.kty} key`);
  if (needsPrivate && jwk.d === undefined)
    throw invalid('JWK does not contain private key material');
  return key;
}

module.exports = { readJwk, writeJwk };
