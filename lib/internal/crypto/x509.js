'use strict';

const { Buffer } = require('buffer');
const { bytesOf, validateData, viewOf } = require('internal/crypto/bytes');
const {
  accessText,
  altNamesText,
  fingerprint,
  legacyObject,
} = require('internal/crypto/x509_text');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateBoolean, validateObject, validateString } = require('internal/validate');

const native = () => binding('x509');
/** @returns {any} */
const crypto = () => require('crypto');

const Subject = { HOST: 0, EMAIL: 1, IP: 2 };
/** OpenSSL's flags. @type {Record<string, number>} */
const SUBJECT_FLAGS = { default: 0, always: 0x1, never: 0x20 };
/** Each sets its flag when it differs from its default. @type {[string, boolean, number][]} */
const MATCH_OPTIONS = [
  ['wildcards', true, 0x2],
  ['partialWildcards', true, 0x4],
  ['multiLabelWildcards', false, 0x8],
  ['singleLabelSubdomains', false, 0x10],
];
const SHOWN = `
  subject subjectAltName issuer infoAccess validFrom validTo validFromDate validToDate fingerprint
  fingerprint256 fingerprint512 keyUsage serialNumber signatureAlgorithm signatureAlgorithmOid`
  .trim()
  .split(/\s+/);

/** @param {any} options */
function matchFlags(options = {}) {
  validateObject(options, 'options');
  const { subject = 'default' } = options;
  validateString(subject, 'options.subject');
  if (!Object.hasOwn(SUBJECT_FLAGS, subject)) throw invalidArgValue('options.subject', subject);
  let flags = SUBJECT_FLAGS[subject];
  for (const [name, usual, flag] of MATCH_OPTIONS) {
    if (options[name] === undefined) continue;
    validateBoolean(options[name], `options.${name}`);
    if (options[name] !== usual) flags |= flag;
  }
  return flags;
}

/** @param {any} key @param {'public' | 'private'} type */
function validateKey(key, type) {
  if (!(key instanceof crypto().KeyObject)) throw invalidArgType('pkey', 'KeyObject', key);
  if (key.type !== type) throw invalidArgValue('pkey', key);
}

/** What the constructor takes from rondo itself. */
class Parsed {
  /** @param {Box} box @param {X509Certificate} [issuer] */
  constructor(box, issuer) {
    this.box = box;
    this.issuer = issuer;
  }
}

class X509Certificate {
  #box;
  /** @type {X509Certificate | undefined} */
  #issuer;
  /** @type {CertificateFields | undefined} */
  #described;
  /** @type {Buffer | undefined} */
  #raw;
  /** @type {object | undefined} */
  #publicKey;

  /** @param {unknown} buffer */
  constructor(buffer) {
    if (buffer instanceof Parsed) {
      this.#box = buffer.box;
      this.#issuer = buffer.issuer;
      return;
    }
    validateData(buffer, 'buffer');
    this.#box = native().parse(bytesOf(buffer, 'buffer'));
  }

  get #fields() {
    return (this.#described ??= native().describe(this.#box));
  }

  get subject() {
    return this.#fields.subjectText || undefined;
  }

