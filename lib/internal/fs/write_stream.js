'use strict';

const Writable = require('internal/stream/writable');
const { StreamFile, fileMembers, kFile, toStreamOptions } = require('internal/fs/stream_file');
const { inherit } = require('internal/inherit');
const { nextTick } = require('internal/ticks');
const { validateBoolean, validateFunction } = require('internal/validate');

const errors = () => require('internal/errors');

/** How many writes in a row may take nothing before the stream gives up. */
const MAX_IDLE_WRITES = 5;

/** @this {any} @param {unknown} path @param {unknown} [given] @returns {any} */
function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [path, given]);
  const options = toStreamOptions(given);
  options.decodeStrings = true;
  const file = new StreamFile(this, path, options, 'w');
  const { write, writev, fsync } = file.operations;
  if (write || !writev) validateFunction(write, 'options.fs.write');
  if (writev) validateFunction(writev, 'options.fs.writev');
  const flush = options.flush ?? false;
  validateBoolean(flush, 'options.flush');
  if (flush) validateFunction(fsync, 'options.fs.fsync');
  file.syncsBeforeClosing = flush;
  Object.assign(this, { [kFile]: file, flush, bytesWritten: 0 }, writev ? {} : { _writev: null });
  Writable.call(this, options);
  if (options.encoding) Writable.prototype.setDefaultEncoding.call(this, options.encoding);
}

/** What is left of the chunks once `count` bytes have gone. @param {Uint8Array[]} chunks @param {number} count */
function remainder(chunks, count) {
  let first = 0;
  while (first < chunks.length && count >= chunks[first].length) count -= chunks[first++].length;
  return chunks.slice(first).map((chunk, i) => (i === 0 ? chunk.subarray(count) : chunk));
}

/**
 * Writes until all is taken, as a pipe or a nearly full disk takes only a part.
 * @param {any} stream @param {Uint8Array[]} chunks @param {(error?: unknown) => void} done
 */
function writeAll(stream, chunks, done, idleWrites = 0) {
  const file = stream[kFile];
  const method = chunks.length === 1 && file.operations.write ? 'write' : 'writev';
  const data = method === 'write' ? [chunks[0], 0, chunks[0].length] : [chunks];

  /** @param {any} failure @param {number} written */
  const onWritten = (failure, written) => {
    const count = failure ? 0 : written;
    const error = failure?.code === 'EAGAIN' ? null : failure;
    if (stream.destroyed) {
      const message = `Cannot call ${method} after a stream was destroyed`;
      const reason = error || errors().codedError(Error, 'ERR_STREAM_DESTROYED', message);
      done(reason);
      return file.endTransfer(reason);
    }
    file.endTransfer(error);
    if (error) return done(error);
    stream.bytesWritten += count;
    if (stream.pos !== undefined) stream.pos += count;
    const rest = remainder(chunks, count);
    if (rest.length === 0) done();
    else if (count > 0) writeAll(stream, rest, done);
    else if (idleWrites < MAX_IDLE_WRITES) writeAll(stream, rest, done, idleWrites + 1);
    else done(errors().codedError(Error, 'ERR_SYSTEM_ERROR', `${method} failed`));
  };
  file.transfer(method, [...data, stream.pos], onWritten);
}

inherit(WriteStream, Writable, fileMembers('_writableState'), {
  /** @param {AnyFunction} done */
  _construct(done) {
    this[kFile].open(done);
  },

  /** @param {Uint8Array} chunk @param {string} _encoding @param {AnyFunction} done */
  _write(chunk, _encoding, done) {
    writeAll(this, [chunk], done);
  },

  /** @param {{ chunk: Uint8Array }[]} writes @param {AnyFunction} done */
  _writev(writes, done) {
    const chunks = writes.map(({ chunk }) => chunk);
    writeAll(this, chunks, done);
  },

  /** @param {AnyFunction} [callback] */
  close(callback) {
    if (callback && this.closed) return nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', () => this.destroy());
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { WriteStream };
