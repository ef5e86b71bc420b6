'use strict';

const { Socket } = require('internal/net/output_socket');
const { checkTerminal } = require('internal/tty/descriptor');
const { getColorDepth, hasColors } = require('internal/util/colors');

const { windowSize } = binding('terminal');

/** No class, since programs also call it without `new`. @type {any} */
const WriteStream = function WriteStream(/** @type {number} */ fd) {
  checkTerminal(fd);
  const stream = Reflect.construct(Socket, [fd], new.target ?? WriteStream);
  const size = windowSize(fd);
  if (typeof size !== 'number') [stream.columns, stream.rows] = size;
  return stream;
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
