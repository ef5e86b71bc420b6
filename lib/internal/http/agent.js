'use strict';
// The client's pool of connections. A socket is in `sockets` while it serves a request and in
// `freeSockets` between requests; a request waits in `requests` while the limits allow no socket.
// All three are keyed by getName(). Packages read them and override any method, so the pool's
// steps go through the methods.

const EventEmitter = require('events');
const { defineLazy } = require('internal/lazy');
const hooks = require('internal/record/hooks');
const { validateNumber, validateOneOf } = require('internal/validate');

/** @typedef {Record<string, any>} Options */
/** @typedef {Record<string, any[]>} Lists */

const net = () => require('net');

/** The proxy that an agent's `proxyEnv` names, if any. */
const kProxy = Symbol('kProxy');

/** The options of each queued request. @type {WeakMap<object, Options>} */
const optionsOfQueued = new WeakMap();
/** @type {WeakMap<object, import('internal/context/causes').Cause>} */
const causeOfQueued = new WeakMap();

/** @param {Lists} lists @param {string} name @param {unknown} item */
function enlist(lists, name, item) {
  (lists[name] ??= []).push(item);
}

/** @param {Lists} lists @param {string} name @param {unknown} item */
function delist(lists, name, item) {
  const index = lists[name]?.indexOf(item) ?? -1;
  if (index < 0) return;
  lists[name].splice(index, 1);
  if (lists[name].length === 0) delete lists[name];
}

/** @param {Lists} lists @param {string} name */
const countOf = (lists, name) => lists[name]?.length ?? 0;

