'use strict';
// A worker's side: asks the primary for its servers' sockets, and closes them when it is to go.

const { hear, tell } = require('internal/cluster/protocol');
const { role } = require('internal/cluster/role');
const { Worker } = require('internal/cluster/worker');

/** @type {any} */
const process = require('process');

/**
 * @typedef {import('internal/cluster/protocol').Place} Place
 * @typedef {import('internal/cluster/protocol').Message} Message
 * @typedef {import('internal/cluster/protocol').StreamHandle} StreamHandle
 * @typedef {object} Share what the primary has open for one server
 * @property {any} owner a net.Server or a dgram.Socket
 * @property {Place} place
 * @property {(result: Status | AddressInfo | string) => void} onOpen gets a negative errno, a
 *   descriptor, or the address at which the primary accepts
 * @property {() => boolean} [hasRoom]
 * @property {(connection: StreamHandle) => void} [onConnection]
 */

/** What it means when a descriptor does not arrive. */
const EMFILE = -24;

/** By id. @type {Map<number, Share>} */
const shares = new Map();
let lastId = 0;
/** @type {any} */
let worker;

/** @param {Share} share @returns {() => void} what gives it up, open or not */
function openShare(share) {
  // One that is on its way out must not take on what would keep it.
  if (worker.exitedAfterDisconnect) return () => {};
  const id = ++lastId;
  const { owner, place } = share;
  const isRelative = place.port === -1 && place.address?.[0] !== '\0';
  const address = isRelative ? require('path').resolve(`${place.address}`) : place.address;
  shares.set(id, share);
  // So that a TLS session can be resumed with any worker.
  const ticketKeys = owner.getTicketKeys?.().toString('hex');
  const report = () => reportListening(share);
  owner.once('listening', report);
  tell(process, { act: 'open', id, place: { ...place, address }, ticketKeys });
  return () => {
    if (shares.delete(id)) tell(process, { act: 'close', id });
    owner.off('listening', report);
  };
}

/** @param {Share} share */
function reportListening({ owner, place }) {
  worker.state = 'listening';
  const port = owner._handle ? owner.address()?.port : undefined;
  tell(process, { act: 'listening', place: { ...place, port: port ?? place.port } });
}

/** @param {Message} message @param {{ fd: number }} [descriptor] */
function onOpened({ id, errno, address, ticketKeys }, descriptor) {
  const share = shares.get(id);
  if (!share) return void (descriptor && require('fs').closeSync(descriptor.fd));
  if (ticketKeys) share.owner.setTicketKeys?.(require('buffer').Buffer.from(ticketKeys, 'hex'));
  share.onOpen(errno ?? descriptor?.fd ?? address ?? EMFILE);
}

/** @param {Message} message @param {StreamHandle} [connection] */
function onConnection({ id }, connection) {
  const share = shares.get(id);
  const isTaken = Boolean(connection && share?.hasRoom?.());
  tell(process, { act: 'answer', id, isTaken });
  if (connection && isTaken) share?.onConnection?.(connection);
  else connection?.close();
}

/** @param {() => void} then */
function closeServers(then) {
  let left = 1;
  const countClosed = () => --left === 0 && then();
  for (const { owner } of [...shares.values()]) {
    left++;
    owner.close(countClosed);
  }
  countClosed();
}

function closeChannel() {
  if (process.connected) process.disconnect();
}

/** The primary must know that the end is meant before it sees the channel close. */
function sayFarewell() {
  tell(process, { act: 'leaving' });
}

/** @type {ThisType<any> & Record<string, AnyFunction>} */
const workerMethods = {
  disconnect() {
    if (this.state === 'disconnecting' || this.state === 'destroying') return this;
    this.state = 'disconnecting';
    this.exitedAfterDisconnect = true;
    closeServers(sayFarewell);
    return this;
  },
  destroy() {
    if (this.state === 'destroying') return;
    this.exitedAfterDisconnect = true;
    if (!this.isConnected()) process.exit(0);
    this.state = 'destroying';
    process.once('disconnect', () => process.exit(0));
    sayFarewell();
  },
};

/** @param {any} cluster */
function becomeWorker(cluster) {
  Object.assign(Worker.prototype, workerMethods);
  worker = cluster.worker = new Worker({ id: role.workerId, process, state: 'online' });
  process.once('disconnect', () => {
    worker.emit('disconnect');
    // The primary has died, or has cut the channel.
    if (!worker.exitedAfterDisconnect) process.exit(0);
  });
  hear(process, {
    opened: onOpened,
    newconn: onConnection,
    farewell: closeChannel,
    disconnect() {
      worker.exitedAfterDisconnect = true;
      closeServers(closeChannel);
    },
  });
  tell(process, { act: 'online' });
}

module.exports = { becomeWorker, openShare };
