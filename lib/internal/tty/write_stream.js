'use strict';

const { initializeOutput } = require('internal/net/output_handle');
const { Socket } = require('internal/net/socket');
const { checkTerminal } = require('internal/tty/descriptor');
const { getColorDepth, hasColors } = require('internal/util/colors');

const { windowSize } = binding('terminal');

/** No class, since programs also call it without `new`. @type {any} @this {any} */
const WriteStream = function WriteStream(/** @type {number} */ fd) {
  if (!(this instanceof WriteStream)) return Reflect.construct(WriteStream, [fd]);
  checkTerminal(fd);
  initializeOutput(this, fd);
  const size = windowSize(fd);
  if (typeof size !== 'number') Object.assign(this, { columns: size[0], rows: size[1] });
  return this;
};
Object.setPrototypeOf(WriteStream, Socket);
Object.setPrototypeOf(WriteStream.prototype, Socket.prototype);
Object.assign(WriteStream.prototype, { isTTY: true, getColorDepth, hasColors });

WriteStream.prototype.getWindowSize = function () {
  return [this.columns, this.rows];
};

WriteStream.prototype._refreshSize = function () {
  const size = windowSize(this.fd);
  if (typeof size === 'number') {
    this.emit('error', require('internal/system_errors').errnoError(size, 'getWindowSize'));
  } else if (size[0] !== this.columns || size[1] !== this.rows) {
    [this.columns, this.rows] = size;
    this.emit('resize');
  }
};

for (const name of /** @type {const} */ ([
  'cursorTo',
  'moveCursor',
  'clearLine',
  'clearScreenDown',
])) {
  WriteStream.prototype[name] = function (/** @type {unknown[]} */ ...args) {
    return Reflect.apply(require('internal/readline/cursor')[name], undefined, [this, ...args]);
  };
}

module.exports = { WriteStream };
