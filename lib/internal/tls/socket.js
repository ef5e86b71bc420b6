'use strict';

const net = require('net');
const { codedError, defineMissing, invalidArgType } = require('internal/errors');
const { inherit } = require('internal/inherit');
const { normalizeArgs } = require('internal/net/arguments');
const { kLink } = require('internal/net/link');
const { nextTick } = require('internal/ticks');
const { certificateChain, certificateObject } = require('internal/tls/certificate');
const { SecureContext, createSecureContext, refuseMissing } = require('internal/tls/context');
const { detailMethods } = require('internal/tls/details');
const { TlsHandle } = require('internal/tls/handle');
const { chooseProtocol, once, packProtocols, serverNameOf } = require('internal/tls/hello');
const { validateFunction, validateString } = require('internal/validate');

const native = () => binding('tls_session');
const exchanges = () => require('internal/tls/exchanges');

const Verify = { NONE: 0, PEER: 1, FAIL_IF_NO_PEER_CERT: 2 };
const DIAL_EVENTS = [
  'lookup',
  'connectionAttempt',
  'connectionAttemptFailed',
  'connectionAttemptTimeout',
];

/** @this {any} @param {any} [transport] any Duplex @param {any} [options] @returns {any} */
function TLSSocket(transport, options) {
  if (!(this instanceof TLSSocket)) return Reflect.construct(TLSSocket, [transport, options]);
  if (transport != null && typeof transport.pipe !== 'function') {
    throw invalidArgType('socket', ['Duplex', 'net.Socket'], transport);
  }
  initialize(this, transport, { ...options });
}

/** @param {any} options */
function verifyMode({ isServer, requestCert, rejectUnauthorized }) {
  const demand = rejectUnauthorized ? Verify.FAIL_IF_NO_PEER_CERT : 0;
  return isServer && requestCert ? Verify.PEER | demand : Verify.NONE;
}

/** @param {any} options */
function createSession(options) {
  const { secureContext, isServer, requestCert, requestOCSP, ALPNProtocols } = options;
  const context = SecureContext.open(secureContext, !isServer || Boolean(requestCert));
  const session = native().create(context, Boolean(isServer), verifyMode(options));
  if (!isServer && requestOCSP) binding('tls_exchanges').requestStatus(session);
  if (isServer) native().setScope(session, SecureContext.scopeOf(secureContext, false));
  if (!isServer && ALPNProtocols) native().offerProtocols(session, packProtocols(ALPNProtocols));
  return session;
}

/** @param {any} options */
function validateKeyOptions({ pskCallback, pskIdentityHint }) {
  if (pskCallback) validateFunction(pskCallback, 'options.pskCallback');
  if (pskIdentityHint) validateString(pskIdentityHint, 'options.pskIdentityHint');
}

/** @param {any} socket @param {any} given @param {any} options a copy */
function initialize(socket, given, options) {
  refuseMissing(options);
  if (options.isServer && options.SNICallback)
    validateFunction(options.SNICallback, 'options.SNICallback');
  validateKeyOptions(options);
  if (given) options.allowHalfOpen = given.allowHalfOpen;
  options.secureContext ??= createSecureContext(options);
  const session = createSession(options);
  const transport = given ?? new net.Socket({ blockList: options.blockList });
  // From here on its bytes are records, which are not for those who read it as plain text.
  if (given instanceof net.Socket) given.removeAllListeners('data');
  const handle = new TlsHandle(transport, session, {
    onHello: (hello) => answerHello(socket, handle, hello),
    onSecure: (facts) => onSecure(socket, facts),
    onHangUp: () => socket.destroy(hangUpError(options)),
  });
  const { highWaterMark, onread, signal, noDelay, keepAlive, keepAliveInitialDelay } = options;
  net.Socket.call(socket, {
    allowHalfOpen: options.allowHalfOpen,
    pauseOnCreate: options.pauseOnConnect,
    ...{ handle, highWaterMark, onread, signal, noDelay, keepAlive, keepAliveInitialDelay },
  });
  socket._tlsOptions = options;
  socket._parent = transport instanceof net.Socket ? transport : null;
  socket._secureEstablished = socket.authorized = false;
  socket.encrypted = socket.secureConnecting = true;
  socket.authorizationError = socket.alpnProtocol = socket.servername = null;
  socket.server = options.server;
  socket.on('error', holdError);
  if (options.pskCallback) handle.askForKey = exchanges().useSharedKeys(socket);
  if (options.session && !options.isServer) socket.setSession(options.session);
  // A client that wraps an open stream sends nothing until `_start` or its first write.
  if (transport.pending && !transport.destroyed) followDial(socket, handle);
  else if (options.isServer) nextTick(() => handle.start());
}

/** Until `_releaseControl`, a peer's bad handshake is no uncaught error. @this {any} @param {Error} error */
function holdError(error) {
  this.emit('_tlsError', error);
}

/** @param {any} socket @param {InstanceType<typeof TlsHandle>} handle */
function followDial(socket, handle) {
  const { transport } = handle;
  socket.connecting = true;
  for (const event of DIAL_EVENTS) transport.on(event, socket.emit.bind(socket, event));
  transport.once('connect', () => {
    socket.connecting = false;
    socket._unrefTimer();
    socket.emit('connect');
    socket.emit('ready');
    handle.start();
  });
}

