'use strict';
// From a Server's listen options to its 'listening' event or its error.

const { role } = require('internal/cluster/role');
const { invalidArgValue } = require('internal/errors');
const { isPath, toPort } = require('internal/net/arguments');
const { isIP } = require('internal/net/ip');
const { BindFlag, StreamHandle, StreamKind } = require('internal/stream_handle');
const { addressError, errorMessage, errorName } = require('internal/system_errors');
const { nextTick, nextTickOn } = require('internal/ticks');
const hooks = require('internal/record/hooks');

const DEFAULT_BACKLOG = 511;
const EINVAL = -22;

/**
 * Where to listen. A path has the port -1, and a descriptor neither address nor port.
 * @typedef {{ address: string | null, port?: number, flags?: number, fd?: number }} Place
 */

/** @param {Status} errno @param {Place} place */
function listenError(errno, { address, port = -1 }) {
  const code = errorName(errno);
  const where = port > 0 ? ` ${address}:${port}` : address ? ` ${address}` : '';
  const error = new Error(`listen ${code}: ${errorMessage(errno)}${where}`);
  return Object.assign(error, { code, errno, syscall: 'listen', address }, port ? { port } : {});
}

/** @param {Place} place its address is filled in if it has none @returns {StreamHandle | Status} */
function bindTo(place) {
  const { address, port, flags } = place;
  if (address === null) {
    place.address = '::';
    const dualStack = bindTo(place);
    // Only a machine with no IPv6 falls back. On a port in use, IPv4 alone would be a surprise.
    if (typeof dualStack !== 'number' || errorName(dualStack) === 'EADDRINUSE') return dualStack;
    place.address = '0.0.0.0';
    return bindTo(place);
  }
  const create = () => new StreamHandle(port === -1 ? StreamKind.PIPE : StreamKind.TCP_SERVER);
  const handle =
    port === -1 && hooks.causes ? hooks.causes.withType('PIPESERVERWRAP', create) : create();
  const status = handle.bind(address, port === -1 ? undefined : port, flags);
  if (status === 0) return handle;
  // Node learns that a port is in use only as it listens, so the handle triggers that error.
  if (port !== -1 && errorName(status) === 'EADDRINUSE') hooks.causes?.noteHandle(place, handle);
  handle.close();
  return status;
}

/** @param {any} server @param {Error} error @param {object} [trigger] for async_hooks */
function fail(server, error, trigger = server) {
  hooks.channels?.get('tracing:net.server.listen:error')?.publish({ server, error });
  nextTickOn(trigger, () => server.emit('error', error));
}

/** @param {any} server @param {StreamHandle | Status} handle @param {Place} place @param {number} backlog */
function listenOn(server, handle, place, backlog) {
  const status = typeof handle === 'number' ? handle : handle.listen(backlog || DEFAULT_BACKLOG);
  if (status < 0) {
    if (typeof handle !== 'number') handle.close();
    return fail(server, listenError(status, place), typeof handle === 'number' ? place : handle);
  }
  server._adopt(handle);
  hooks.channels?.get('tracing:net.server.listen:asyncEnd')?.publish({ server });
  const family = place.port === -1 ? -1 : isIP(place.address);
  server._connectionKey = `${family}:${place.address}:${place.port}`;
  nextTickOn(server, () => server._handle && server.emit('listening'));
}

/** @param {number} fd @returns {StreamHandle | Status} */
function handleOfDescriptor(fd) {
  try {
    return require('internal/net/descriptor').openDescriptor(fd, StreamKind.TCP_SERVER);
  } catch (error) {
    return /** @type {CodedError} */ (error).errno ?? EINVAL;
  }
}

/** @param {Place} place */
const boundHandle = (place) =>
  place.fd === undefined ? bindTo(place) : handleOfDescriptor(place.fd);

/** @type {WeakMap<object, StreamHandle>} each server's that awaits the cluster's primary */
const requested = new WeakMap();

/**
 * @param {any} server @param {Place} place @param {number} backlog
 * @param {{ exclusive?: unknown, reusePort?: unknown }} options
 * @param {() => void} [finish] called once it listens, before it says so
 */
