'use strict';
// A later handshake on an open connection, which TLS 1.2 and older allow.

const { codedError } = require('internal/errors');
const { nextTick } = require('internal/ticks');
const { certificateObject } = require('internal/tls/certificate');
const { SecureContext } = require('internal/tls/context');
const check = require('internal/validate');

/** When each server's socket last saw its client begin one. @type {WeakMap<object, number[]>} */
const recentStarts = new WeakMap();

/** A handshake costs a server far more than its client. @param {any} socket @returns {Error | undefined} */
function refusalOf(socket) {
  const { isServer, refusesRenegotiation } = socket._tlsOptions;
  if (refusesRenegotiation) {
    const message = 'TLS session renegotiation disabled for this socket';
    return codedError(Error, 'ERR_TLS_RENEGOTIATION_DISABLED', message);
  }
  if (!isServer) return undefined;
  const { CLIENT_RENEG_LIMIT, CLIENT_RENEG_WINDOW } = /** @type {Record<string, number>} */ (
    require('tls')
  );
  const now = require('process').uptime();
  const starts = (recentStarts.get(socket) ?? []).filter((at) => now - at < CLIENT_RENEG_WINDOW);
  recentStarts.set(socket, [...starts, now]);
  if (starts.length < CLIENT_RENEG_LIMIT) return undefined;
  return codedError(Error, 'ERR_TLS_SESSION_ATTACK', 'TLS session renegotiation attack detected');
}

/** The program has judged one peer, and must not be handed another. @param {Box | undefined} before @param {Box | undefined} now */
function changeOfPeer(before, now) {
  if (!before || (now && certificateObject(before).raw.equals(certificateObject(now).raw)))
    return undefined;
  const message = "The peer's certificate changed in a renegotiation";
  return codedError(Error, 'ERR_TLS_RENEGOTIATION_FAILED', message);
}

/** @param {any} socket @param {any} options @param {AnyFunction | undefined} callback @param {(options: any) => number} verifyMode */
function renegotiate(socket, options, callback, verifyMode) {
  check.validateObject(options, 'options');
  if (callback !== undefined) check.validateFunction(callback, 'callback');
  if (socket.destroyed) return undefined;
  const own = socket._tlsOptions;
  const requestCert = Boolean(options.requestCert ?? own.requestCert);
  const rejectUnauthorized = Boolean(options.rejectUnauthorized ?? own.rejectUnauthorized);
  try {
    if (requestCert) SecureContext.open(own.secureContext, true);
    socket._handle.renegotiate(verifyMode({ ...own, requestCert, rejectUnauthorized }));
  } catch (error) {
    if (callback) nextTick(callback, error);
    return false;
  }
  Object.assign(own, { requestCert, rejectUnauthorized });
  if (callback) socket.once('secure', () => socket.destroyed || callback(null));
  return true;
}

module.exports = { changeOfPeer, refusalOf, renegotiate };