/** @param {any} options */
function hangUpError({ isServer, path, host, port, localAddress }) {
  if (isServer) return Object.assign(new Error('socket hang up'), { code: 'ECONNRESET' });
  const message = 'Client network socket disconnected before secure TLS connection was established';
  return Object.assign(new Error(message), { code: 'ECONNRESET', path, host, port, localAddress });
}

/** @param {any} socket @param {InstanceType<typeof TlsHandle>} handle @param {ClientHello} hello */
function answerHello(socket, handle, hello) {
  const options = socket._tlsOptions;
  const name = serverNameOf(hello);
  socket.servername = name || false;
  /** @type {Uint8Array | undefined} */
  let protocol;
  /** @param {unknown} context */
  const useContext = (context) => {
    if (context && !(context instanceof SecureContext)) throw new TypeError('Invalid SNI context');
    if (context) socket.setKeyCert(context);
    protocol = chooseProtocol(socket, options, hello);
  };
  const finish = () => handle.answerHello(protocol);
  const staple = () => {
    if (hello.status.byteLength > 0 && serverHears(socket, 'OCSPRequest'))
      exchanges().stapleStatus(socket, finish);
    else finish();
  };
  const chooseContext = () => {
    const answer = once(socket, useContext, staple);
    if (name && options.SNICallback) options.SNICallback.call(socket, name, answer);
    else answer();
  };
  if (serverHears(socket, 'newSession')) {
    binding('tls_exchanges').keepResumable(handle.session);
    handle.beforeOpen = (next) => exchanges().storeSessions(socket, next);
  }
  if (serverHears(socket, 'resumeSession')) exchanges().loadSession(socket, hello, chooseContext);
  else chooseContext();
}

/** @param {any} socket @param {string} event */
const serverHears = (socket, event) => socket.server?.listenerCount(event) > 0;

/** tls.connect and tls.Server judge the peer on 'secure'. @param {any} socket @param {SessionFacts} facts */
function onSecure(socket, facts) {
  socket.alpnProtocol = facts.protocol || false;
  socket.servername ??= false;
  socket._secureEstablished = true;
  socket.secureConnecting = false;
  socket._unrefTimer();
  // As in Node, a paused socket still hears of the peer's end.
  if (socket._tlsOptions.pauseOnConnect) socket.read(0);
  const { isServer, requestOCSP } = socket._tlsOptions;
  if (requestOCSP && !isServer && !facts.isResumed) exchanges().announceStatus(socket);
  if (!socket.destroyed) socket.emit('secure');
}

inherit(TLSSocket, net.Socket, detailMethods, {
  /** @param {...any} args */
  connect(...args) {
    const [options, callback] = normalizeArgs(args);
    if (!this._handle) throw codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
    if (callback) this.once('connect', callback);
    const { transport } = this._handle;
    if (transport[kLink]) transport[kLink].wrapper = this;
    transport.connect(options);
    return this;
  },

  /** Database drivers that make their own TLSSocket call `_start` and `ssl.verifyError`. */
  _start() {
    if (!this.connecting) nextTick(() => this._handle?.start());
  },

  _releaseControl() {
    this.off('error', holdError);
  },

  get ssl() {
    return this._handle;
  },

  /** @param {string} name */
  setServername(name) {
    validateString(name, 'name');
    if (this._tlsOptions.isServer) {
      throw codedError(
        Error,
        'ERR_TLS_SNI_FROM_SERVER',
        'Cannot issue SNI from a TLS server-side socket',
      );
    }
    native().setServerName(this._handle.session, name);
    this.servername = name;
  },

  /** @param {boolean} [withIssuers] */
  getPeerCertificate(withIssuers) {
    if (!this._handle) return null;
    /** @param {number} depth */
    const at = (depth) => native().peerCertificate(this._handle.session, depth);
    return withIssuers ? certificateChain(at) : certificateObject(at(0));
  },

  getCertificate() {
    return this._handle ? certificateObject(native().ownCertificate(this._handle.session)) : null;
  },

  getCipher() {
    const facts = this._handle?.facts;
    return (
      facts && {
        name: facts.cipher,
        standardName: facts.standardName,
        version: facts.cipherVersion,
      }
    );
  },

  getProtocol() {
    return this._handle ? native().describe(this._handle.session).version : null;
  },

  isSessionReused() {
    return this._handle?.facts?.isResumed ?? false;
  },

  /** @param {any} options @param {AnyFunction} [callback] */
  renegotiate(options, callback) {
    return require('internal/tls/renegotiation').renegotiate(this, options, callback, verifyMode);
  },

  disableRenegotiation() {
    this._tlsOptions.refusesRenegotiation = true;
  },
});

defineMissing(TLSSocket.prototype, 'tls.TLSSocket', ['enableTrace']);

module.exports = { TLSSocket: /** @type {any} */ (TLSSocket), hangUpError, validateKeyOptions };
