'use strict';
// Plans for readFile, writeFile and appendFile. The common case is one request; the rest go piece by
// piece, with a request for each system call.

const { Call, PublicCall, Sequel, asIs, thenClose } = require('internal/fs/plan');
const check = require('internal/fs/arguments');
const { validateBoolean } = require('internal/validate');

const { getBuffer, isUtf8, throwIfAborted, toFlags, toOptions, toPath } = check;
const { takeContents } = binding('fs');
const { wholeFileIsOneRequest } = binding('startup').ordering;
const errors = () => require('internal/errors');

const MAX_FILE_SIZE = 2 ** 31 - 1;
/** A request moves no more than this, so that a large file neither holds a thread nor defies abort. */
const PIECE_SIZE = 512 * 1024;
const UNKNOWN_SIZE_PIECE_SIZE = 64 * 1024;
const VIEW_TYPES = ['Buffer', 'TypedArray', 'DataView'];

/** @param {unknown} file @returns {file is number} */
const isFd = (file) => typeof file === 'number' && (file | 0) === file;

/** @param {number} size */
function validateFileSize(size) {
  if (size <= MAX_FILE_SIZE) return;
  const message = `File size (${size}) is greater than 2 GiB`;
  throw errors().codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', message);
}

/** @param {number} fd @param {number} size 0 if unknown @param {any} options @returns {FsSteps} */
function* readPieces(fd, size, { encoding, signal }) {
  validateFileSize(size);
  let buffer = getBuffer().allocUnsafeSlow(size || UNKNOWN_SIZE_PIECE_SIZE);
  let filled = 0;
  for (let count = -1; count !== 0 && (size === 0 || filled < size); filled += count) {
    throwIfAborted(signal);
    validateFileSize(filled);
    if (filled === buffer.length) buffer = getBuffer().concat([buffer], 2 * filled);
    count = yield new Call('read', [fd, buffer, filled, PIECE_SIZE, -1], asIs);
  }
  if (encoding) return buffer.toString(encoding, 0, filled);
  return filled === buffer.length ? buffer : getBuffer().from(buffer.subarray(0, filled));
}

/** @param {any} given a view, or a function that gives one @param {number} size 0 if unknown */
function toDestination(given, size) {
  const [name, view] =
    typeof given === 'function' ? ['options.buffer()', given(size)] : ['options.buffer', given];
  if (!ArrayBuffer.isView(view)) throw errors().invalidArgType(name, VIEW_TYPES, view);
  /** @param {string} reason */
  const tooSmall = (reason) =>
    errors().invalidArgValue(`${name}.byteLength`, view.byteLength, reason);
  if (view.byteLength < size) throw tooSmall(`is smaller than the file size of ${size} bytes`);
  return { buffer: getBuffer().from(view.buffer, view.byteOffset, view.byteLength), tooSmall };
}

/** As readPieces, into the caller's memory. @param {number} fd @param {number} size @param {any} options @returns {FsSteps} */
function* readIntoGiven(fd, size, { buffer: given, encoding, signal }) {
  validateFileSize(size);
  const { buffer, tooSmall } = toDestination(given, size);
  const end = size || buffer.length;
  let filled = 0;
  for (let count = -1; count !== 0 && filled < end; filled += count) {
    throwIfAborted(signal);
    count = yield new Call(
      'read',
      [fd, buffer, filled, Math.min(PIECE_SIZE, end - filled), -1],
      asIs,
    );
  }
  const mayHaveMore = size === 0 && filled === end;
  if (mayHaveMore && (yield new Call('read', [fd, new Uint8Array(1), 0, 1, -1], asIs))) {
    throw tooSmall('is too small to contain the entire file');
  }
  return encoding ? buffer.toString(encoding, 0, filled) : buffer.subarray(0, filled);
}

/** @param {number} fd @param {any} options @returns {FsSteps} */
function* readDescriptor(fd, options) {
  throwIfAborted(options.signal);
  const stats = yield require('internal/fs/metadata').fstat(fd);
  const read = options.buffer === undefined ? readPieces : readIntoGiven;
  return yield read(fd, stats.isFile() ? stats.size : 0, options);
}

/** @param {unknown[]} openArgs @param {any} options @returns {FsSteps} */
function* readPath(openArgs, options) {
  throwIfAborted(options.signal);
  const fd = yield new Call('open', openArgs, asIs);
  return yield thenClose(fd, readDescriptor(fd, options));
}

/**
 * @param {any} result text, a size, bytes, or the descriptor and size of a file left open
 * @param {any} options
 */
function toContents(result, options) {
  if (Array.isArray(result)) {
    const [fd, size] = result;
    return new Sequel(thenClose(fd, readPieces(fd, size, options)));
  }
  if (typeof result === 'string') return result;
  const Buffer = getBuffer();
  const bytes =
    typeof result === 'number' ? takeContents(Buffer.allocUnsafeSlow(result)) : Buffer.from(result);
  return options.encoding ? bytes.toString(options.encoding) : bytes;
}

