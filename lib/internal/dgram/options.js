'use strict';
// The methods of dgram.Socket that read or set a socket option.

const { codedError, missingArgs } = require('internal/errors');
const { errnoError, errorMessage, errorName, systemError } = require('internal/system_errors');
const { validateNumber, validateString } = require('internal/validate');

const EINVAL = -22;
const option = binding('socket_option');

/** @typedef {import('internal/dgram/socket').Socket} Socket */

/** @param {Status} status @param {string} syscall */
function check(status, syscall) {
  if (status < 0) throw errnoError(status, syscall);
}

/** @param {Socket} socket @param {string} method @param {string[]} names for IPv4 and IPv6 @param {number} value */
function setByFamily(socket, method, names, value) {
  check(option.set(socket._openFd(), names[Number(socket.type === 'udp6')], value), method);
}

/** @param {Socket} socket @param {'recv' | 'send'} side @param {number} [size] */
function bufferSize(socket, side, size) {
  const name = side === 'recv' ? 'SO_RCVBUF' : 'SO_SNDBUF';
  const fd = socket._openFd();
  const result =
    size === undefined
      ? option.get(fd, name)
      : size >= 2 ** 31
        ? EINVAL
        : option.set(fd, name, size);
  if (result >= 0) return result;
  const [code, message] = [errorName(result), errorMessage(result)];
  const context = { code, message, errno: result, syscall: `uv_${side}_buffer_size` };
  throw systemError('ERR_SOCKET_BUFFER_SIZE', 'Could not get or set buffer size', context);
}

/** @param {any} size */
function checkedSize(size) {
  if (size >>> 0 === size) return size;
  throw codedError(
    TypeError,
    'ERR_SOCKET_BAD_BUFFER_SIZE',
    'Buffer size must be a positive integer',
  );
}

/** @param {Socket} socket @param {string} method @param {string} group @param {string} [link] @param {string} [source] */
function setMembership(socket, method, group, link, source) {
  socket._openFd();
  if (!group) throw missingArgs('multicastAddress');
  socket._bindNow();
  const joins = method.startsWith('add');
  check(
    binding('multicast').setMembership(socket._openFd(), joins, `${group}`, link, source),
    method,
  );
}

/** @param {Socket} socket @param {string} method @param {string} source @param {string} group @param {string} [link] */
function setSourceMembership(socket, method, source, group, link) {
  validateString(source, 'sourceAddress');
  validateString(group, 'groupAddress');
  setMembership(socket, method, group, link, source);
}

/** @type {Record<string, AnyFunction> & ThisType<Socket>} */
module.exports = {
  setBroadcast(on) {
    check(option.set(this._openFd(), 'SO_BROADCAST', on ? 1 : 0), 'setBroadcast');
  },
  setTTL(ttl) {
    validateNumber(ttl, 'ttl');
    if (ttl < 1) check(EINVAL, 'setTTL');
    setByFamily(this, 'setTTL', ['IP_TTL', 'IPV6_UNICAST_HOPS'], ttl);
    return ttl;
  },
  setMulticastTTL(ttl) {
    validateNumber(ttl, 'ttl');
    setByFamily(this, 'setMulticastTTL', ['IP_MULTICAST_TTL', 'IPV6_MULTICAST_HOPS'], ttl);
    return ttl;
  },
  setMulticastLoopback(on) {
    setByFamily(
      this,
      'setMulticastLoopback',
      ['IP_MULTICAST_LOOP', 'IPV6_MULTICAST_LOOP'],
      on ? 1 : 0,
    );
    return on;
  },
  setMulticastInterface(link) {
    validateString(link, 'interfaceAddress');
    check(binding('multicast').setInterface(this._openFd(), link), 'setMulticastInterface');
  },
  addMembership(group, link) {
    setMembership(this, 'addMembership', group, link);
  },
  dropMembership(group, link) {
    setMembership(this, 'dropMembership', group, link);
  },
  addSourceSpecificMembership(source, group, link) {
    setSourceMembership(this, 'addSourceSpecificMembership', source, group, link);
  },
  dropSourceSpecificMembership(source, group, link) {
    setSourceMembership(this, 'dropSourceSpecificMembership', source, group, link);
  },
  getRecvBufferSize() {
    return bufferSize(this, 'recv');
  },
  getSendBufferSize() {
    return bufferSize(this, 'send');
  },
  setRecvBufferSize(size) {
    bufferSize(this, 'recv', checkedSize(size));
  },
  setSendBufferSize(size) {
    bufferSize(this, 'send', checkedSize(size));
  },
};