/** @this {any} @param {Options} [options] */
function Agent(options) {
  if (!(this instanceof Agent)) return new /** @type {any} */ (Agent)(options);
  initialize(this, Object.assign(Object.create(null), options));
}
Object.setPrototypeOf(Agent.prototype, EventEmitter.prototype);
Object.setPrototypeOf(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

/** @param {any} agent @param {Options} options */
function initialize(agent, options) {
  EventEmitter.call(agent);
  const { maxTotalSockets = Infinity, agentKeepAliveTimeoutBuffer: bufferMs } = options;
  if (options.noDelay === undefined) options.noDelay = true;
  // To net, a path is that of a Unix socket, so the request's must not reach it.
  options.path = null;
  agent.options = options;
  agent.defaultPort = options.defaultPort || 80;
  agent.protocol = options.protocol || 'http:';
  agent.requests = Object.create(null);
  agent.sockets = Object.create(null);
  agent.freeSockets = Object.create(null);
  agent.keepAliveMsecs = options.keepAliveMsecs || 1000;
  agent.keepAlive = options.keepAlive || false;
  agent.maxSockets = options.maxSockets || Agent.defaultMaxSockets;
  agent.maxFreeSockets = options.maxFreeSockets || 256;
  agent.scheduling = options.scheduling || 'lifo';
  agent.maxTotalSockets = maxTotalSockets;
  agent.totalSocketCount = 0;
  agent.agentKeepAliveTimeoutBuffer = Number.isFinite(bufferMs) && bufferMs >= 0 ? bufferMs : 1000;
  validateOneOf(agent.scheduling, 'scheduling', ['fifo', 'lifo']);
  validateNumber(maxTotalSockets, 'maxTotalSockets', 1);
  if (options.proxyEnv) {
    agent[kProxy] = require('internal/http/proxy').proxyFor(options.proxyEnv, agent.protocol);
  }
  agent.on('free', (/** @type {any} */ socket, /** @type {Options} */ socketOptions) =>
    takeBack(agent, socket, socketOptions),
  );
}

/** The name for TLS to ask for, which is never an address. @param {any} request @param {string} host */
function serverNameOf(request, host) {
  const header = request.getHeader('host');
  if (header) require('internal/validate').validateString(header, 'options.headers.host');
  const name = header ? /^\[(.*?)\]|^[^:]*/.exec(header) : undefined;
  const chosen = name ? (name[1] ?? name[0]) : host;
  return net().isIP(chosen) ? '' : chosen;
}

/** The agent's options win over the request's. @param {any} agent @param {any} request @param {Options} given */
function connectionOptions(agent, request, given) {
  const options = Object.assign(Object.create(null), given, agent.options);
  if (options.socketPath) options.path = options.socketPath;
  if (!options.servername && options.servername !== '') {
    options.servername = serverNameOf(request, options.host);
  }
  return options;
}

/** @param {any} agent @param {any} request @param {any} socket */
function assign(agent, request, socket) {
  request.onSocket(socket);
  const { timeout } = request;
  if (timeout !== undefined && timeout !== (agent.options.timeout || 0)) socket.setTimeout(timeout);
}

/** Whoever frees a socket, a request that waited gets it in its own context. @param {object} request @param {() => void} act */
function forQueued(request, act) {
  if (hooks.causes === undefined) act();
  else hooks.causes.run(causeOfQueued.get(request), act);
}

/** @param {any} agent @param {string} name */
function takeIdle(agent, name) {
  while (countOf(agent.freeSockets, name) > 0) {
    const idle = agent.freeSockets[name];
    const socket = agent.scheduling === 'fifo' ? idle.shift() : idle.pop();
    if (idle.length === 0) delete agent.freeSockets[name];
    if (!socket.destroyed) return socket;
  }
  return undefined;
}

/** An idle socket has no request to tell. @this {any} */
function onIdleError() {
  this.destroy();
  this.emit('agentRemove');
}

/** A socket is free: the next request gets it, or it waits for one. @param {any} agent @param {any} socket @param {Options} options */
function takeBack(agent, socket, options) {
  if (!socket.writable) {
    socket.destroy();
    return;
  }
  const name = agent.getName(options);
  const next = agent.requests[name]?.[0];
  if (next !== undefined) {
    delist(agent.requests, name, next);
    forQueued(next, () => {
      socket._handle?.renewCause?.();
      assign(agent, next, socket);
    });
    hooks.causes?.end(causeOfQueued.get(next));
    return;
  }

  const idleCount = countOf(agent.freeSockets, name);
  const hasRoom =
    agent.totalSocketCount <= agent.maxTotalSockets &&
    idleCount + countOf(agent.sockets, name) <= agent.maxSockets &&
    idleCount < agent.maxFreeSockets;
  const isWanted = agent.keepAlive && socket._httpMessage?.shouldKeepAlive;
  if (!isWanted || !hasRoom || !agent.keepSocketAlive(socket)) {
    socket.destroy();
    return;
  }
  socket._httpMessage = null;
  agent.removeSocket(socket, options);
  socket.once('error', onIdleError);
  enlist(agent.freeSockets, name, socket);
}

/** Follows a socket until it closes or leaves the pool. @param {any} agent @param {any} socket @param {Options} options */
function adopt(agent, socket, options) {
  const name = options._agentKey;
  const forget = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout() {
      if (agent.freeSockets[name]?.includes(socket)) socket.destroy();
    },
    agentRemove() {
      forget();
      for (const [event, listener] of listeners) socket.removeListener(event, listener);
    },
  });
  for (const [event, listener] of listeners) socket.on(event, listener);
  enlist(agent.sockets, name, socket);
  agent.totalSocketCount++;
}

/**
 * The request that a freed place goes to: one for the same server, or else one for a server that
 * has no socket whose release would serve it.
 * @param {any} agent
 * @param {string} name
 */
function nameOfStarved(agent, name) {
  if (countOf(agent.requests, name) > 0) return name;
  return Object.keys(agent.requests).find((other) => countOf(agent.sockets, other) === 0);
}

/** The server's "Keep-Alive: timeout=N", in milliseconds. @param {any} socket */
function idleLimitOf(socket) {
  const hint = socket._httpMessage?.res?.headers['keep-alive'];
  const seconds = hint && /^timeout=(\d+)/.exec(hint)?.[1];
  return seconds ? Number(seconds) * 1000 : Infinity;
}

