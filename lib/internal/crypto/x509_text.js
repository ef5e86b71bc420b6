'use strict';
// A certificate's fields as text, and as the plain object that TLS sockets give.

const { Buffer } = require('buffer');
const { hash } = require('internal/crypto/digest');

/** By ASN.1's tag. */
const NAME_KINDS =
  'othername,email,DNS,X400Name,DirName,EdiPartyName,URI,IP Address,Registered ID'.split(',');

/** @param {Buffer} bytes */
function addressText(bytes) {
  if (bytes.length === 4) return bytes.join('.');
  if (bytes.length !== 16) return `<invalid length=${bytes.length}>`;
  return bytes
    .toString('hex')
    .toUpperCase()
    .replace(/(....)(?!$)/g, '$1:')
    .replace(/\b0+\B/g, '');
}

/**
 * Text that could pass for several names becomes a JSON string with no comma.
 * @param {string} text @param {RegExp} unprintable
 */
function quoted(text, unprintable) {
  if (!/[",'\\]/.test(text) && text.search(unprintable) < 0) return text;
  /** @param {string} letter */
  const escape = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `"${text.replace(/["\\]/g, '\\$&').replace(unprintable, escape).replace(/,/g, escape)}"`;
}

/** @param {GeneralName} name */
function valueText([kind, value]) {
  if (value === undefined) return '<unsupported>';
  if (typeof value === 'string' || Array.isArray(value))
    return quoted([value].flat().join(':'), /[^ -~\x80-\uffff]/g);
  const bytes = Buffer.from(value);
  if (NAME_KINDS[kind] === 'IP Address') return addressText(bytes);
  return quoted(bytes.toString('latin1'), /[^ -~]/g);
}

/** @param {GeneralName} name */
const nameText = (name) => `${NAME_KINDS[name[0]]}:${valueText(name)}`;

/** @param {CertificateFields} fields */
const altNamesText = ({ altNames }) => altNames?.map(nameText).join(', ');

/** @param {CertificateFields} fields */
const accessText = ({ access }) =>
  access?.map(([method, place]) => `${method} - ${nameText(place)}`).join('\n');

/** @param {CertificateFields} fields @param {string} digest @returns {string} */
const fingerprint = ({ raw }, digest) =>
  hash(digest, Buffer.from(raw))
    .toUpperCase()
    .replace(/(..)(?!$)/g, '$1:');

/** A key that repeats has a list. @param {[string, string][]} parts */
function nameObject(parts) {
  const name = Object.create(null);
  for (const [key, value] of parts) name[key] = key in name ? [name[key], value].flat() : value;
  return name;
}

/** @param {[string, GeneralName][]} access */
function accessObject(access) {
  const places = Object.create(null);
  for (const [method, place] of access) {
    const text = valueText(place);
    const key = `${method} - ${NAME_KINDS[place[0]]}`;
    (places[key] ??= []).push(text.startsWith('"') ? JSON.parse(text) : text);
  }
  return places;
}

/** @param {CertificateFields} fields @returns {Record<string, any>} */
function legacyObject(fields) {
  const key = fields.point ?? (fields.modulus === undefined ? undefined : fields.publicKey);
  return {
    subject: nameObject(fields.subject),
    issuer: nameObject(fields.issuer),
    subjectaltname: altNamesText(fields),
    infoAccess: fields.access && accessObject(fields.access),
    ca: fields.isAuthority,
    modulus: fields.modulus,
    exponent: fields.exponent?.replace(/^0?/, '0x'),
    pubkey: key && Buffer.from(key.slice(0)),
    bits: fields.bits,
    valid_from: fields.validFrom[0],
    valid_to: fields.validTo[0],
    fingerprint: fingerprint(fields, 'sha1'),
    fingerprint256: fingerprint(fields, 'sha256'),
    fingerprint512: fingerprint(fields, 'sha512'),
    ext_key_usage: fields.usages?.slice(),
    serialNumber: fields.serial,
    raw: Buffer.from(fields.raw.slice(0)),
    asn1Curve: fields.curve,
    nistCurve: fields.nistCurve,
  };
}

module.exports = { accessText, altNamesText, fingerprint, legacyObject };
