'use strict';
// What an asymmetric key is made of, and its raw forms.

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');

const native = () => binding('keys');

/** The types whose keys are plain strings of bytes. */
const OCTET_TYPES = ['ed25519', 'ed448', 'x25519', 'x448'];
const TYPES = ['rsa', 'rsa-pss', 'dsa', 'dh', 'ec', ...OCTET_TYPES];

/** @param {Box} key @returns {string | undefined} */
function typeOf(key) {
  const name = native().typeOf(key).toLowerCase();
  return TYPES.includes(name) ? name : undefined;
}

/** @param {ArrayBuffer | undefined} bytes */
const bufferOf = (bytes) => bytes && Buffer.from(bytes);

/** @param {Uint8Array} bytes big-endian */
const toBigInt = (bytes) => BigInt(`0x0${Buffer.from(bytes).toString('hex')}`);

/** @param {Uint8Array} bytes @param {number} size */
function padded(bytes, size) {
  const whole = Buffer.alloc(Math.max(size, bytes.length));
  whole.set(bytes, whole.length - bytes.length);
  return whole;
}

/** Big-endian; empty if the key lacks it. @param {Box} key @param {string} name */
const integerOf = (key, name) => Buffer.from(native().integerOf(key, name) ?? new ArrayBuffer(0));

/** @param {Box} key @param {string} name */
const bitsIn = (key, name) => toBigInt(integerOf(key, name)).toString(2).length;

/** Of a DSA or EC key's subgroup, in bytes. @param {Box} key */
const orderSize = (key) =>
  Math.ceil((typeOf(key) === 'dsa' ? bitsIn(key, 'q') : native().bitsOf(key)) / 8);

/** @param {Box} key */
function curveOf(key) {
  const name = native().textOf(key, 'group');
  return name === undefined ? undefined : native().findCurve(name);
}

/** @param {string} name */
function requireCurve(name) {
  const curve = native().findCurve(name);
  if (!curve) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_CURVE', 'Invalid EC curve name');
  return curve;
}

/** OpenSSL leaves out SHA-1, the default. @param {Box} key @param {string} name */
const digestIn = (key, name) =>
  (native().textOf(key, name) || 'sha1')
    .toLowerCase()
    .replace(/^sha2?-/, 'sha')
    .replace('/', '-');

/** What an RSA-PSS key is restricted to, if anything. @param {Box} key */
function restrictionsOf(key) {
  const saltLength = native().integerOf(key, 'saltlen');
  if (!saltLength) return undefined;
  return {
    hashAlgorithm: digestIn(key, 'digest'),
    mgf1HashAlgorithm: digestIn(key, 'mgf1-digest'),
    saltLength: Number(toBigInt(Buffer.from(saltLength))),
  };
}

/** @param {Box} key */
function detailsOf(key) {
  const type = typeOf(key);
  const modulusLength = native().bitsOf(key);
  if (type === 'dsa') return { modulusLength, divisorLength: bitsIn(key, 'q') };
  if (type === 'rsa' || type === 'rsa-pss')
    return { modulusLength, publicExponent: toBigInt(integerOf(key, 'e')), ...restrictionsOf(key) };
  const curve = type === 'ec' && curveOf(key);
  return curve ? { namedCurve: curve.name } : {};
}

/** @param {string} [detail] */
const incompatible = (detail = 'is incompatible with the key type') =>
  codedError(Error, 'ERR_CRYPTO_INCOMPATIBLE_KEY_OPTIONS', `The selected key encoding ${detail}`);

/** @param {Box} key @param {boolean} [compresses] an EC point */
function rawPublic(key, compresses = false) {
  const type = typeOf(key) ?? '';
  let bytes = OCTET_TYPES.includes(type) ? bufferOf(native().bytesOf(key, 'pub')) : undefined;
  if (type === 'ec') {
    const [curve, point] = [curveOf(key), bufferOf(native().bytesOf(key, 'encoded-pub-key'))];
    bytes = curve && point && bufferOf(native().convertPoint(curve.id, point, compresses));
  }
  if (!bytes) throw incompatible();
  return bytes;
}

/** @param {Box} key */
function rawPrivate(key) {
  const type = typeOf(key) ?? '';
  if (type === 'ec') return padded(integerOf(key, 'priv'), orderSize(key));
  const bytes = OCTET_TYPES.includes(type) && bufferOf(native().bytesOf(key, 'priv'));
  if (!bytes) throw incompatible();
  return bytes;
}

/** Undefined for bytes that are no key. @param {string} type @param {Uint8Array} bytes @param {Curve} [curve] */
function fromRawPublic(type, bytes, curve) {
  if (!curve) return native().build(type, [['pub', bytes]]);
  const point = bufferOf(native().convertPoint(curve.id, bytes, false));
  return point && native().build(type, Object.entries({ group: curve.name, pub: point }));
}

/** Undefined for bytes that are no key. @param {string} type @param {Uint8Array} bytes @param {Curve} [curve] */
function fromRawPrivate(type, bytes, curve) {
  if (!curve) return native().build(type, [['priv', bytes]]);
  const point = bufferOf(native().publicPoint(curve.id, bytes));
  if (!point) return undefined;
  const key = native().build(type, [
    ['group', curve.name],
    ['pub', point],
    ['priv', [bytes]],
  ]);
  return key && native().isSoundPair(key) ? key : undefined;
}

const getCurves = () => native().curves().sort();

module.exports = {
  OCTET_TYPES,
  TYPES,
  curveOf,
  detailsOf,
  fromRawPrivate,
  fromRawPublic,
  getCurves,
  incompatible,
  integerOf,
  orderSize,
  padded,
  rawPrivate,
  rawPublic,
  requireCurve,
  restrictionsOf,
  toBigInt,
  typeOf,
};
