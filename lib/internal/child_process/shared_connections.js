'use strict';
// A server still counts the connections that it has sent to other processes, and waits for them
// before it closes. It asks over the channel, naming itself by a key.

const { codedError } = require('internal/errors');
const { nextTick } = require('internal/ticks');

/** @typedef {(error: Error | null, answer?: any) => void} OnAnswer */

/** @type {Record<string, string>} */
const ANSWER_TO = {
  NODE_SOCKET_GET_COUNT: 'NODE_SOCKET_COUNT',
  NODE_SOCKET_NOTIFY_CLOSE: 'NODE_SOCKET_ALL_CLOSED',
};

const ignore = () => {};

/** @param {any} peer @param {string} cmd @param {string} key @param {OnAnswer} onAnswer */
function ask(peer, cmd, key, onAnswer) {
  /** @type {OnAnswer} */
  const settle = (error, answer) => {
    peer.off('disconnect', onGone).off('internalMessage', onMessage);
    onAnswer(error, answer);
  };
  const onGone = () =>
    settle(
      codedError(Error, 'ERR_CHILD_CLOSED_BEFORE_REPLY', 'Child closed before reply received'),
    );
  /** @param {any} message */
  const onMessage = (message) =>
    message.cmd === ANSWER_TO[cmd] && message.key === key && settle(null, message);
  if (!peer.connected) return nextTick(onGone);
  peer.on('disconnect', onGone).on('internalMessage', onMessage);
  peer.send({ cmd, key }, ignore);
}

/** @param {any} server @param {string} cmd @param {(error: Error | null, total: number) => void} done */
function askAll(server, cmd, done) {
  let left = server._workers.length;
  let total = 0;
  /** @type {Error | null} */
  let failure = null;
  if (left === 0) nextTick(done, null, 0);
  for (const peer of server._workers) {
    ask(peer, cmd, server._connectionKey, (error, answer) => {
      failure ??= error;
      total += answer?.count ?? 0;
      if (--left === 0) done(failure, total);
    });
  }
}

/** Only a server that shares connections pays for this. @param {any} server */
function makeSharing(server) {
  const emitCloseIfDrained = server._emitCloseIfDrained.bind(server);
  server._workers = [];
  server.getConnections = (/** @type {AnyFunction} */ callback) => {
    const own = server._connections;
    askAll(server, 'NODE_SOCKET_GET_COUNT', (error, total) =>
      error ? callback(error) : callback(null, own + total),
    );
    return server;
  };
  server._emitCloseIfDrained = () => {
    if (server._handle || server._connections > 0) return;
    askAll(server, 'NODE_SOCKET_NOTIFY_CLOSE', emitCloseIfDrained);
  };
}

/** @param {any} peer @param {any} server @returns {string} the server's key */
function countSent(peer, server) {
  if (!server._workers) makeSharing(server);
  if (!server._workers.includes(peer)) {
    server._workers.push(peer);
    peer.once('exit', () => server._workers.splice(server._workers.indexOf(peer), 1));
  }
  return server._connectionKey;
}

/** The open connections that came from one server. */
class Received {
  count = 0;
  /** @type {(() => void)[]} */
  whenNone = [];

  /** @param {any} peer @param {string} key */
  constructor(peer, key) {
    peer.on('internalMessage', (/** @type {any} */ { cmd, key: asked }) => {
      if (asked !== key || !Object.hasOwn(ANSWER_TO, cmd)) return;
      const answer = () => peer.send({ cmd: ANSWER_TO[cmd], key, count: this.count }, ignore);
      if (cmd === 'NODE_SOCKET_NOTIFY_CLOSE' && this.count > 0) this.whenNone.push(answer);
      else answer();
    });
  }

  /** @param {any} socket */
  add(socket) {
    this.count++;
    socket.once('close', () => {
      if (--this.count === 0) for (const answer of this.whenNone.splice(0)) answer();
    });
  }
}

/** @type {WeakMap<object, Record<string, Received>>} */
const receivedBy = new WeakMap();

/** @param {object} peer @param {string} key @param {unknown} socket */
function countReceived(peer, key, socket) {
  const byKey = receivedBy.get(peer) ?? Object.create(null);
  receivedBy.set(peer, byKey);
  (byKey[key] ??= new Received(peer, key)).add(socket);
}

module.exports = { countReceived, countSent };