  get subjectAltName() {
    return altNamesText(this.#fields);
  }

  get issuer() {
    return this.#fields.issuerText || undefined;
  }

  get issuerCertificate() {
    return this.#issuer;
  }

  get infoAccess() {
    return accessText(this.#fields);
  }

  get validFrom() {
    return this.#fields.validFrom[0];
  }

  get validTo() {
    return this.#fields.validTo[0];
  }

  get validFromDate() {
    return new Date(this.#fields.validFrom[1] ?? NaN);
  }

  get validToDate() {
    return new Date(this.#fields.validTo[1] ?? NaN);
  }

  get fingerprint() {
    return fingerprint(this.#fields, 'sha1');
  }

  get fingerprint256() {
    return fingerprint(this.#fields, 'sha256');
  }

  get fingerprint512() {
    return fingerprint(this.#fields, 'sha512');
  }

  get keyUsage() {
    return this.#fields.usages;
  }

  get serialNumber() {
    return this.#fields.serial;
  }

  get signatureAlgorithm() {
    return this.#fields.signature;
  }

  get signatureAlgorithmOid() {
    return this.#fields.signatureId;
  }

  get raw() {
    return (this.#raw ??= Buffer.from(this.#fields.raw.slice(0)));
  }

  get ca() {
    return this.#fields.isAuthority;
  }

  get publicKey() {
    const key = Buffer.from(this.#fields.publicKey);
    return (this.#publicKey ??= crypto().createPublicKey({ key, format: 'der', type: 'spki' }));
  }

  toString() {
    return native().toPem(this.#box);
  }

  toJSON() {
    return this.toString();
  }

  /** @param {number} kind @param {string} name @param {unknown} options */
  #match(kind, name, options) {
    const flags = matchFlags(options);
    const found = name.includes('\0') ? null : native().match(this.#box, kind, name, flags);
    if (found !== null) return found;
    const message = kind === Subject.IP ? 'Invalid IP' : 'Invalid name';
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }

  /** @param {string} name @param {unknown} [options] */
  checkHost(name, options) {
    validateString(name, 'name');
    return this.#match(Subject.HOST, name, options);
  }

  /** @param {string} email @param {unknown} [options] */
  checkEmail(email, options) {
    validateString(email, 'email');
    return this.#match(Subject.EMAIL, email, options);
  }

  /** @param {string} ip @param {unknown} [options] */
  checkIP(ip, options) {
    validateString(ip, 'ip');
    return this.#match(Subject.IP, ip, options);
  }

  /** @param {X509Certificate} otherCert */
  checkIssued(otherCert) {
    if (!(#box in Object(otherCert)))
      throw invalidArgType('otherCert', 'X509Certificate', otherCert);
    return native().isIssuedBy(this.#box, otherCert.#box);
  }

  /** @param {unknown} pkey @returns {boolean} */
  checkPrivateKey(pkey) {
    validateKey(pkey, 'private');
    return crypto().createPublicKey(pkey).equals(this.publicKey);
  }

  /** @param {any} pkey */
  verify(pkey) {
    validateKey(pkey, 'public');
    return native().isSignedBy(this.#box, pkey.export({ format: 'der', type: 'spki' }));
  }

  toLegacyObject() {
    return legacyObject(this.#fields);
  }

  /** @param {number} depth @param {{ depth: number | null }} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return this;
    const shown = Object.fromEntries(SHOWN.map((name) => [name, Reflect.get(this, name)]));
    const inner = { ...options, depth: options.depth === null ? null : options.depth - 1 };
    return `X509Certificate ${require('util').inspect(shown, inner)}`;
  }
}

/** @param {Box} box @param {X509Certificate} [issuer] */
const certificateOf = (box, issuer) => new X509Certificate(new Parsed(box, issuer));

/** @param {unknown} bundle @param {{ passphrase?: unknown }} [options] */
function parsePKCS12(bundle, options = {}) {
  const bytes = viewOf(bundle, 'bundle', ['ArrayBuffer', 'TypedArray', 'DataView', 'Buffer']);
  validateObject(options, 'options');
  const passphrase = bytesOf(options.passphrase ?? '', 'options.passphrase');
  if (passphrase.includes(0)) {
    const message = "The property 'options.passphrase' must not contain null bytes";
    throw codedError(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }
  const parts = native().readArchive(bytes, passphrase);
  if (!parts)
    throw codedError(
      Error,
      'ERR_CRYPTO_OPERATION_FAILED',
      'Input is not a valid PKCS#12 structure',
    );
  return {
    privateKey: parts.key ? crypto().createPrivateKey(parts.key) : null,
    certificate: parts.own ? certificateOf(parts.own) : null,
    additionalCertificates: parts.others.map((box) => certificateOf(box)),
  };
}

module.exports = { X509Certificate, certificateOf, parsePKCS12 };