/** @type {Record<string, AnyFunction> & ThisType<any>} */
const methods = {
  createConnection(...args) {
    if (this?.[kProxy]) {
      const [target, onConnect] = require('internal/net/arguments').normalizeArgs(args);
      if (this[kProxy].serves(target)) return this[kProxy].connect(onConnect ?? undefined);
    }
    return net().createConnection(...args);
  },

  getName({ host, port, localAddress, family, socketPath } = {}) {
    const name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}`;
    const ofFamily = family === 4 || family === 6 ? `${name}:${family}` : name;
    return socketPath ? `${ofFamily}:${socketPath}` : ofFamily;
  },

  addRequest(request, given, port, localAddress) {
    const target = typeof given === 'string' ? { host: given, port, localAddress } : given;
    const options = connectionOptions(this, request, target);
    const name = this.getName(options);
    this.sockets[name] ??= [];
    const idle = takeIdle(this, name);
    if (idle !== undefined) {
      idle._handle?.renewCause?.();
      this.reuseSocket(idle, request);
      assign(this, request, idle);
      enlist(this.sockets, name, idle);
    } else if (
      countOf(this.sockets, name) < this.maxSockets &&
      this.totalSocketCount < this.maxTotalSockets
    ) {
      this.createSocket(request, options, (/** @type {any} */ error, /** @type {any} */ socket) =>
        error ? request.onSocket(socket, error) : assign(this, request, socket),
      );
    } else {
      optionsOfQueued.set(request, options);
      causeOfQueued.set(request, hooks.causes?.begin('QueuedRequest', { request }));
      enlist(this.requests, name, request);
    }
  },

  createSocket(request, given, callback) {
    const options = connectionOptions(this, request, given);
    const timeout = request.timeout || this.options.timeout;
    if (timeout) options.timeout = timeout;
    options._agentKey = this.getName(options);
    options.encoding = null;
    if (this.keepAlive) {
      options.keepAlive = this.keepAlive;
      options.keepAliveInitialDelay = this.keepAliveMsecs;
    }
    connectOnce(this.createConnection.bind(this), options, (error, socket) => {
      if (error?.proxyTunnelTimeout) request.emit('timeout');
      if (error) return callback(error);
      adopt(this, socket, options);
      return callback(null, socket);
    });
  },

  removeSocket(socket, options) {
    const name = this.getName(options);
    delist(this.sockets, name, socket);
    if (!socket.writable) delist(this.freeSockets, name, socket);

    const starved = nameOfStarved(this, name);
    if (starved === undefined || this.totalSocketCount >= this.maxTotalSockets) return;
    const [request] = this.requests[starved];
    const wanted = starved === name ? options : (optionsOfQueued.get(request) ?? options);
    const onSocket = (/** @type {any} */ error, /** @type {any} */ fresh) => {
      if (!error) return fresh.emit('free');
      delist(this.requests, starved, request);
      return request.onSocket(fresh, error);
    };
    forQueued(request, () => this.createSocket(request, wanted, onSocket));
  },

  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    // Closing a little before the server does keeps a request from meeting a dying connection.
    const limitMs = idleLimitOf(socket) - this.agentKeepAliveTimeoutBuffer;
    const ownMs = this.options.timeout || 0;
    const timeoutMs = limitMs > 0 ? Math.min(ownMs, limitMs) : ownMs;
    if (socket.timeout !== timeoutMs) socket.setTimeout(timeoutMs);
    return limitMs > 0;
  },

  reuseSocket(socket, request) {
    socket.removeListener('error', onIdleError);
    request.reusedSocket = true;
    socket.ref();
  },

  destroy() {
    const lists = [...Object.values(this.freeSockets), ...Object.values(this.sockets)];
    for (const socket of lists.flat()) socket.destroy();
  },
};
Object.assign(Agent.prototype, methods);

/**
 * A createConnection may return its socket, pass it to the callback, or do both.
 * @param {AnyFunction} createConnection
 * @param {Options} options
 * @param {(error: any, socket?: any) => void} callback
 */
function connectOnce(createConnection, options, callback) {
  let isDone = false;
  /** @type {typeof callback} */
  const done = (error, socket) => {
    if (isDone) return;
    isDone = true;
    callback(error, socket);
  };
  const socket = createConnection(options, done);
  if (socket) done(null, socket);
}

module.exports = { Agent, connectOnce, kProxy, globalAgent: /** @type {any} */ (undefined) };
defineLazy(module.exports, 'globalAgent', () =>
  Reflect.construct(Agent, [{ keepAlive: true, scheduling: 'lifo', timeout: 5000 }]),
);
