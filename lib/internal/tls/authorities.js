'use strict';
// Whom a context trusts when it is given no `ca`. rondo has no list of its own, so the "bundled" one
// is the list that came with OpenSSL, and the "system" one is what SSL_CERT_FILE and SSL_CERT_DIR
// make of that. As in Node, those variables count only under an option.

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateArray, validateString } = require('internal/validate');

const { flags } = binding('startup');
/** Asking for it loads OpenSSL. */
const native = () => binding('tls_context');
/** @param {string} name */
const variable = (name) => binding('environment').get(name);

/** OpenSSL looks in a folder only for files that are named by a hash. */
const HASHED_NAME = /^[\da-f]{8}\.\d+$/;

/** @param {Uint8Array | string} data @returns {string[]} as PEM, spelt in one way */
function certificatesIn(data) {
  const pattern = /-----BEGIN (?:X509 |TRUSTED )?CERTIFICATE-----[^]*?-----END [A-Z0-9 ]+-----/g;
  /** @type {string} */
  const text = bytesOf(data, 'certificate').toString('latin1');
  return (text.match(pattern) ?? []).map((block) => `${block.replaceAll('\r', '')}\n`);
}

/** @param {string[]} certificates */
const listed = (certificates) => Object.freeze([...new Set(certificates)]);

/** As for OpenSSL, a place that cannot be read holds nothing. @param {() => string[]} read */
function ifReadable(read) {
  try {
    return read();
  } catch (/** @type {any} */ error) {
    if (error.syscall === undefined) throw error;
    return [];
  }
}

/** @param {string} file @param {string} folders with colons between @param {RegExp} wanted their files' names */
function readPlaces(file, folders, wanted) {
  const fs = require('fs');
  const inFolders = folders.split(':').flatMap((folder) =>
    ifReadable(() => fs.readdirSync(folder))
      .filter((name) => wanted.test(name))
      .map((name) => `${folder}/${name}`),
  );
  return listed(
    [file, ...inFolders].flatMap((path) => ifReadable(() => certificatesIn(fs.readFileSync(path)))),
  );
}

function readSystem() {
  const [file, folder] = native().defaultPlaces();
  return readPlaces(variable('SSL_CERT_FILE') ?? file, variable('SSL_CERT_DIR') ?? folder, /^/);
}

/** @param {Box} store @param {string} pem */
const trust = (store, pem) => native().trust(store, Buffer.from(pem, 'latin1'));

/** Those before a fault count, as in Node. */
function readExtra() {
  const path = variable('NODE_EXTRA_CA_CERTS');
  const certificates = [];
  try {
    const trial = native().createStore(false);
    for (const pem of path ? certificatesIn(require('fs').readFileSync(path)) : []) {
      trust(trial, pem);
      certificates.push(pem);
    }
  } catch (/** @type {any} */ { message, errno }) {
    const reason = errno ? require('util').getSystemErrorMessage(errno) : message;
    require('process').emitWarning(
      `Ignoring extra certs from \`${path}\`, load failed: ${reason[0].toUpperCase()}${reason.slice(1)}`,
    );
  }
  return listed(certificates);
}

/** @type {Record<string, readonly string[]>} */
const lists = {};
/** As in Node, these end with no line feed. @param {readonly string[]} certificates */
const trimmed = (certificates) => listed(certificates.map((pem) => pem.trimEnd()));
const bundled = () =>
  (lists.bundled ??= trimmed(readPlaces(...native().defaultPlaces(), HASHED_NAME)));
const system = () => (lists.system ??= readSystem());
const extra = () => (lists.extra ??= readExtra());

/** What the options choose in place of OpenSSL's own search, if anything. */
const chosenByOptions = () =>
  flags['use-system-ca'] && !flags['use-openssl-ca'] ? [...bundled(), ...system()] : undefined;

/** A context keeps the one that was current when it was made. */
class Authorities {
  #given;
  /** @type {readonly string[] | undefined} */
  #listed;
  /** @type {Box | undefined} */
  #shared;
  /** A client makes a context for each connection, mostly of one `pfx`. @type {{ pem: string, store: Box } | undefined} */
  #lastExtended;

  /** @param {readonly string[]} [given] by the program, in place of all others */
  constructor(given) {
    this.#given = this.#listed = given;
  }

  get certificates() {
    // As in Node, the option that leaves the search to OpenSSL leaves its findings unlisted.
    const searched = () => (flags['use-openssl-ca'] ? [] : bundled());
    return (this.#listed ??= listed([...(chosenByOptions() ?? searched()), ...extra()]));
  }

  createStore() {
    const chosen = this.#given ?? chosenByOptions();
    const store = native().createStore(chosen === undefined, Boolean(flags['use-openssl-ca']));
    for (const pem of new Set([...(chosen ?? []), ...(this.#given ? [] : extra())])) {
      try {
        trust(store, pem);
      } catch (/** @type {any} */ error) {
        // One spoilt file of the system's must not end all trust.
        if (!error.code?.startsWith('ERR_OSSL')) throw error;
      }
    }
    return store;
  }

  /** A store that must not be changed. @param {string} pem more authorities, or empty */
  sharedStore(pem) {
    if (!pem) return (this.#shared ??= this.createStore());
    if (this.#lastExtended?.pem !== pem)
      this.#lastExtended = { pem, store: trustAll(this.createStore(), pem) };
    return this.#lastExtended.store;
  }
}

/** @param {Box} store @param {string} text */
function trustAll(store, text) {
  for (const pem of certificatesIn(text)) trust(store, pem);
  return store;
}

let current = new Authorities();

function currentAuthorities() {
  // A file that cannot be read is reported even if no peer is ever checked.
  if (variable('NODE_EXTRA_CA_CERTS')) extra();
  return current;
}

/** @param {string} [type] */
function getCACertificates(type = 'default') {
  validateString(type, 'type');
  if (type === 'default') return current.certificates;
  if (type === 'bundled') return bundled();
  if (type === 'system') return system();
  if (type === 'extra') return extra();
  throw invalidArgValue('type', type);
}

/** @param {(string | Uint8Array)[]} certs */
function setDefaultCACertificates(certs) {
  validateArray(certs, 'certs');
  const given = Array.from(certs, (data, i) => {
    if (typeof data === 'string' || ArrayBuffer.isView(data)) return certificatesIn(data);
    throw invalidArgType(`certs[${i}]`, ['string', 'ArrayBufferView'], data);
  }).flat();
  if (given.length === 0 && certs.length > 0) {
    const message = 'No valid certificates found in the provided array';
    throw codedError(Error, 'ERR_CRYPTO_OPERATION_FAILED', message);
  }
  // A spoilt one throws here, and changes nothing.
  trustAll(native().createStore(false), given.join(''));
  current = new Authorities(listed(given));
}

module.exports = {
  currentAuthorities,
  getCACertificates,
  setDefaultCACertificates,
  trustAll,
};
