'use strict';
// Errors for failed system calls, with the names and texts that Node gives them.

/** By negative errno. Those from -3000 down are Node's own numbers. @type {Record<number, string[]>} */
const DESCRIPTIONS = {
  '-7': ['E2BIG', 'argument list too long'],
  '-13': ['EACCES', 'permission denied'],
  '-98': ['EADDRINUSE', 'address already in use'],
  '-99': ['EADDRNOTAVAIL', 'address not available'],
  '-97': ['EAFNOSUPPORT', 'address family not supported'],
  '-11': ['EAGAIN', 'resource temporarily unavailable'],
  '-3000': ['EAI_ADDRFAMILY', 'address family not supported'],
  '-3001': ['EAI_AGAIN', 'temporary failure'],
  '-3002': ['EAI_BADFLAGS', 'bad ai_flags value'],
  '-3013': ['EAI_BADHINTS', 'invalid value for hints'],
  '-3003': ['EAI_CANCELED', 'request canceled'],
  '-3004': ['EAI_FAIL', 'permanent failure'],
  '-3005': ['EAI_FAMILY', 'ai_family not supported'],
  '-3006': ['EAI_MEMORY', 'out of memory'],
  '-3007': ['EAI_NODATA', 'no address'],
  '-3008': ['EAI_NONAME', 'unknown node or service'],
  '-3009': ['EAI_OVERFLOW', 'argument buffer overflow'],
  '-3014': ['EAI_PROTOCOL', 'resolved protocol is unknown'],
  '-3010': ['EAI_SERVICE', 'service not available for socket type'],
  '-3011': ['EAI_SOCKTYPE', 'socket type not supported'],
  '-114': ['EALREADY', 'connection already in progress'],
  '-9': ['EBADF', 'bad file descriptor'],
  '-16': ['EBUSY', 'resource busy or locked'],
  '-125': ['ECANCELED', 'operation canceled'],
  '-4080': ['ECHARSET', 'invalid Unicode character'],
  '-103': ['ECONNABORTED', 'software caused connection abort'],
  '-111': ['ECONNREFUSED', 'connection refused'],
  '-104': ['ECONNRESET', 'connection reset by peer'],
  '-89': ['EDESTADDRREQ', 'destination address required'],
  '-17': ['EEXIST', 'file already exists'],
  '-14': ['EFAULT', 'bad address in system call argument'],
  '-27': ['EFBIG', 'file too large'],
  '-113': ['EHOSTUNREACH', 'host is unreachable'],
  '-4': ['EINTR', 'interrupted system call'],
  '-22': ['EINVAL', 'invalid argument'],
  '-5': ['EIO', 'i/o error'],
  '-106': ['EISCONN', 'socket is already connected'],
  '-21': ['EISDIR', 'illegal operation on a directory'],
  '-40': ['ELOOP', 'too many symbolic links encountered'],
  '-24': ['EMFILE', 'too many open files'],
  '-90': ['EMSGSIZE', 'message too long'],
  '-36': ['ENAMETOOLONG', 'name too long'],
  '-100': ['ENETDOWN', 'network is down'],
  '-101': ['ENETUNREACH', 'network is unreachable'],
  '-23': ['ENFILE', 'file table overflow'],
  '-105': ['ENOBUFS', 'no buffer space available'],
  '-19': ['ENODEV', 'no such device'],
  '-2': ['ENOENT', 'no such file or directory'],
  '-12': ['ENOMEM', 'not enough memory'],
  '-64': ['ENONET', 'machine is not on the network'],
  '-92': ['ENOPROTOOPT', 'protocol not available'],
  '-28': ['ENOSPC', 'no space left on device'],
  '-38': ['ENOSYS', 'function not implemented'],
  '-107': ['ENOTCONN', 'socket is not connected'],
  '-20': ['ENOTDIR', 'not a directory'],
  '-39': ['ENOTEMPTY', 'directory not empty'],
  '-88': ['ENOTSOCK', 'socket operation on non-socket'],
  '-95': ['ENOTSUP', 'operation not supported on socket'],
  '-75': ['EOVERFLOW', 'value too large for defined data type'],
  '-1': ['EPERM', 'operation not permitted'],
  '-32': ['EPIPE', 'broken pipe'],
  '-71': ['EPROTO', 'protocol error'],
  '-93': ['EPROTONOSUPPORT', 'protocol not supported'],
  '-91': ['EPROTOTYPE', 'protocol wrong type for socket'],
  '-34': ['ERANGE', 'result too large'],
  '-30': ['EROFS', 'read-only file system'],
  '-108': ['ESHUTDOWN', 'cannot send after transport endpoint shutdown'],
  '-29': ['ESPIPE', 'invalid seek'],
  '-3': ['ESRCH', 'no such process'],
  '-110': ['ETIMEDOUT', 'connection timed out'],
  '-26': ['ETXTBSY', 'text file is busy'],
  '-18': ['EXDEV', 'cross-device link not permitted'],
  '-4094': ['UNKNOWN', 'unknown error'],
  '-4095': ['EOF', 'end of file'],
  '-6': ['ENXIO', 'no such device or address'],
  '-31': ['EMLINK', 'too many links'],
  '-112': ['EHOSTDOWN', 'host is down'],
  '-121': ['EREMOTEIO', 'remote I/O error'],
  '-25': ['ENOTTY', 'inappropriate ioctl for device'],
  '-4028': ['EFTYPE', 'inappropriate file type or format'],
  '-84': ['EILSEQ', 'illegal byte sequence'],
  '-94': ['ESOCKTNOSUPPORT', 'socket type not supported'],
  '-61': ['ENODATA', 'no data available'],
  '-49': ['EUNATCH', 'protocol driver not attached'],
  '-8': ['ENOEXEC', 'exec format error'],
};

