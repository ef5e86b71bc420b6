'use strict';

const { Buffer } = require('buffer');
const { bytesOf, validateData } = require('internal/crypto/bytes');
const constants = require('internal/crypto/constants');
const { codedError, invalidArgValue, notImplemented } = require('internal/errors');
const { currentAuthorities, trustAll } = require('internal/tls/authorities');
const {
  validateBytes,
  validateInteger,
  validateObject,
  validateString,
} = require('internal/validate');

/** Asking for it loads OpenSSL. */
const native = () => binding('tls_context');

const List = { CIPHERS: 0, SUITES: 1, CURVES: 2, SIGNATURES: 3 };
/** @type {Record<string, number>} */
const VERSIONS = {
  TLSv1: constants.TLS1_VERSION,
  'TLSv1.1': constants.TLS1_1_VERSION,
  'TLSv1.2': constants.TLS1_2_VERSION,
  'TLSv1.3': constants.TLS1_3_VERSION,
};
const MAX_SCOPE_SIZE = 32;
const TICKET_KEYS_SIZE = 48;
const ENGINE_OPTIONS = ['clientCertEngine', 'privateKeyEngine', 'privateKeyIdentifier'];
const MISSING_OPTIONS = [...ENGINE_OPTIONS, 'certificateCompression', 'enableTrace'];

/** @param {Record<string, unknown>} options */
function refuseMissing(options) {
  for (const name of ENGINE_OPTIONS)
    if (options[name] != null) validateString(options[name], `options.${name}`);
  const missing = MISSING_OPTIONS.find((name) => listOf(options[name]).length > 0);
  if (missing) throw notImplemented(`the ${missing} option of TLS`);
}

/** @param {any} value one or a list */
const listOf = (value) => (value ? [value].flat() : []);

/**
 * Each PEM block with the label, or else all the text, for OpenSSL to say what is wrong with it.
 * @param {unknown} value @param {string} label @param {string} name @returns {any[]}
 */
function blocksOf(value, label, name) {
  validateData(value, name);
  /** @type {string} */
  const text = bytesOf(value, name).toString('latin1');
  const pattern = new RegExp(
    `-----BEGIN [A-Z0-9 ]*${label}-----[^]*?-----END [A-Z0-9 ]+-----`,
    'g',
  );
  return (text.match(pattern) ?? [text]).map((block) => Buffer.from(block, 'latin1'));
}

/** As in Node, text that holds no group is no error, and leaves DHE off. @param {Box} box @param {unknown} dhparam */
function setDh(box, dhparam) {
  if (dhparam === 'auto') return void native().setDh(box);
  validateData(dhparam, 'options.dhparam');
  const bits = native().setDh(box, bytesOf(dhparam, 'options.dhparam'));
  if (bits === 0 || bits >= 2048) return;
  if (bits < 1024) throw invalidArgValue('options.dhparam', bits, 'is less than 1024 bits');
  require('process').emitWarning('DH parameter is less than 2048 bits', 'SecurityWarning');
}

/** @param {Box} box @param {any} options */
function createOwnStore(box, { ca, crl, allowPartialTrustChain }) {
  const store = ca ? native().createStore(false) : currentAuthorities().createStore();
  if (allowPartialTrustChain) native().allowPartialChains(store);
  for (const block of listOf(ca).flatMap((pem) => blocksOf(pem, 'CERTIFICATE', 'options.ca'))) {
    // As in Node, text that holds no certificate adds no trust, and is no error.
    if (block.includes('CERTIFICATE-----')) native().trust(store, block, box);
  }
  for (const block of listOf(crl).flatMap((pem) => blocksOf(pem, 'CRL', 'options.crl'))) {
    native().revoke(store, block);
  }
  return store;
}

/** @param {any} version @param {string} end */
function versionNumber(version, end) {
  if (Object.hasOwn(VERSIONS, version)) return VERSIONS[version];
  const message = `${JSON.stringify(version)} is not a valid ${end} TLS protocol version`;
  throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_VERSION', message);
}

