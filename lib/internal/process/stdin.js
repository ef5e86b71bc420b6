'use strict';
// Standard input, as the kind of stream that suits its descriptor.

const { nextTick } = require('internal/ticks');

const terminal = binding('terminal');

/** A paused stream would read ahead, which keeps the program alive and robs a child of its input. @param {any} socket */
function stopReadingWhenPaused(socket) {
  const stop = () => {
    if (socket.readableFlowing || !socket._handle?.reading) return;
    socket._handle.readStop();
    socket._readableState.reading = false;
  };
  return socket.on('pause', () => nextTick(stop));
}

function openPipe() {
  const status = terminal.preserveInput();
  if (status < 0) throw require('internal/system_errors').errnoError(status, 'fcntl');
  const { Socket } = require('internal/net/socket');
  const socket = new Socket({ fd: 0, manualStart: true });
  // The end of input must not shut down a socket that may also be standard output.
  socket._writableState.ended = true;
  return socket;
}

function open() {
  if (terminal.isTerminal(0)) return stopReadingWhenPaused(new (require('tty').ReadStream)(0));
  const fs = require('fs');
  const stats = fs.fstatSync(0);
  if (stats.isFIFO() || stats.isSocket()) return stopReadingWhenPaused(openPipe());
  if (!stats.isDirectory()) return fs.createReadStream(null, { fd: 0, autoClose: false });
  const empty = new (require('internal/stream/readable'))({ read() {} });
  empty.push(null);
  return empty;
}

module.exports = { stdin: Object.assign(open(), { fd: 0 }) };
