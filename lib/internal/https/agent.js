'use strict';

const { bytesOf } = require('internal/crypto/bytes');
const { inherit } = require('internal/inherit');
const { normalizeArgs } = require('internal/net/arguments');

/** @type {any} */
const { Agent: HttpAgent, kProxy } = require('internal/http/agent');

/** A connection serves only requests that would have made it, and checked it, in the same way. */
const DISTINGUISHING = `
  ca cert checkServerIdentity ciphers crl ecdhCurve key maxVersion minVersion pfx rejectUnauthorized
  secureContext secureOptions secureProtocol servername sigalgs allowPartialTrustChain minDHSize`
  .trim()
  .split(/\s+/);

const DEFAULT_MAX_SESSIONS = 100;
/** The last session of each name of a connection, oldest name first. */
const kSessions = Symbol('kSessions');

/** @type {WeakMap<object, number>} */
const ids = new WeakMap();
let lastId = 0;

/** Bytes count by their content, and other objects by their identity. @param {any} value @returns {unknown} */
function keyOf(value) {
  if (Object(value) !== value) return value;
  if (Array.isArray(value)) return value.map(keyOf);
  if (ArrayBuffer.isView(value)) return bytesOf(value, 'option').toString('latin1');
  if (value.pem ?? value.buf) return keyOf(value.pem ?? value.buf);
  if (!ids.has(value)) ids.set(value, ++lastId);
  return { id: ids.get(value) };
}

/** @this {any} @param {any} [options] @returns {any} */
function Agent(options) {
  if (!(this instanceof Agent)) return Reflect.construct(Agent, [options]);
  HttpAgent.call(this, {
    ...options,
    defaultPort: options?.defaultPort ?? 443,
    protocol: options?.protocol ?? 'https:',
  });
  this.maxCachedSessions = options?.maxCachedSessions ?? DEFAULT_MAX_SESSIONS;
  this[kSessions] = new Map();
}

/** @param {any} agent @param {string} name @param {any} socket */
function keepSessions(agent, name, socket) {
  /** @type {Map<string, Uint8Array>} */
  const sessions = agent[kSessions];
  socket.on('session', (/** @type {Uint8Array} */ session) => {
    sessions.set(name, session);
    if (sessions.size > agent.maxCachedSessions) sessions.delete([...sessions.keys()][0]);
  });
  socket.once('close', (/** @type {boolean} */ hadError) => hadError && sessions.delete(name));
}

/** @param {any} agent which a borrowed `createConnection` may lack @param {Record<string, any>} options */
function connectFor(agent, options) {
  // A resumed session skips the check of identity, and a request that brings its own wants it run.
  const hasOwnCheck = options.checkServerIdentity !== agent?.options?.checkServerIdentity;
  const name =
    !hasOwnCheck && agent?.maxCachedSessions > 0 && agent[kSessions] && options._agentKey;
  const session = name ? agent[kSessions].get(name) : undefined;
  const socket = require('tls').connect({ session, ...options });
  if (name) keepSessions(agent, name, socket);
  if (agent?.listenerCount?.('keylog') > 0)
    socket.on('keylog', (/** @type {Uint8Array} */ line) => agent.emit('keylog', line, socket));
  return socket;
}

inherit(Agent, HttpAgent, {
  /** @param {...any} args */
  createConnection(...args) {
    // The pool's callback is for the socket, not for the end of its handshake.
    const [place] = normalizeArgs(args);
    const options = { ...args.findLast((arg) => typeof arg === 'object'), ...place };
    if (!this?.[kProxy]?.serves(options)) return connectFor(this, options);
    require('internal/validate').validateFunction(args.at(-1), 'callback');
    return require('internal/https/tunnel').openTunnel(this, this[kProxy], options, args.at(-1));
  },

  /** @param {any} options */
  getName(options = {}) {
    // A request fills in its host as the server's name, which changes nothing.
    const given = options.servername === options.host ? { ...options, servername: null } : options;
    const settings = JSON.stringify(DISTINGUISHING.map((name) => keyOf(given[name])));
    // Hashed, as the name would otherwise show a private key to whoever logs the agent.
    const digest = require('internal/crypto/digest').hash('sha256', settings, 'base64url');
    return `${HttpAgent.prototype.getName.call(this, options)}:${digest}`;
  },
});

module.exports = { Agent: /** @type {any} */ (Agent), connectFor };
