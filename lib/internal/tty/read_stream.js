'use strict';

const { Socket } = require('internal/net/socket');
const { StreamHandle, StreamKind } = require('internal/stream_handle');
const { checkTerminal, initFailure } = require('internal/tty/descriptor');

/** @type {any} @this {any} */
const ReadStream = function ReadStream(/** @type {number} */ fd, /** @type {object} */ options) {
  if (!(this instanceof ReadStream)) return Reflect.construct(ReadStream, [fd, options]);
  checkTerminal(fd);
  const handle = new StreamHandle(StreamKind.TERMINAL);
  const status = handle.open(fd);
  if (status < 0) {
    handle.close();
    throw initFailure(status);
  }
  // With no room to read ahead, keys that nobody has asked for stay in the terminal.
  Socket.call(this, { readableHighWaterMark: 0, handle, manualStart: true, ...options });
  this.isRaw = false;
  this.isTTY = true;
  return this;
};
Object.setPrototypeOf(ReadStream, Socket);
Object.setPrototypeOf(ReadStream.prototype, Socket.prototype);

/** @param {unknown} mode */
ReadStream.prototype.setRawMode = function (mode) {
  const isRaw = Boolean(mode);
  const isChange = this._handle && isRaw !== this.isRaw;
  const status = isChange ? binding('terminal').setRawMode(this._handle.fd, isRaw) : 0;
  if (status === 0) this.isRaw = isRaw;
  else this.emit('error', require('internal/system_errors').errnoError(status, 'setRawMode'));
  return this;
};

module.exports = { ReadStream };
