'use strict';
// File streams call the public `fs` functions, which programs replace.

const { Buffer } = require('buffer');
const stream = require('stream');
const { StreamFile, fileMembers, kFile, toStreamOptions } = require('internal/fs/stream_file');
const { inherit } = require('internal/inherit');
const { validateFunction, validateInteger } = require('internal/validate');

const { Readable } = stream;
const READ_SIZE = 64 * 1024;

/** @this {any} @param {unknown} path @param {unknown} [given] @returns {any} */
function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [path, given]);
  const options = toStreamOptions(given);
  if (options.highWaterMark === undefined) options.highWaterMark = READ_SIZE;
  const file = new StreamFile(this, path, options, 'r');
  validateFunction(file.operations.read, 'options.fs.read');
  const { start, end = Infinity } = options;
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) {
    throw require('internal/errors').outOfRange('start', `<= "end" (here: ${end})`, start);
  }
  Object.assign(this, { [kFile]: file, end, bytesRead: 0 });
  Readable.call(this, options);
}

inherit(ReadStream, Readable, fileMembers('_readableState'), {
  /** @param {number} wanted */
  _read(wanted) {
    const size = Math.min(wanted, this.end + 1 - (this.pos ?? this.bytesRead));
    if (size <= 0) {
      this.push(null);
      return;
    }
    const file = this[kFile];
    /** @param {unknown} error @param {number} count @param {any} [filled] */
    const onRead = (error, count, filled = buffer) => {
      file.endTransfer(error);
      if (this.destroyed) return;
      if (error) return this.autoClose ? this.destroy(error) : this.emit('error', error);
      if (!(count > 0)) return this.push(null);
      this.bytesRead += count;
      if (this.pos !== undefined) this.pos += count;
      // A short chunk is copied, so that keeping it does not keep the whole buffer.
      this.push(count === filled.length ? filled : Buffer.from(filled.subarray(0, count)));
    };
    const buffer = Buffer.allocUnsafeSlow(size);
    file.transfer('read', [buffer, 0, size, this.pos], onRead);
  },

  /** @param {unknown} [callback] */
  close(callback) {
    if (typeof callback === 'function') stream.finished(this, callback);
    this.destroy();
  },
});

module.exports = { ReadStream };
