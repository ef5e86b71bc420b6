'use strict';
// How any thread reaches any other: one end of a new channel is handed along the tree of workers.
// If the thread is not there, that end is closed.

const identity = require('internal/worker/identity');

/** @typedef {import('internal/worker/control').Control} Control */
/** @typedef {import('internal/messaging/port').Port} Port */
/** @typedef {'message' | 'locks'} Service */

/** For each thread below this one, the child that leads to it. @type {Map<number, Control>} */
const below = new Map();
/** @type {Control | undefined} */
let parent;

/** @param {Control} control */
function setParent(control) {
  parent = control;
}

/** @param {number} id @param {Control} child */
function addRoute(id, child) {
  below.set(id, child);
  parent?.send(['addRoute', id]);
}

/** @param {number} id */
function dropRoute(id) {
  below.delete(id);
  parent?.send(['dropRoute', id]);
}

/** @param {Control} child which has ended, and all below it too */
function dropRoutesThrough(child) {
  for (const [id, control] of below) if (control === child) dropRoute(id);
}

/** @param {number} id @param {Service} service @param {Port} port */
function forward(id, service, port, mayGoUp = true) {
  if (id === identity.threadId) {
    if (service === 'locks') require('internal/worker/lock_table').serve(port);
    else require('internal/worker/thread_messages').serve(port);
    return;
  }
  const next = below.get(id) ?? (mayGoUp ? parent : undefined);
  if (next === undefined) port.close();
  else next.send(['forward', id, service, port], [port]);
}

/**
 * @param {number} id @param {Service} service
 * @param {unknown} request waits in the port when the service gets it @param {object[]} [transfer]
 */
function connect(id, service, request, transfer) {
  const channel = new (require('internal/messaging/port').MessageChannel)();
  const { port1, port2 } = /** @type {{ port1: Port, port2: Port }} */ (channel);
  try {
    port1.postMessage(request, transfer);
  } catch (error) {
    port1.close();
    throw error;
  }
  forward(id, service, port2);
  return port1;
}

module.exports = { addRoute, connect, dropRoute, dropRoutesThrough, forward, setParent };
