'use strict';
// What a primary and a worker say to each other, on the channel that the program's messages use.
//
//   worker                            primary
//   online
//   open {id, place}            ──▶   opened {id, errno | address}, with the socket if it is shared
//   listening {address}
//   answer {id, isTaken}        ◀──   newconn {id}, with the connection
//   close {id}
//   leaving                     ──▶   farewell
//                               ◀──   disconnect
//
// An `id` is the worker's own number for one of its servers.

/**
 * Where a server listens. `type` is 4, 6, 'udp4' or 'udp6', and -1 for a path, whose port is -1 too.
 * @typedef {{ type: number | string, address: string | null, port?: number, fd?: number,
 *   flags?: number, backlog?: number }} Place
 * @typedef {InstanceType<typeof import('internal/stream_handle').StreamHandle>} StreamHandle
 * @typedef {{ act: string, id: number, place: Place, errno?: number, address?: any,
 *   isTaken?: boolean, ticketKeys?: string }} Message
 */

const CMD = 'NODE_CLUSTER';

// A write fails only if the other end has gone, which 'disconnect' then tells.
const ignore = () => {};

/** @param {any} peer a ChildProcess, or `process` @param {Partial<Message>} message @param {object} [handle] */
function tell(peer, message, handle) {
  if (peer.connected) peer.send({ cmd: CMD, ...message }, handle, ignore);
}

/** @param {any} peer @param {Record<string, (message: Message, handle: any) => void>} handlers by act */
function hear(peer, handlers) {
  peer.on('internalMessage', (/** @type {any} */ message, /** @type {unknown} */ handle) => {
    if (message.cmd === CMD && Object.hasOwn(handlers, message.act))
      handlers[message.act](message, handle);
  });
}

/** @param {Place} place */
const isDatagram = (place) => typeof place.type === 'string';

module.exports = { hear, isDatagram, tell };
