'use strict';
// The sockets that the primary holds for its workers. Each is open while a worker uses it.

const { Descriptor } = require('internal/child_process/passing');
const { isDatagram, tell } = require('internal/cluster/protocol');
const { clearTimeout, setTimeout } = require('timers');

/**
 * @typedef {import('internal/cluster/protocol').Place} Place
 * @typedef {import('internal/cluster/protocol').Message} Message
 * @typedef {import('internal/cluster/protocol').StreamHandle} StreamHandle
 * One server of one worker. `offered` is the connection that it has yet to answer for.
 * @typedef {{ child: object, id: number, offered?: StreamHandle, rest?: any }} Member
 */

/** How long a worker that turned a connection down is left alone. */
const REST_MS = 10;

/** @type {Set<Port>} */
const ports = new Set();

class Port {
  /** By child. @type {Map<object, Member>} */
  members = new Map();

  /** @param {string} key @param {string} [ticketKeys] the first TLS server's, which all then use */
  constructor(key, ticketKeys) {
    this.key = key;
    this.ticketKeys = ticketKeys;
    ports.add(this);
  }

  /** @param {Member} member */
  add(member) {
    this.members.set(member.child, member);
  }

  /** @param {Member} member */
  remove(member) {
    this.members.delete(member.child);
    if (this.members.size === 0) this.close();
  }

  /** @param {number} errno */
  fail(errno) {
    for (const { child, id } of this.members.values()) tell(child, { act: 'opened', id, errno });
    this.close();
  }

  close() {
    ports.delete(this);
  }
}

/** Each worker gets the socket itself, and the kernel chooses among them. */
class SharedPort extends Port {
  /** @type {{ fd: number, close(): void } | Status} */
  #handle = 0;

  /** @param {Place} place */
  open(place) {
    this.#handle = isDatagram(place)
      ? require('internal/dgram/handle').boundHandle(place)
      : require('internal/net/listen').boundHandle(place);
  }

