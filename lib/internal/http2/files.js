'use strict';
// respondWithFile and respondWithFD: a response whose body is read from a file.

const { Buffer } = require('buffer');
const fs = require('fs');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const constants = require('internal/http2/constants');
const { http2Error } = require('internal/http2/errors');
const { completeResponse, forbidsBody } = require('internal/http2/server_stream');
const { kLink } = require('internal/http2/stream');
const { validateObject } = require('internal/validate');

/** @typedef {import('internal/http2/server_stream').ServerHttp2Stream} ServerStream */
/** @typedef {import('internal/http2/headers').Headers} Headers */
/** @typedef {{ size: number, isFile(): boolean, isDirectory(): boolean }} Stats */
/**
 * @typedef {object} Options
 * @property {number} [offset]
 * @property {number} [length]
 * @property {boolean} [sendDate]
 * @property {boolean} [waitForTrailers]
 * @property {(stats: Stats, headers: Headers, range: Range) => unknown} [statCheck]
 * @property {(error: Error) => void} [onError]
 */
/** @typedef {{ offset?: number, length?: number }} Range absent or negative is no bound */

const CHUNK_BYTES = 64 * 1024;
const OPTION_TYPES = { offset: 'number', length: 'number', statCheck: 'function' };

/** @param {ServerStream} stream */
const isGone = (stream) => stream.destroyed || stream.closed;

/** @param {ServerStream} stream @param {Headers | undefined} given @param {Options} options */
function checkedHeaders(stream, given, options) {
  if (isGone(stream)) throw http2Error('INVALID_STREAM');
  if (stream.headersSent) throw http2Error('HEADERS_SENT');
  validateObject(options, 'options');
  for (const [name, type] of Object.entries(OPTION_TYPES)) {
    const value = Reflect.get(options, name);
    if (value !== undefined && typeof value !== type)
      throw invalidArgValue(`options.${name}`, value);
  }
  const { headers, status } = completeResponse(given, options);
  if (forbidsBody(status) || stream.headRequest) throw http2Error('PAYLOAD_FORBIDDEN', status);
  return headers;
}

/**
 * Reads a chunk only when the last has gone, so a slow peer costs one chunk of memory.
 * @param {ServerStream} stream
 * @param {number} fd
 * @param {Range} range
 * @param {() => void} done called once, when no read is under way
 */
function pump(stream, fd, { offset = -1, length = -1 }, done) {
  let left = length < 0 ? Infinity : Math.trunc(length);
  let position = offset < 0 ? null : Math.trunc(offset);
  const readNext = () => {
    if (isGone(stream) || left === 0) return done();
    const chunk = Buffer.allocUnsafeSlow(Math.min(left, CHUNK_BYTES));
    fs.read(fd, chunk, 0, chunk.length, position, (/** @type {Error} */ error, count = 0) => {
      if (error) stream.close(constants.NGHTTP2_INTERNAL_ERROR);
      if (isGone(stream) || count === 0) return done();
      left -= count;
      if (position !== null) position += count;
      stream[kLink].write(chunk.subarray(0, count), readNext);
    });
  };
  readNext();
}

/**
 * @param {ServerStream} stream
 * @param {number} fd
 * @param {Headers} headers
 * @param {Options} options
 * @param {Range} range
 * @param {() => void} release called when the descriptor is no longer needed
 */
function send(stream, fd, headers, { waitForTrailers, sendDate }, range, release) {
  try {
    stream.respond(headers, { waitForTrailers, sendDate });
  } catch (error) {
    release();
    return void stream.destroy(/** @type {Error} */ (error));
  }
  // For the program the stream has ended, so nothing of its own can get between the file's chunks.
  const final = stream._final;
  stream.once('close', release);
  stream._final = (done) => {
    stream.off('close', release);
    pump(stream, fd, range, () => {
      release();
      if (isGone(stream)) done();
      else final.call(stream, done);
    });
  };
  stream.end();
}

/** @param {ServerStream} stream @param {Stats} stats @param {Headers} headers @param {Options} options */
function passesCheck(stream, stats, headers, { statCheck, offset = 0, length = -1 }) {
  const verdict = statCheck?.call(stream, stats, headers, { offset, length });
  return verdict !== false && !stream.headersSent && !isGone(stream);
}

/**
 * The descriptor stays the program's to close.
 * @param {ServerStream} stream
 * @param {number | { fd: number }} file
 * @param {Headers} [given]
 * @param {Options} [options]
 */
function respondWithFD(stream, file, given, options = {}) {
  const headers = checkedHeaders(stream, given, options);
  if (typeof file !== 'number' && !(file instanceof require('internal/fs/file_handle').FileHandle))
    throw invalidArgType('fd', ['number', 'FileHandle'], file);
  const fd = typeof file === 'number' ? file : file.fd;
  // From the start, whatever else has read the descriptor: one may serve many streams.
  const range = { offset: options.offset ?? 0, length: options.length };
  const begin = () => send(stream, fd, headers, options, range, () => {});
  if (!options.statCheck) return begin();
  fs.fstat(fd, (/** @type {Error} */ error, /** @type {Stats} */ stats) => {
    if (error) stream.destroy(error);
    else if (!isGone(stream) && passesCheck(stream, stats, headers, options)) begin();
  });
}

/** @param {Stats} stats @param {Options} options */
function refusalOf(stats, { offset = 0, length = -1 }) {
  if (stats.isDirectory()) return http2Error('SEND_FILE');
  if (!stats.isFile() && (offset !== 0 || length >= 0)) return http2Error('SEND_FILE_NOSEEK');
}

/** @param {ServerStream} stream @param {string} path @param {Headers} [given] @param {Options} [options] */
function respondWithFile(stream, path, given, options = {}) {
  const headers = checkedHeaders(stream, given, options);
  /** @param {Error} error */
  const fail = (error) => (options.onError ? options.onError(error) : stream.destroy(error));
  fs.open(path, 'r', (/** @type {Error} */ openError, /** @type {number} */ fd) => {
    if (openError) return fail(openError);
    const release = () =>
      fs.close(fd, (/** @type {Error} */ error) => error && stream.destroy(error));
    fs.fstat(fd, (/** @type {Error} */ statError, /** @type {Stats} */ stats) => {
      let isSending = false;
      try {
        if (isGone(stream)) return;
        const error = statError ?? refusalOf(stats, options);
        if (error) return fail(error);
        isSending = passesCheck(stream, stats, headers, options);
      } finally {
        if (!isSending) release();
      }
      if (!isSending) return;
      if (!stats.isFile()) return send(stream, fd, headers, options, {}, release);
      const offset = Math.max(options.offset ?? 0, 0);
      const rest = Math.max(stats.size - offset, 0);
      const length = (options.length ?? -1) < 0 ? rest : Math.min(rest, options.length ?? rest);
      for (const name of Object.keys(headers))
        if (name.toLowerCase() === 'content-length') delete headers[name];
      headers['content-length'] = length;
      send(stream, fd, headers, options, { offset, length }, release);
    });
  });
}

module.exports = { respondWithFD, respondWithFile };
