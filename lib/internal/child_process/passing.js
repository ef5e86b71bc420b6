'use strict';
// Sockets and servers on their way through a channel, in the envelopes that Node uses.

const { isLoaded, requireBuiltin } = require('internal/builtins');
const { codedError } = require('internal/errors');
const { StreamHandle, StreamKind } = require('internal/stream_handle');
const { nextTick } = require('internal/ticks');
const { openDescriptor } = require('internal/net/descriptor');
const { countReceived, countSent } = require('internal/child_process/shared_connections');

const keepOpen = () => {};

/** Sends a handle's descriptor bare, for the other end to open a handle of its own on. */
class Descriptor {
  /** @param {{ fd: number }} handle */
  constructor(handle) {
    this._handle = handle;
  }
}

/** @param {unknown} value @param {string} module @param {string} name */
const isInstance = (value, module, name) =>
  isLoaded(module) && value instanceof requireBuiltin(module)[name];

/** Throws for what cannot be sent. @param {unknown} handle */
function typeOf(handle) {
  if (isInstance(handle, 'net', 'Socket')) return 'net.Socket';
  if (isInstance(handle, 'net', 'Server')) return 'net.Server';
  if (isInstance(handle, 'dgram', 'Socket')) return 'dgram.Socket';
  if (handle instanceof StreamHandle) return 'net.Native';
  if (handle instanceof Descriptor) return 'descriptor';
  throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
}

/** Takes a socket's handle, and returns what closes it. @param {any} socket */
function detach(socket) {
  const handle = socket._handle;
  handle.readStop();
  socket._handle = null;
  socket.setTimeout(0);
  const server = socket._server;
  socket._server = null;
  // The server may have been closed while this waited its turn.
  if (server && --server._connections === 0 && !server.listening) {
    nextTick(() => server._emitCloseIfDrained());
  }
  return () => handle.close();
}

/**
 * Null if it has no descriptor any more, and the message is to go alone.
 * @param {any} target the sending end @param {unknown} msg @param {any} handle
 * @param {{ keepOpen?: unknown }} [options]
 */
function pack(target, msg, handle, options) {
  const type = typeOf(handle);
  const fd = (type === 'net.Native' ? handle : handle._handle)?.fd;
  if (!(fd >= 0)) return null;
  /** @type {Record<string, unknown>} */
  const envelope = { cmd: 'NODE_HANDLE', type, msg };
  if (type === 'dgram.Socket') envelope.dgramType = handle.type;
  if (type !== 'net.Socket') return { envelope, fd, release: keepOpen };
  if (handle.server) envelope.key = countSent(target, handle.server);
  return { envelope, fd, release: options?.keepOpen ? keepOpen : detach(handle) };
}

/**
 * @param {any} target the receiving end @param {any} envelope @param {number} fd
 * @param {(handle: unknown) => void} onReady
 */
function unpack(target, { type, key, dgramType }, fd, onReady) {
  if (type === 'net.Socket') {
    const { Socket } = requireBuiltin('net');
    const socket = new Socket({ handle: openDescriptor(fd, StreamKind.TCP) });
    if (key) countReceived(target, key, socket);
    onReady(socket);
  } else if (type === 'net.Server') {
    const server = requireBuiltin('net').createServer();
    server.listen({ fd, exclusive: true }, () => onReady(server));
  } else if (type === 'dgram.Socket') {
    const socket = requireBuiltin('dgram').createSocket(dgramType);
    socket.bind({ fd, exclusive: true }, () => onReady(socket));
  } else if (type === 'descriptor') {
    onReady({ fd });
  } else {
    onReady(openDescriptor(fd, StreamKind.TCP));
  }
}

module.exports = { Descriptor, pack, typeOf, unpack };