/** @param {number} errno */
const errorName = (errno) => DESCRIPTIONS[errno]?.[0] ?? `Unknown system error ${errno}`;

/** @param {number} errno */
const errorMessage = (errno) => DESCRIPTIONS[errno]?.[1] ?? `Unknown system error ${errno}`;

const errorMap = () =>
  new Map(Object.entries(DESCRIPTIONS).map(([errno, texts]) => [Number(errno), [...texts]]));

/**
 * @param {string} message
 * @param {number} errno
 * @param {string} syscall
 * @param {Function} maker the frame to leave out of the stack
 * @returns {CodedError}
 */
function failure(message, errno, syscall, maker) {
  const error = new Error(message);
  Error.captureStackTrace(error, maker);
  return Object.assign(error, { errno, code: errorName(errno), syscall });
}

/**
 * "ENOENT: no such file or directory, open 'x'"
 * @param {number} errno @param {string} syscall @param {unknown} [path] @param {unknown} [dest]
 */
function fileError(errno, syscall, path, dest) {
  let message = `${errorName(errno)}: ${errorMessage(errno)}, ${syscall}`;
  if (path != null) message += ` '${path}'`;
  if (dest != null) message += ` -> '${dest}'`;
  const error = failure(message, errno, syscall, fileError);
  if (path != null) error.path = String(path);
  if (dest != null) error.dest = String(dest);
  return error;
}

/** "write EPIPE" @param {number} errno @param {string} syscall @param {string} [detail] */
function errnoError(errno, syscall, detail) {
  const message = `${syscall} ${errorName(errno)}${detail ? ` ${detail}` : ''}`;
  return failure(message, errno, syscall, errnoError);
}

/**
 * "connect ECONNREFUSED 127.0.0.1:1"
 * @param {number} errno @param {string} syscall @param {string | null} [address]
 * @param {number} [port] @param {string} [local] this end's address and port
 */
function addressError(errno, syscall, address, port, local) {
  let message = `${syscall} ${errorName(errno)}`;
  if (port !== undefined && port > 0) message += ` ${address}:${port}`;
  else if (address) message += ` ${address}`;
  if (local) message += ` - Local (${local})`;
  const error = failure(message, errno, syscall, addressError);
  error.address = address;
  if (port) error.port = port;
  return error;
}

/**
 * Node's SystemError: "Path is a directory: rm returned EISDIR (is a directory) x"
 * @param {string} code
 * @param {string} prefix
 * @param {{ code: string, message: string, errno: number, syscall: string, path?: unknown,
 *   dest?: unknown }} context
 */
function systemError(code, prefix, context) {
  const { errno, syscall, path, dest } = context;
  let message = `${prefix}: ${syscall} returned ${context.code} (${context.message})`;
  if (path !== undefined) message += ` ${path}`;
  if (dest !== undefined) message += ` => ${dest}`;
  const { codedError } = require('internal/errors');
  const error = codedError(Error, code, message, { info: context, errno, syscall });
  Object.defineProperty(error, 'name', {
    __proto__: null,
    value: 'SystemError',
    writable: true,
    configurable: true,
  });
  error.stack = error.stack?.replace(/^Error/, 'SystemError');
  if (path !== undefined) error.path = String(path);
  if (dest !== undefined) error.dest = String(dest);
  return error;
}

module.exports = {
  addressError,
  errnoError,
  errorMap,
  errorMessage,
  errorName,
  fileError,
  systemError,
};
