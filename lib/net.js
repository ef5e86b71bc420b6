'use strict';

const { defineMissing } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const { normalizeArgs } = require('internal/net/arguments');
const defaults = require('internal/net/family_defaults');
const { isIP, isIPv4, isIPv6 } = require('internal/net/ip');
const { Server } = require('internal/net/server');
const { Socket } = require('internal/net/socket');

/** @param {...any} args */
function connect(...args) {
  const normalized = normalizeArgs(args);
  const [options] = normalized;
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(normalized);
}

/** @param {unknown} [options] @param {AnyFunction} [onConnection] */
const createServer = (options, onConnection) => new Server(options, onConnection);

/** @type {any} */
const net = {
  _normalizeArgs: normalizeArgs,
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
  Server,
  Socket,
  Stream: Socket,
  getDefaultAutoSelectFamily: defaults.getDefaultAutoSelectFamily,
  setDefaultAutoSelectFamily: defaults.setDefaultAutoSelectFamily,
  getDefaultAutoSelectFamilyAttemptTimeout: defaults.getDefaultAutoSelectFamilyAttemptTimeout,
  setDefaultAutoSelectFamilyAttemptTimeout: defaults.setDefaultAutoSelectFamilyAttemptTimeout,
};
defineLazy(net, 'BlockList', () => require('internal/net/block_list').BlockList);
defineLazy(net, 'SocketAddress', () => require('internal/net/socket_address').SocketAddress);
defineMissing(net, 'net', ['BoundSocket']);

module.exports = net;
