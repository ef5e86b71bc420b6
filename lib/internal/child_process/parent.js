'use strict';
// A forked program's end of the channel.

const { attachChannel } = require('internal/child_process/channel');
const { Use } = require('internal/handle');
const { StreamHandle, StreamKind } = require('internal/stream_handle');

/** @type {any} */
const process = require('process');

function connectToParent() {
  const { env } = process;
  const { NODE_CHANNEL_FD: fd, NODE_CHANNEL_SERIALIZATION_MODE: serialization } = env;
  // This program's own children must not take the channel for theirs.
  delete env.NODE_CHANNEL_FD;
  delete env.NODE_CHANNEL_SERIALIZATION_MODE;

  const pipe = new StreamHandle(StreamKind.PIPE);
  const status = pipe.open(/^\d+$/.test(fd) ? Number(fd) : -1);
  if (status < 0) {
    throw require('internal/system_errors').errnoError(status, 'open', `NODE_CHANNEL_FD=${fd}`);
  }
  pipe.describe(Use.PARENT_IPC);
  pipe.unref();
  attachChannel(process, pipe, serialization);

  // The channel keeps the program alive only while the program listens to it.
  const control = process.channel;
  /** @param {unknown} event */
  const holds = (event) => event === 'message' || event === 'disconnect';
  process.on('newListener', (/** @type {unknown} */ event) => holds(event) && control.refCounted());
  process.on(
    'removeListener',
    (/** @type {unknown} */ event) => holds(event) && control.unrefCounted(),
  );

  const workerId = env.NODE_UNIQUE_ID;
  if (!workerId) return;
  delete env.NODE_UNIQUE_ID;
  require('internal/cluster/role').role.workerId = Number(workerId);
  require('cluster');
}

module.exports = { connectToParent };