/** @this {FsForm} @param {any} file @param {any} [rawOptions] */
function readFile(file, rawOptions) {
  const options = toOptions(rawOptions);
  const { buffer } = options;
  if (buffer !== undefined && typeof buffer !== 'function' && !ArrayBuffer.isView(buffer)) {
    throw errors().invalidArgType('options.buffer', ['function', ...VIEW_TYPES], buffer);
  }
  if (isFd(file)) return readDescriptor(check.toFd(file), options);
  if (!wholeFileIsOneRequest || buffer)
    return readPath([toPath(file), toFlags(options.flag), 0o666], options);
  const limit = this === 'sync' ? MAX_FILE_SIZE : PIECE_SIZE;
  const args = [toPath(file), toFlags(options.flag), limit, isUtf8(options.encoding)];
  const call = new Call('readFile', args, (result) => toContents(result, options));
  return options.signal ? check.unlessAborted(call, options.signal) : call;
}

/** @param {any} data @param {string} [encoding] @returns {ArrayBufferView} */
const toBytes = (data, encoding) =>
  ArrayBuffer.isView(data) ? data : getBuffer().from(data, encoding || 'utf8');

/** @param {number} fd @param {any} data @param {any} options @param {FsForm} form @returns {FsSteps} */
function* writeChunk(fd, data, { encoding, signal }, form) {
  const isInPieces = signal || form === 'promise';
  const bytes = toBytes(data, encoding);
  for (let done = 0; done < bytes.byteLength;) {
    throwIfAborted(signal);
    done += yield new Call(
      'write',
      [fd, bytes, done, isInPieces ? PIECE_SIZE : MAX_FILE_SIZE, -1],
      asIs,
    );
  }
}

/** @param {number} fd @param {any} chunks @param {any} options */
async function writeChunks(fd, chunks, options) {
  const { runAsPromise } = require('internal/fs/plan');
  for await (const chunk of chunks) {
    throwIfAborted(options.signal);
    await runAsPromise(() => writeChunk(fd, chunk, options, 'promise'));
  }
  throwIfAborted(options.signal);
}

/** @param {unknown} data */
const isChunk = (data) => typeof data === 'string' || ArrayBuffer.isView(data);

/** @param {number} fd @param {any} data @param {any} options @param {FsForm} form @returns {FsSteps} */
function* writeDescriptor(fd, data, options, form) {
  throwIfAborted(options.signal);
  yield isChunk(data) ? writeChunk(fd, data, options, form) : writeChunks(fd, data, options);
  if (options.flush) yield new (form === 'promise' ? Call : PublicCall)('fsync', [fd]);
}

/** @param {unknown[]} openArgs @param {any} data @param {any} options @param {FsForm} form @returns {FsSteps} */
function* writePath(openArgs, data, options, form) {
  throwIfAborted(options.signal);
  const fd = yield new Call('open', openArgs, asIs);
  yield thenClose(fd, writeDescriptor(fd, data, options, form));
}

/** Short text is not measured: a UTF-16 unit takes at most three bytes. @param {any} data */
const isOverOnePiece = (data) =>
  (data.byteLength ?? 3 * data.length) > PIECE_SIZE && getBuffer().byteLength(data) > PIECE_SIZE;

/** @param {string} defaultFlag */
function writing(defaultFlag) {
  /** @this {FsForm} @param {any} file @param {any} content @param {any} [rawOptions] */
  return function (file, content, rawOptions) {
    const options = toOptions(rawOptions);
    validateBoolean(options.flush ?? false, 'options.flush');
    const isIterable = content?.[Symbol.asyncIterator] ?? content?.[Symbol.iterator];
    if (!isChunk(content) && !(this === 'promise' && isIterable)) {
      throw errors().invalidArgType('data', ['string', ...VIEW_TYPES], content);
    }
    const needsEncoding = typeof content === 'string' && !check.wantsText(options.encoding);
    const data = needsEncoding ? toBytes(content, options.encoding) : content;
    if (isFd(file)) return writeDescriptor(check.toFd(file), data, options, this);
    const flags = toFlags(options.flag || defaultFlag);
    const openArgs = [toPath(file), flags, check.toMode(options.mode, 0o666)];
    if (!wholeFileIsOneRequest || options.flush || !isChunk(data))
      return writePath(openArgs, data, options, this);
    if (this === 'promise' && isOverOnePiece(data)) return writePath(openArgs, data, options, this);
    const call = new Call(defaultFlag === 'a' ? 'appendFile' : 'writeFile', [...openArgs, data]);
    return options.signal ? check.unlessAborted(call, options.signal) : call;
  };
}

module.exports = { readFile, writeFile: writing('w'), appendFile: writing('a') };
