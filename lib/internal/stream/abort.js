'use strict';
// Stopping a stream of any make from outside: `stream.destroy` and `addAbortSignal`.

const { aborted, notAStream } = require('internal/stream/errors');
const kinds = require('internal/stream/kinds');
const { isDestroyed, isReadable, isWritable, kDestroyed } = require('internal/stream/status');
const { nextTick } = require('internal/ticks');

/** @import { Failure, Signal, Stream } from 'internal/stream/types' */

const kFailWebStream = Symbol.for('nodejs.webstream.controllerErrorFunction');

/** @param {Stream} stream @param {unknown} error */
function emitLastEvents(stream, error) {
  if (!error) return void stream.emit('close');
  stream.emit('error', error);
  nextTick(emitLastEvents, stream, null);
}

/** @param {Stream | null | undefined} stream @param {unknown} [error] */
function destroyStream(stream, error) {
  if (!stream || isDestroyed(stream)) return;
  if (!error && (isReadable(stream) || isWritable(stream))) error = aborted();
  if (kinds.isServerRequest(stream)) {
    // The response still needs the socket.
    stream.socket = null;
    stream.destroy(error);
  } else if (kinds.isClientRequest(stream)) stream.abort();
  else if (kinds.isClientRequest(stream.req)) stream.req?.abort();
  else if (typeof stream.destroy === 'function') stream.destroy(error);
  else if (typeof stream.close === 'function') stream.close();
  else nextTick(emitLastEvents, stream, error);
  if (!stream.destroyed) stream[kDestroyed] = true;
}

/** @template T @param {Signal} signal @param {T} stream */
function addAbortSignal(signal, stream) {
  if (typeof signal !== 'object' || signal === null || !('aborted' in signal)) {
    throw require('internal/errors').invalidArgType('signal', 'AbortSignal', signal);
  }
  if (!kinds.isNodeStream(stream) && !kinds.isWebStream(stream)) throw notAStream(stream);
  const stop = () => {
    const method = kinds.memberOf(stream, kinds.isNodeStream(stream) ? 'destroy' : kFailWebStream);
    /** @type {(error: Failure) => void} */ (method).call(stream, aborted(signal));
  };
  if (signal.aborted) {
    stop();
  } else {
    const listener = require('internal/events/abort_listener').addAbortListener(signal, stop);
    require('internal/stream/finished').finished(stream, () => listener[Symbol.dispose]());
  }
  return stream;
}

module.exports = { addAbortSignal, destroyStream };
