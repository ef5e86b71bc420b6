'use strict';
// Many packages load this for `isatty` alone, so the streams wait until they are used.

const { defineLazy } = require('internal/lazy');

/** @param {any} fd */
function isatty(fd) {
  return Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && binding('terminal').isTerminal(fd);
}

const tty = /** @type {{ isatty: typeof isatty, ReadStream: any, WriteStream: any }} */ ({
  isatty,
});
defineLazy(tty, 'ReadStream', () => require('internal/tty/read_stream').ReadStream);
defineLazy(tty, 'WriteStream', () => require('internal/tty/write_stream').WriteStream);

module.exports = tty;
