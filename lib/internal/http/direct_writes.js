'use strict';
// Hands a whole message to a plain socket's handle, past the stream's queue. Whenever anyone could
// notice, as when the socket is busy or has a method replaced, it goes through the stream as usual.

const { Duplex } = /** @type {{ Duplex: Function }} */ (require('stream'));
const { kLink } = require('internal/net/link');
const { originalMethods } = require('internal/net/socket');
const { queueMethods } = require('internal/stream/writable_state');
const { StreamHandle } = require('internal/stream_handle');

/** @import { Link } from 'internal/net/link' */
/** @import { Stream } from 'internal/stream/types' */

const { write, _write, _writev, _writeGeneric } = originalMethods;
const { cork, uncork, write: streamWrite } = queueMethods;

/** @param {Stream & { _writeGeneric?: unknown }} socket */
const hasOwnMethods = (socket) =>
  socket.write === write &&
  socket._write === _write &&
  socket._writev === _writev &&
  socket._writeGeneric === _writeGeneric &&
  socket.cork === cork &&
  socket.uncork === uncork &&
  Duplex.prototype.write === streamWrite;

/** @param {Stream['_writableState']} state */
const isIdle = (state) =>
  state.length === 0 &&
  state.corked === 0 &&
  state.defaultEncoding === 'utf8' &&
  !(state.writing || state.needDrain || state.ending || state.destroyed || state.errored) &&
  state.writable !== false &&
  state.constructed;

/**
 * Says whether the kernel took it all. If not, the caller must at once write the same to the
 * socket, in one piece or one batch, so that the stream follows a write that is still under way.
 * @param {Stream & { [kLink]: Link, connecting: boolean }} socket
 * @param {string} head
 * @param {string} headEncoding
 * @param {string | Uint8Array} body
 * @param {string} encoding
 */
function writeDirectly(socket, head, headEncoding, body, encoding) {
  if (!hasOwnMethods(socket) || socket.connecting || !isIdle(socket._writableState)) return false;
  const link = socket[kLink];
  return link.handle instanceof StreamHandle && link.writeAhead(head, headEncoding, body, encoding);
}

module.exports = { writeDirectly };
