'use strict';
// The table of algorithms. A family is a file that exports its algorithms by name, and loads on first use.

const { notSupported } = require('internal/crypto/subtle/errors');
const idl = require('internal/crypto/subtle/idl');

/** @type {[string, () => Record<string, Subtle.Algorithm>][]} */
const FAMILIES = [
  [
    'SHA-1 SHA-256 SHA-384 SHA-512 SHA3-256 SHA3-384 SHA3-512 cSHAKE128 cSHAKE256',
    () => require('internal/crypto/subtle/digests'),
  ],
  ['HMAC', () => require('internal/crypto/subtle/hmac')],
  [
    'AES-CBC AES-CTR AES-GCM AES-KW AES-OCB ChaCha20-Poly1305',
    () => require('internal/crypto/subtle/ciphers'),
  ],
  ['HKDF PBKDF2', () => require('internal/crypto/subtle/derivation')],
  ['RSASSA-PKCS1-v1_5 RSA-PSS RSA-OAEP', () => require('internal/crypto/subtle/rsa')],
  ['ECDSA ECDH', () => require('internal/crypto/subtle/ec')],
  ['Ed25519 Ed448 X25519 X448', () => require('internal/crypto/subtle/okp')],
];

/** What Node has besides, with the OpenSSL that brought it, if later than 3.0. @type {[RegExp, string?][]} */
const MISSING = [
  [/^ML-(DSA-(44|65|87)|KEM-(512|768|1024))$/i, '3.5'],
  [/^Argon2(d|i|id)$/i, '3.2'],
  [/^(KMAC|TurboSHAKE|KT)(128|256)$/i],
];

const rows = new Map(
  FAMILIES.flatMap(([names, load]) =>
    names.split(' ').map((name) => [name.toUpperCase(), { name, load }]),
  ),
);

const SUBJECT = { prefix: 'Failed to normalize algorithm', name: 'passed algorithm' };
/** @type {Subtle.Dictionary} */
const NAMED = { name: 'Algorithm', required: { name: idl.string } };

const warned = new Set();

/** @param {string} name @param {'algorithm' | 'method'} kind */
function warnExperimental(name, kind) {
  if (warned.has(name)) return;
  warned.add(name);
  require('process').emitWarning(
    `The ${name} Web Crypto API ${kind} is an experimental feature and might change at any time`,
    'ExperimentalWarning',
  );
}

/** @param {string} name */
function unrecognized(name) {
  const missing = MISSING.find(([pattern]) => pattern.test(name));
  if (!missing) return notSupported('Unrecognized algorithm name');
  const reason = missing[1] ? `, which needs OpenSSL ${missing[1]}` : '';
  return notSupported(`rondo does not implement ${name}${reason}`);
}

/** @param {string} given */
const find = (given) => rows.get(given.toUpperCase());

/** For a name that `normalize` gave. It has the operation that was asked for there.
 * @param {{ name: string }} params */
const algorithmOf = ({ name }) =>
  /** @type {Subtle.Algorithm & Subtle.Operations} */ (find(name)?.load()[name]);

/**
 * The specification's "normalize an algorithm".
 * @param {object | string} identifier
 * @param {string} operation
 * @returns {Subtle.Params}
 */
function normalize(identifier, operation) {
  const given = typeof identifier === 'string' ? { name: identifier } : identifier;
  const { name } = idl.readDictionary(NAMED, given, SUBJECT);
  const row = find(name);
  const algorithm = row && algorithmOf(row);
  if (!row || !algorithm || !Object.hasOwn(algorithm, operation)) throw unrecognized(name);
  if (algorithm.isExperimental) warnExperimental(row.name, 'algorithm');
  const dictionary = algorithm.params?.[/** @type {keyof Subtle.Operations} */ (operation)];
  const members = dictionary && idl.readDictionary(dictionary, given, SUBJECT);
  const params = /** @type {Subtle.Params} */ ({ ...members, name: row.name });
  dictionary?.check?.(params);
  return params;
}

/** The `hash` member of other algorithms. @type {Subtle.Converter<Subtle.Hash>} */
function hash(value, subject) {
  const { name } = normalize(idl.identifier(value, subject), 'digest');
  if (!name.startsWith('SHA')) throw notSupported(`Unsupported hash algorithm ${name}`);
  return { name };
}

module.exports = { algorithmOf, hash, normalize, warnExperimental };
