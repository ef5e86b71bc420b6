'use strict';
// A handle for a descriptor that the program brings.

const { codedError } = require('internal/errors');
const { StreamHandle, StreamKind } = require('internal/stream_handle');
const { errnoError } = require('internal/system_errors');
const { validateInt32 } = require('internal/validate');

const option = binding('socket_option');

const AF_UNIX = 1;
const SOCK_STREAM = 1;
const EBADF = -9;

/** Node's name for what a descriptor is. @param {number} fd */
function typeOfDescriptor(fd) {
  const type = option.get(fd, 'SO_TYPE');
  if (type === EBADF) return 'UNKNOWN';
  if (type >= 0) {
    const isLocal = option.get(fd, 'SO_DOMAIN') === AF_UNIX;
    if (type === SOCK_STREAM) return isLocal ? 'PIPE' : 'TCP';
    return isLocal ? 'UNKNOWN' : 'UDP';
  }
  const stats = require('fs').fstatSync(fd);
  if (stats.isFIFO()) return 'PIPE';
  if (stats.isCharacterDevice() && require('tty').isatty(fd)) return 'TTY';
  return stats.isFile() || stats.isCharacterDevice() ? 'FILE' : 'UNKNOWN';
}

/** @param {number} fd @param {number} tcpKind the StreamKind to give a TCP socket */
function openDescriptor(fd, tcpKind) {
  validateInt32(fd, 'fd', 0);
  const type = typeOfDescriptor(fd);
  if (type !== 'PIPE' && type !== 'TCP') {
    throw codedError(TypeError, 'ERR_INVALID_FD_TYPE', `Unsupported fd type: ${type}`);
  }
  const handle = new StreamHandle(type === 'TCP' ? tcpKind : StreamKind.PIPE);
  const status = handle.open(fd);
  if (status === 0) return handle;
  handle.close();
  throw errnoError(status, 'open');
}

module.exports = { openDescriptor };
