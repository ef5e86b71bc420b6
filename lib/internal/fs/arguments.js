'use strict';
// The arguments that file operations share, checked and put in the form that the binding takes.

const { validateAbortSignal, validateInt32, validateUint32 } = require('internal/validate');

const errors = () => require('internal/errors');
/** @type {any} */
let Buffer;
/** Programs that use only text never load it. @returns {any} */
const getBuffer = () => (Buffer ??= require('buffer').Buffer);

/** @param {any} value @returns {FsPath} */
function toPath(value, name = 'path') {
  let path = value;
  if (typeof value !== 'string' && value?.[Symbol.toStringTag] !== 'Uint8Array') {
    const { isUrl, urlToPath } = require('internal/file_url');
    if (!isUrl(value)) throw errors().invalidArgType(name, ['string', 'Buffer', 'URL'], value);
    path = urlToPath(value);
  }
  if (!path.includes(typeof path === 'string' ? '\0' : 0)) return path;
  const reason = 'must be a string, Uint8Array, or URL without null bytes';
  throw errors().invalidArgValue(name, path, reason);
}

/** Joins paths and pieces of them, without decoding any that are bytes. @param {...FsPath} parts */
function concatPath(...parts) {
  if (parts.every((part) => typeof part === 'string')) return parts.join('');
  return getBuffer().concat(parts.map((part) => getBuffer().from(part)));
}

/** @param {any} fd @returns {number} */
function toFd(fd) {
  if (typeof fd !== 'number' || (fd | 0) !== fd || fd < 0) validateInt32(fd, 'fd', 0);
  return fd;
}

/** @param {any} value @param {number} [fallback] @returns {number} */
function toMode(value, fallback, name = 'mode') {
  let mode = value ?? fallback;
  if (typeof mode === 'string') {
    const reason = 'must be a 32-bit unsigned integer or an octal string';
    if (!/^[0-7]+$/.test(mode)) throw errors().invalidArgValue(name, mode, reason);
    mode = parseInt(mode, 8);
  }
  validateUint32(mode, name);
  return mode;
}

/** The mode of access and copyFile, which is three bits. @param {any} mode @returns {number} */
function toModeBits(mode) {
  if (mode == null) return 0;
  if (typeof mode !== 'number') {
    const message = 'mode must be int32 or null/undefined';
    throw errors().codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  if (mode > -1 && mode < 8) return mode | 0;
  const range = Number.isFinite(mode) ? ': >= 0 && <= 7' : '';
  throw errors().codedError(RangeError, 'ERR_OUT_OF_RANGE', `mode is out of range${range}`);
}

/** @param {any} flags @returns {number} */
function toFlags(flags, name = 'flags') {
  if (flags == null || flags === 'r') return 0;
  if (typeof flags === 'number') {
    validateInt32(flags, name);
    return flags;
  }
  if (typeof flags !== 'string' || !/^([rwa]|[ra]s|s[ra]|[wa]x|x[wa])\+?$/.test(flags)) {
    throw errors().invalidArgValue('flags', flags);
  }
  const { O_APPEND, O_CREAT, O_EXCL, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = binding('fs_constants');
  /** @type {Record<string, number>} */
  const bits = { r: 0, w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };
  let result = flags.includes('r') ? 0 : O_WRONLY;
  if (flags.endsWith('+')) result = O_RDWR;
  for (const letter of flags) result |= bits[letter] ?? 0;
  return result;
}

/** In seconds. A negative number stands for now. @param {any} time @returns {number} */
function toUnixTimestamp(time, name = 'time') {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (Object.prototype.toString.call(time) === '[object Date]') return time.getTime() / 1000;
  throw errors().invalidArgType(name, ['Date', 'Time in seconds'], time);
}

/** @param {unknown} encoding */
const isUtf8 = (encoding) => encoding === 'utf8' || encoding === 'utf-8';

const NO_OPTIONS = Object.freeze({});

/** Options for which a string stands for the encoding. @param {any} value @returns {any} */
function toOptions(value) {
  if (value == null || typeof value === 'function') return NO_OPTIONS;
  const options = typeof value === 'string' ? { encoding: value } : value;
  if (typeof options !== 'object') {
    throw errors().invalidArgType('options', ['string', 'Object'], value);
  }
  const { encoding } = options;
  if (encoding && !isUtf8(encoding) && encoding !== 'buffer' && !getBuffer().isEncoding(encoding)) {
    throw errors().invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  validateAbortSignal(options.signal, 'options.signal');
  return options;
}

/** Whether the binding can decode names in this encoding itself. @param {unknown} encoding */
const wantsText = (encoding) => !encoding || isUtf8(encoding);

/** Text from the binding, in the encoding asked for. @param {any} raw @param {string} [encoding] */
function decode(raw, encoding) {
  if (typeof raw === 'string') return raw;
  const bytes = getBuffer().from(raw);
  return encoding === 'buffer' ? bytes : bytes.toString(encoding);
}

/** @param {{ aborted: boolean, reason?: unknown }} [signal] */
function throwIfAborted(signal) {
  if (signal?.aborted) throw errors().abortedBy(signal);
}

/** @param {unknown} plan @param {any} signal @returns {FsSteps} */
function* unlessAborted(plan, signal) {
  throwIfAborted(signal);
  const result = yield plan;
  throwIfAborted(signal);
  return result;
}

module.exports = {
  concatPath,
  decode,
  getBuffer,
  isUtf8,
  throwIfAborted,
  toFd,
  toFlags,
  toMode,
  toModeBits,
  toOptions,
  toPath,
  toUnixTimestamp,
  unlessAborted,
  wantsText,
};