/** @param {any} options @param {any} defaults */
function versionRange({ secureProtocol: method, minVersion, maxVersion }, defaults) {
  if (method && (minVersion ?? maxVersion)) {
    const message = `TLS protocol version "${minVersion ?? maxVersion}" conflicts with secureProtocol "${method}"`;
    throw codedError(TypeError, 'ERR_TLS_PROTOCOL_VERSION_CONFLICT', message);
  }
  if (/^SSLv[23](_client|_server)?_method$/.test(method)) {
    const message = `${method.slice(0, 5)} methods disabled`;
    throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', message);
  }
  const match = /^(?:TLS|SSLv23|(TLSv1(?:_[12])?))(?:_client|_server)?_method$/.exec(
    method || 'TLS_method',
  );
  if (!match)
    throw codedError(TypeError, 'ERR_TLS_INVALID_PROTOCOL_METHOD', `Unknown method: ${method}`);
  if (method?.startsWith?.('TLS_')) [minVersion, maxVersion] = ['TLSv1', 'TLSv1.3'];
  if (method?.startsWith?.('SSLv23_')) maxVersion = 'TLSv1.2';
  const only = match[1]?.replace('_', '.');
  return [
    versionNumber(only ?? minVersion ?? defaults.DEFAULT_MIN_VERSION, 'minimum'),
    versionNumber(only ?? maxVersion ?? defaults.DEFAULT_MAX_VERSION, 'maximum'),
  ];
}

/** @param {Box} box @param {string} names */
function setCurves(box, names) {
  try {
    native().setList(box, List.CURVES, names);
  } catch {
    throw Object.assign(new Error('Failed to set ECDH curve'), {
      code: 'ERR_CRYPTO_OPERATION_FAILED',
    });
  }
}

/** @param {Box} box @param {Uint8Array} archive @param {string} passphrase */
function addArchive(box, archive, passphrase) {
  try {
    return native().addArchive(box, archive, passphrase);
  } catch (/** @type {any} */ error) {
    // Its cipher is one that OpenSSL has retired.
    if (error.reason !== 'unsupported') throw error;
    throw codedError(Error, 'ERR_CRYPTO_UNSUPPORTED_OPERATION', 'Unsupported PKCS12 PFX data');
  }
}

/** @param {any} options */
function createNative(options) {
  const defaults = require('tls');
  const { sigalgs, ecdhCurve = defaults.DEFAULT_ECDH_CURVE, secureOptions = 0 } = options;
  const ciphers = options.ciphers || defaults.DEFAULT_CIPHERS;
  validateString(ciphers, 'options.ciphers');
  // TLS 1.3 has a list of its own, and naming only its suites leaves older versions with none.
  const { suites, older } = Object.groupBy(ciphers.split(':'), (name) =>
    /^!?TLS_/.test(name) ? 'suites' : 'older',
  );
  const [min, max] = versionRange(options, defaults);
  const preference = options.honorCipherOrder ? constants.SSL_OP_CIPHER_SERVER_PREFERENCE : 0;
  const timeoutS = options.sessionTimeout ?? undefined;
  if (timeoutS !== undefined) validateInteger(timeoutS, 'options.sessionTimeout', 0, 2 ** 31 - 1);
  const box = native().create(
    older ? min : VERSIONS['TLSv1.3'],
    max,
    (secureOptions | preference) >>> 0,
    timeoutS,
  );
  if (older) native().setList(box, List.CIPHERS, older.join(':'));
  if (suites) native().setList(box, List.SUITES, suites.join(':'));
  validateString(ecdhCurve, 'options.ecdhCurve');
  if (ecdhCurve !== 'auto') setCurves(box, ecdhCurve);
  if (sigalgs == null) return box;
  validateString(sigalgs, 'options.sigalgs');
  if (sigalgs === '') throw invalidArgValue('options.sigalgs', sigalgs);
  native().setList(box, List.SIGNATURES, sigalgs);
  return box;
}

/** @param {Box} box @param {any} options */
function addIdentity(box, { cert, key, pfx, passphrase }) {
  if (passphrase != null) validateString(passphrase, 'options.passphrase');
  for (const chain of listOf(cert)) {
    const blocks = blocksOf(chain, 'CERTIFICATE', 'options.cert');
    blocks.forEach((block, i) => native().addCertificate(box, block, i === 0));
  }
  for (const entry of listOf(key)) {
    const [block] = blocksOf(
      (Array.isArray(key) && entry?.pem) || entry,
      'PRIVATE KEY',
      'options.key',
    );
    native().addKey(box, block, entry.passphrase ?? passphrase ?? '');
  }
  const issuers = listOf(pfx).map((entry) => {
    const archive = bytesOf(entry?.buf ?? entry, 'options.pfx');
    return addArchive(box, archive, entry.passphrase ?? passphrase ?? '');
  });
  return issuers.join('');
}

/** @param {unknown} sessionIdContext @returns {Buffer | undefined} */
function namedScope(sessionIdContext) {
  if (sessionIdContext == null || sessionIdContext === '') return undefined;
  validateString(sessionIdContext, 'options.sessionIdContext');
  const scope = Buffer.from(sessionIdContext);
  if (scope.length <= MAX_SCOPE_SIZE) return scope;
  throw invalidArgValue(
    'options.sessionIdContext',
    sessionIdContext,
    `is over ${MAX_SCOPE_SIZE} bytes`,
  );
}

