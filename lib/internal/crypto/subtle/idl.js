'use strict';
// Web IDL's conversions of arguments, with Node's codes and messages.

const { isAnyArrayBuffer } = require('internal/buffer/bytes');
const { keyOf } = require('internal/crypto/subtle/crypto_key');
const { codedError } = require('internal/errors');
const { isSharedArrayBuffer, isUint8Array } = require('util/types');

/** In the order in which a key lists them. */
const USAGES = `encrypt decrypt sign verify deriveKey deriveBits wrapKey unwrapKey
  encapsulateKey encapsulateBits decapsulateKey decapsulateBits`.split(/\s+/);
const FORMATS = 'raw raw-public raw-seed raw-secret raw-private pkcs8 spki jwk'.split(' ');

/** @param {Subtle.Subject} subject @param {string} complaint */
const refusal = ({ prefix, name }, complaint, code = 'ERR_INVALID_ARG_TYPE') =>
  codedError(TypeError, code, `${prefix}: ${name} ${complaint}.`);

/** @param {unknown} value */
const isObject = (value) => Object(value) === value;

/** @type {Subtle.Converter<string>} */
function string(value, subject) {
  if (typeof value === 'symbol')
    throw refusal(subject, 'is a Symbol and cannot be converted to a string');
  return `${value}`;
}

/** @param {number} bits @returns {Subtle.Converter<number>} */
const unsigned = (bits) => (value, subject) => {
  if (typeof value === 'bigint' || typeof value === 'symbol')
    throw refusal(subject, 'cannot be converted to a number');
  const number = Math.trunc(value);
  if (!Number.isFinite(number)) throw refusal(subject, 'is not a finite number');
  if (number >= 0 && number < 2 ** bits) return Math.abs(number);
  const complaint = `is outside the expected range of 0 to ${2 ** bits - 1}`;
  throw refusal(subject, complaint, 'ERR_OUT_OF_RANGE');
};

/** A view: work copies it as it starts. @type {Subtle.Converter<Uint8Array>} */
function bytes(value, subject) {
  const isView = ArrayBuffer.isView(value);
  if (isView && isSharedArrayBuffer(value.buffer))
    throw refusal(subject, 'is a view on a SharedArrayBuffer, which is not allowed');
  if (!isView && (!isAnyArrayBuffer(value) || isSharedArrayBuffer(value)))
    throw refusal(subject, 'is not instance of ArrayBuffer, Buffer, TypedArray, or DataView');
  const buffer = /** @type {ArrayBuffer} */ (isView ? value.buffer : value);
  if (buffer.byteLength === 0) return new Uint8Array(0); // it may be detached
  return new Uint8Array(buffer, isView ? value.byteOffset : 0, value.byteLength);
}

/** @type {Subtle.Converter<Uint8Array>} */
const copiedBytes = (value, subject) => bytes(value, subject).slice();

/** @type {Subtle.Converter<Uint8Array>} */
function bigInteger(value, subject) {
  if (!isUint8Array(value)) throw refusal(subject, 'is not an Uint8Array object');
  return copiedBytes(value, subject);
}

/** @param {string} type @param {string[]} values @returns {Subtle.Converter<string>} */
const enumeration = (type, values) => (value, subject) => {
  const text = string(value, subject);
  if (values.includes(text)) return text;
  const complaint = `'${text}' is not a valid enum value of type ${type}`;
  throw refusal(subject, complaint, 'ERR_INVALID_ARG_VALUE');
};

/** @template T @param {Subtle.Converter<T>} convert @returns {Subtle.Converter<T[]>} */
const sequence = (convert) => (value, subject) => {
  if (!isObject(value) || typeof value[Symbol.iterator] !== 'function')
    throw refusal(subject, 'cannot be converted to sequence');
  return Array.from(value, (item, index) =>
    convert(item, { ...subject, name: `${subject.name}[${index}]` }),
  );
};

const usageList = sequence(enumeration('KeyUsage', USAGES));

/** @type {Subtle.Converter<string[]>} */
function usages(value, subject) {
  const given = usageList(value, subject);
  return USAGES.filter((usage) => given.includes(usage));
}

/** @type {Subtle.Converter<Subtle.Key>} */
function key(value, subject) {
  const found = keyOf(value);
  if (!found) throw refusal(subject, 'is not of type CryptoKey');
  return found;
}

/** @type {Subtle.Converter<object | string>} */
const identifier = (value, subject) => (isObject(value) ? value : string(value, subject));

/**
 * @param {Subtle.Dictionary} dictionary
 * @param {any} value
 * @param {Subtle.Subject} subject
 * @returns {Record<string, any>}
 */
function readDictionary({ name, required = {}, optional = {} }, value, subject) {
  if (value != null && !isObject(value))
    throw refusal(subject, 'cannot be converted to a dictionary');
  const members = { ...required, ...optional };
  const result = Object.create(null);
  for (const member of Object.keys(members).sort()) {
    const given = value?.[member];
    if (given !== undefined) {
      result[member] = members[member](given, { ...subject, name: `${member} in ${subject.name}` });
    } else if (Object.hasOwn(required, member)) {
      const complaint = `cannot be converted to '${name}' because '${member}' is required in '${name}'`;
      throw refusal(subject, complaint, 'ERR_MISSING_OPTION');
    }
  }
  return result;
}

const JWK_TEXTS = 'kty use alg crv x y d n e p q dp dq qi k'.split(' ');
const JWK = {
  name: 'JsonWebKey',
  optional: {
    ...Object.fromEntries(JWK_TEXTS.map((member) => [member, string])),
    key_ops: sequence(string),
    ext: Boolean,
  },
};

/** @type {Subtle.Converter<Subtle.Jwk>} */
const jwk = (value, subject) => readDictionary(JWK, value, subject);

const uint32 = unsigned(32);

/** @param {Subtle.Converter} convert @returns {Subtle.Converter} */
const nullable = (convert) => (value, subject) => (value == null ? null : convert(value, subject));

module.exports = {
  bigInteger,
  bitCount: nullable(uint32),
  boolean: Boolean,
  bytes,
  copiedBytes,
  format: enumeration('KeyFormat', FORMATS),
  identifier,
  jwk,
  key,
  octet: unsigned(8),
  otherIdentifier: nullable(identifier),
  readDictionary,
  string,
  uint16: unsigned(16),
  uint32,
  usages,
};
