'use strict';
// Lets a server's parser read a plain socket's bytes where they land, with no Buffer and no 'data'
// event. Whenever anyone else could notice, they go through the stream as usual.

const { kLink } = require('internal/net/link');
const { StreamHandle, readBuffer } = require('internal/stream_handle');

/** How net reads, which is the same function for every socket. @type {AnyFunction} */
let readThroughStream;

/** @param {any} socket */
const hasOnlyParser = (socket) => typeof socket._events.data === 'function';

/** @this {any} a handle @param {Status} size */
function readDirectly(size) {
  const socket = this.owner;
  const state = socket._readableState;
  const isPlain = state.flowing && state.length === 0 && !state.destroyed && hasOnlyParser(socket);
  if (size <= 0 || !isPlain || !socket.parser) return readThroughStream.call(this, size);
  socket[kLink].noteActivity();
  socket.parser.receive(readBuffer, size, true);
}

// The stream sees no bytes, so it cannot tell by itself when to stop and start the handle.

/** @this {any} a socket */
function onPause() {
  if (hasOnlyParser(this)) this[kLink].stopReading();
}

/** @this {any} a socket */
function onResume() {
  if (this.readableFlowing && !this._readableState.ended) this[kLink].startReading();
}

/** Does nothing to any other kind of stream. @param {any} socket */
function takeReads(socket) {
  const handle = socket._handle;
  if (!(handle instanceof StreamHandle) || handle.owner !== socket || socket[kLink].sink) return;
  if (handle.onRead === readDirectly) return;
  readThroughStream = handle.onRead;
  handle.onRead = readDirectly;
  socket.on('pause', onPause).on('resume', onResume);
}

/** @param {any} socket */
function giveReadsBack(socket) {
  const handle = socket._handle;
  if (handle?.onRead !== readDirectly) return;
  handle.onRead = readThroughStream;
  socket.off('pause', onPause).off('resume', onResume);
  if (!socket._readableState.ended) socket[kLink].startReading();
}

module.exports = { giveReadsBack, takeReads };