  /** @param {Member} member */
  add(member) {
    super.add(member);
    if (typeof this.#handle === 'number') return this.fail(this.#handle);
    const { child, id } = member;
    tell(child, { act: 'opened', id, ticketKeys: this.ticketKeys }, new Descriptor(this.#handle));
  }

  close() {
    super.close();
    if (typeof this.#handle !== 'number') this.#handle.close();
  }
}

/** The primary accepts, and offers each connection to the worker that has been idle longest. */
class RoundRobinPort extends Port {
  #server = require('net').createServer();
  #isOpen = false;
  /** @type {Set<Member>} */
  #idle = new Set();
  /** @type {StreamHandle[]} */
  #waiting = [];

  /** @param {Place} place */
  open({ address, port, fd, flags = 0, backlog }) {
    const server = this.#server;
    server.once('error', (/** @type {{ errno: number }} */ { errno }) => this.fail(errno));
    server.once('listening', () => {
      this.#isOpen = true;
      // A failed accept costs that client its connection, and nobody else anything.
      server._handle.onconnection = (
        /** @type {Status} */ status,
        /** @type {StreamHandle} */ connection,
      ) => {
        if (status === 0) this.#waiting.push(connection);
        this.#deal();
      };
      for (const member of this.members.values()) this.#welcome(member);
    });
    const ipv6Only = Boolean(flags & require('internal/stream_handle').BindFlag.IPV6_ONLY);
    if (fd !== undefined) server.listen({ fd, backlog });
    else if (port === -1) server.listen({ path: address, backlog });
    else server.listen({ host: address, port, ipv6Only, backlog });
  }

  /** @param {Member} member */
  add(member) {
    super.add(member);
    if (this.#isOpen) this.#welcome(member);
  }

  /** @param {Member} member */
  #welcome(member) {
    const { child, id } = member;
    const address = this.#server.address() ?? '';
    tell(child, { act: 'opened', id, address, ticketKeys: this.ticketKeys });
    this.#makeIdle(member);
  }

  /** @param {Member} member */
  #makeIdle(member) {
    this.#idle.add(member);
    this.#deal();
  }

  #deal() {
    for (const member of this.#idle) {
      if (this.#waiting.length === 0) return;
      this.#idle.delete(member);
      member.offered = this.#waiting.shift();
      tell(member.child, { act: 'newconn', id: member.id }, member.offered);
    }
  }

  /** @param {Member} member @param {boolean} isTaken */
  noteAnswer(member, isTaken) {
    if (!member.offered) return;
    if (isTaken) {
      member.offered.close();
      member.offered = undefined;
      return this.#makeIdle(member);
    }
    member.rest = setTimeout(() => this.#makeIdle(member), REST_MS);
    this.#takeBack(member);
  }

  /** @param {Member} member */
  #takeBack(member) {
    if (member.offered) this.#waiting.unshift(member.offered);
    member.offered = undefined;
    this.#deal();
  }

  /** @param {Member} member @param {boolean} [mayStillTake] what it was offered, so no other must get that */
  remove(member, mayStillTake) {
    this.#idle.delete(member);
    clearTimeout(member.rest);
    if (member.offered && mayStillTake) unanswered.set(member, this);
    else this.#takeBack(member);
    super.remove(member);
  }

  /** @param {Member} member one that has been removed @param {boolean} isTaken */
  noteLastAnswer(member, isTaken) {
    unanswered.delete(member);
    if (isTaken || !ports.has(this)) member.offered?.close();
    else this.#takeBack(member);
  }

  close() {
    super.close();
    for (const connection of this.#waiting.splice(0)) connection.close();
    this.#server.close();
  }
}

/** Members that were told to go while a connection was on its way to them. @type {Map<Member, RoundRobinPort>} */
const unanswered = new Map();

/** A socket's path has about 100 bytes, which the way from here may fit and the whole not. @param {string} path */
function shortestPath(path) {
  if (path[0] === '\0') return path;
  const relative = `./${require('path').relative('.', path)}`;
  return path.length > 100 && relative.length < path.length ? relative : path;
}

/**
 * A worker's first server at a place shares with the others' first, and its second with their second.
 * That is what gives all of them the same port for `listen(0)`.
 * @param {object} child @param {Message} request @param {boolean} isRoundRobin
 */
function join(child, { id, place, ticketKeys }, isRoundRobin) {
  const key = JSON.stringify([place.type, place.address, place.port, place.fd]);
  const known = [...ports].find((port) => port.key === key && !port.members.has(child));
  if (known) return known.add({ child, id });
  if (place.port === -1) place.address = shortestPath(`${place.address}`);
  const Kind = isRoundRobin && !isDatagram(place) ? RoundRobinPort : SharedPort;
  const port = new Kind(key, ticketKeys);
  port.open(place);
  port.add({ child, id });
}

/** @param {object} child @param {number} [id] all of its servers, if none @returns {[any, Member][]} */
function membersOf(child, id) {
  return [...ports].flatMap((port) => {
    const member = port.members.get(child);
    return member && (id === undefined || member.id === id) ? [[port, member]] : [];
  });
}

/** @param {object} child @param {number} id @param {boolean} isTaken */
function noteAnswer(child, id, isTaken) {
  for (const [port, member] of membersOf(child, id)) port.noteAnswer(member, isTaken);
  for (const [member, port] of unanswered)
    if (member.child === child && member.id === id) port.noteLastAnswer(member, isTaken);
}

/** @param {object} child @param {number} id */
function leave(child, id) {
  for (const [port, member] of membersOf(child, id)) port.remove(member, true);
}

/** @param {{ connected: boolean }} child */
function leaveAll(child) {
  for (const [port, member] of membersOf(child)) port.remove(member, child.connected);
  if (child.connected) return;
  for (const [member, port] of unanswered)
    if (member.child === child) port.noteLastAnswer(member, false);
}

module.exports = { join, leave, leaveAll, noteAnswer };
