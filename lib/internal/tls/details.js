'use strict';
// The methods of a TLSSocket that programs seldom call: on its handshake, and its session.

const { Buffer } = require('buffer');
const { bytesOf } = require('internal/crypto/bytes');
const { codedError } = require('internal/errors');
const { SecureContext, createSecureContext } = require('internal/tls/context');
const check = require('internal/validate');

const native = () => binding('tls_details');

/** Node's names, by OpenSSL's, where they differ. @type {Record<string, string | undefined>} */
const SIGNATURES = {
  rsaEncryption: 'RSA',
  'RSASSA-PSS': 'RSA-PSS',
  'id-ecPublicKey': 'ECDSA',
  ED25519: 'Ed25519',
  ED448: 'Ed448',
};

/** @param {ArrayBuffer | undefined} bytes */
const optionalBuffer = (bytes) => bytes && Buffer.from(bytes);

/** @param {Box} session @param {number} depth @returns {any} */
function sentCertificate(session, depth) {
  const box = native().sentCertificate(session, depth);
  return (
    box && require('internal/crypto/x509').certificateOf(box, sentCertificate(session, depth + 1))
  );
}

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const detailMethods = {
  getPeerX509Certificate() {
    return this._handle ? sentCertificate(this._handle.session, 0) : undefined;
  },

  getX509Certificate() {
    const box = this._handle && binding('tls_session').ownCertificate(this._handle.session);
    return box ? require('internal/crypto/x509').certificateOf(box) : undefined;
  },

  getFinished() {
    return this._handle && optionalBuffer(native().finished(this._handle.session, false));
  },

  getPeerFinished() {
    return this._handle && optionalBuffer(native().finished(this._handle.session, true));
  },

  getEphemeralKeyInfo() {
    if (!this._handle || this._tlsOptions.isServer) return null;
    const none = { type: undefined, name: undefined, size: undefined };
    return native().ephemeralKey(this._handle.session) ?? none;
  },

  getSharedSigalgs() {
    if (!this._handle) return null;
    return native()
      .sharedSignatures(this._handle.session)
      .map(({ signature, digest }) => `${SIGNATURES[signature] ?? signature}+${digest}`);
  },

  exportKeyingMaterial(length, label, context) {
    check.validateUint32(length, 'length', 1);
    check.validateString(label, 'label');
    if (context !== undefined) check.validateBytes(context, 'context');
    if (!this._secureEstablished || !this._handle) {
      const message = 'TLS socket connection must be securely established';
      throw codedError(Error, 'ERR_TLS_INVALID_STATE', message);
    }
    const material = Buffer.alloc(length);
    native().exportMaterial(this._handle.session, material, Buffer.from(label), context);
    return material;
  },

  setMaxSendFragment(size) {
    check.validateInt32(size, 'size');
    return Boolean(this._handle) && native().limitFragments(this._handle.session, size);
  },

  setKeyCert(given) {
    if (!this._handle) return;
    const context = given instanceof SecureContext ? given : createSecureContext(given);
    const { isServer, requestCert } = this._tlsOptions;
    const { session } = this._handle;
    native().useIdentity(session, SecureContext.open(context, !isServer || Boolean(requestCert)));
    if (isServer) binding('tls_session').setScope(session, SecureContext.scopeOf(context, true));
  },

  getSession() {
    return this._handle && optionalBuffer(native().save(this._handle.session));
  },

  setSession(saved) {
    if (this._handle) native().resume(this._handle.session, bytesOf(saved, 'session', 'latin1'));
  },

  getTLSTicket() {
    return this._handle && optionalBuffer(native().ticket(this._handle.session));
  },
};

module.exports = { detailMethods };