function listenAt(server, place, backlog, { exclusive, reusePort }, finish) {
  if (role.workerId === undefined || exclusive || reusePort) {
    listenOn(server, boundHandle(place), place, backlog);
    if (server._handle) finish?.();
    return;
  }
  const { ClusterListener } = require('internal/cluster/listener');
  const type = place.port === -1 ? -1 : isIP(place.address) || 4;
  const handle = new ClusterListener(server, { ...place, type, backlog }, (status) => {
    requested.delete(server);
    if (status < 0) {
      handle.close();
      return fail(server, addressError(status, 'bind', `${place.address}`, place.port));
    }
    listenOn(server, handle, place, backlog);
    try {
      if (server._handle) finish?.();
    } catch (error) {
      fail(server, /** @type {Error} */ (error));
    }
  });
  requested.set(server, handle);
}

/** Overtakes a look-up, or a request to the cluster's primary. @param {any} server */
function cancelListening(server) {
  server._listeningId++;
  requested.get(server)?.close();
  requested.delete(server);
}

/** @param {Target[]} found @typedef {{ address: string, family: number }} Target */
function firstListenable(found) {
  const isLinkLocal = (/** @type {Target} */ { address }) => /^fe[89ab].:[^%]*$/i.test(address);
  return (found.find((target) => !isLinkLocal(target)) ?? found[0]).address;
}

/** @param {any} server @param {any} options @param {number} backlog */
function listenOnPort(server, options, backlog) {
  const { host, port, reusePort, ipv6Only } = options;
  const flags = (reusePort ? BindFlag.REUSE_PORT : 0) | (ipv6Only ? BindFlag.IPV6_ONLY : 0);
  /** @type {Place} */
  const place = { address: null, port: toPort(port ?? 0, 'options.port'), flags };
  if (!host) return listenAt(server, place, backlog, options);

  const id = server._listeningId;
  /** @param {Error | null} error @param {Target[]} found */
  const onAnswer = (error, found) => {
    if (id !== server._listeningId) return;
    if (error) return void server.emit('error', error);
    place.address = firstListenable(found);
    listenAt(server, place, backlog, options);
  };
  if (typeof host === 'string' && isIP(host)) nextTick(onAnswer, null, [{ address: host }]);
  else require('dns').lookup(host, { all: true }, onAnswer);
}

/** @param {any} server @param {any} options @param {number} backlog */
function listenOnPath(server, options, backlog) {
  const { path, readableAll, writableAll } = options;
  const extraMode = (readableAll === true ? 0o444 : 0) | (writableAll === true ? 0o222 : 0);
  if (extraMode && path[0] === '\0') {
    const reason =
      'can not set readableAll or writableAllt to true when path is abstract unix socket';
    throw invalidArgValue('options', options, reason);
  }
  server._pipeName = path;
  const finish = extraMode ? () => addToMode(server, path, extraMode) : undefined;
  listenAt(server, { address: path, port: -1 }, backlog, options, finish);
}

/** @param {any} server @param {string} path @param {number} extraMode */
function addToMode(server, path, extraMode) {
  const fs = require('fs');
  try {
    fs.chmodSync(path, fs.statSync(path).mode | extraMode);
  } catch (error) {
    server._handle.close();
    server._handle = null;
    throw error;
  }
}

/** @param {any} server @param {any} options @param {number} backlog */
function startListening(server, options, backlog) {
  const { port } = options;
  const source = options._handle ?? options.handle ?? options;
  if (source instanceof StreamHandle) return listenOn(server, source, { address: null }, backlog);
  if (typeof source.fd === 'number' && source.fd >= 0) {
    return listenAt(server, { address: null, fd: source.fd }, backlog, options);
  }
  const wantsAnyPort = port === null || (port === undefined && 'port' in options);
  if (wantsAnyPort || typeof port === 'number' || typeof port === 'string') {
    return listenOnPort(server, options, backlog);
  }
  if (isPath(options.path)) return listenOnPath(server, options, backlog);
  if ('port' in options || 'path' in options) throw invalidArgValue('options', options);
  throw invalidArgValue('options', options, 'must have the property "port" or "path"');
}

module.exports = { boundHandle, cancelListening, startListening };
