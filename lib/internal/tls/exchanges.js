'use strict';
// The optional parts of a handshake: a server's own store of sessions, OCSP and pre-shared keys.

const { Buffer } = require('buffer');
const { viewOf } = require('internal/crypto/bytes');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { certificateObject } = require('internal/tls/certificate');
const { once } = require('internal/tls/hello');
const check = require('internal/validate');

const native = binding('tls_exchanges');

/** @param {any} socket @param {ClientHello} hello @param {() => void} next */
function loadSession(socket, hello, next) {
  if (hello.sessionId.byteLength === 0 || hello.ticket.byteLength > 0) return next();
  const done = once(
    socket,
    (/** @type {unknown} */ saved) => {
      if (saved) native.offerStored(socket._handle.session, viewOf(saved, 'sessionData'));
    },
    next,
  );
  socket.server.emit('resumeSession', Buffer.from(hello.sessionId), done);
}

/** Gives each new session to the server's listener in turn. @param {any} socket @param {() => void} next */
function storeSessions(socket, next) {
  const { session } = socket._handle;
  const id = native.resumableId(session);
  if (!id) return next();
  const saved = /** @type {ArrayBuffer} */ (binding('tls_session').takeResumable(session));
  const done = once(
    socket,
    () => {},
    () => storeSessions(socket, next),
  );
  // As in Node, the handshake goes on whatever the store says.
  if (!socket.server.emit('newSession', Buffer.from(id), Buffer.from(saved), () => done())) done();
}

/** @param {any} socket @param {() => void} next */
function stapleStatus(socket, next) {
  const { session } = socket._handle;
  const [own, issuer] = [binding('tls_session').ownCertificate(session), native.ownIssuer(session)];
  const done = once(
    socket,
    (/** @type {unknown} */ response) => {
      if (response) native.staple(session, viewOf(response, 'response'));
    },
    next,
  );
  /** @param {Box | undefined} box */
  const raw = (box) => (box ? certificateObject(box).raw : null);
  socket.server.emit('OCSPRequest', raw(own), raw(issuer), done);
}

/** @param {any} socket */
function announceStatus(socket) {
  const response = native.stapled(socket._handle.session);
  socket.emit('OCSPResponse', response ? Buffer.from(response) : null);
}

/** @param {string} identity @param {unknown} key @param {number} limit */
function packKey(identity, key, limit) {
  if (!ArrayBuffer.isView(key))
    throw invalidArgType('psk', ['Buffer', 'TypedArray', 'DataView'], key);
  // The key itself stays out of the message.
  if (key.byteLength > limit)
    throw invalidArgValue('psk', key.byteLength, `is over ${limit} bytes`);
  return Buffer.concat([Buffer.from(`${identity}\0`), viewOf(key, 'psk')]);
}

/** @param {any} socket @returns {KeyRequest} */
function useSharedKeys(socket) {
  const { isServer, pskCallback, pskIdentityHint } = socket._tlsOptions;
  if (!native.useSharedKeys(socket._handle.session, pskIdentityHint || undefined)) {
    const message = 'Failed to set PSK identity hint';
    socket.destroy(codedError(Error, 'ERR_TLS_PSK_SET_IDENTITY_HINT_FAILED', message));
  }
  return (text, keyLimit, identityLimit) => {
    const answer = isServer ? pskCallback(socket, text) : pskCallback(text);
    if (answer == null) return undefined;
    if (isServer) return packKey('', answer, keyLimit);
    check.validateObject(answer, 'ret');
    const { identity, psk } = answer;
    check.validateString(identity, 'identity');
    if (identity.includes('\0') || Buffer.byteLength(identity) > identityLimit)
      throw invalidArgValue('identity', identity, `must be text of up to ${identityLimit} bytes`);
    return packKey(identity, psk, keyLimit);
  };
}

module.exports = { announceStatus, loadSession, stapleStatus, storeSessions, useSharedKeys };