/** The same in each process, so that servers which are set up alike can share sessions. @param {unknown[]} credentials @returns {Buffer} */
function scopeFor(credentials) {
  const texts = credentials.map((value) =>
    listOf(value).map((entry) => bytesOf(entry?.buf ?? entry, 'options').toString('latin1')),
  );
  return require('crypto').hash('sha256', JSON.stringify(texts), 'buffer');
}

class SecureContext {
  #box;
  #namedScope;
  /** Its certificates and whom it trusts, from which its own scope is made. @type {unknown[]} */
  #credentials;
  /** @type {Buffer | undefined} */
  #ownScope;
  /** @type {Buffer | undefined} */
  #chosenScope;
  /** The store that no other context shares, if it has one. @type {Box | undefined} */
  #ownStore;
  #hasStore = false;
  #authorities = currentAuthorities();
  /** The authorities that came in a `pfx`, as PEM. */
  #issuers;

  /** @param {any} options */
  constructor(options = {}) {
    validateObject(options, 'options');
    refuseMissing(options);
    this.#namedScope = namedScope(options.sessionIdContext);
    this.#box = createNative(options);
    this.#issuers = addIdentity(this.#box, options);
    const { cert, pfx, ca, crl, allowPartialTrustChain } = options;
    this.#credentials = [cert, pfx, ca, crl, allowPartialTrustChain && 'partial'].map(listOf);
    if (options.ticketKeys != null) this.setTicketKeys(options.ticketKeys);
    if (options.dhparam) setDh(this.#box, options.dhparam);
    if (options.ca || options.crl || options.allowPartialTrustChain) {
      this.#ownStore = trustAll(createOwnStore(this.#box, options), this.#issuers);
      this.#useStore(this.#ownStore);
    }
  }

  /** Packages pass this on in place of the whole. */
  get context() {
    return this;
  }

  /** Packages call this on `context`, to trust one more authority. @param {unknown} pem */
  addCACert(pem) {
    const store = (this.#ownStore ??= trustAll(this.#authorities.createStore(), this.#issuers));
    for (const block of blocksOf(pem, 'CERTIFICATE', 'ca')) native().trust(store, block, this.#box);
    this.#useStore(store);
    this.#credentials.push(pem);
    this.#ownScope = undefined;
  }

  getTicketKeys() {
    return Buffer.from(native().ticketKeys(this.#box));
  }

  /** @param {any} keys */
  setTicketKeys(keys) {
    validateBytes(keys, 'ticketKeys');
    if (keys.byteLength !== TICKET_KEYS_SIZE) {
      const reason = `is the wrong size. Session ticket keys must be a ${TICKET_KEYS_SIZE}-byte buffer`;
      throw invalidArgValue('ticketKeys', keys.byteLength, reason);
    }
    native().setTicketKeys(this.#box, keys);
  }

  /**
   * A server resumes only sessions of the same scope. A context that SNI chose keeps to its own, as
   * it may trust other clients than the rest do.
   * @param {SecureContext} context @param {boolean} isChosen
   */
  static scopeOf(context, isChosen) {
    if (isChosen) return (context.#chosenScope ??= require('crypto').randomBytes(MAX_SCOPE_SIZE));
    return context.#namedScope ?? (context.#ownScope ??= scopeFor(context.#credentials));
  }

  /** @param {Box} store */
  #useStore(store) {
    native().useStore(this.#box, store);
    this.#hasStore = true;
  }

  /**
   * The system's store is slow to read, so it waits for a session that will check a certificate.
   * @param {any} context @param {boolean} checksPeer
   */
  static open(context, checksPeer) {
    if (!(context instanceof SecureContext)) {
      throw codedError(TypeError, 'ERR_TLS_INVALID_CONTEXT', 'context must be a SecureContext');
    }
    if (checksPeer && !context.#hasStore)
      context.#useStore(context.#authorities.sharedStore(context.#issuers));
    return context.#box;
  }
}

/** @param {any} [options] */
const createSecureContext = (options) => new SecureContext(options ?? {});

function getCiphers() {
  const suites =
    'TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256:TLS_AES_128_CCM_SHA256:TLS_AES_128_CCM_8_SHA256';
  const box = createNative({ ciphers: `${suites}:${constants.defaultCoreCipherList}` });
  return native()
    .cipherNames(box)
    .map((name) => name.toLowerCase())
    .sort();
}

module.exports = { SecureContext, createSecureContext, getCiphers, refuseMissing };
