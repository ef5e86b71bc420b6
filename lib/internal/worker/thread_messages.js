'use strict';
// postMessageToThread, and the 'workerMessage' event at the other end.

const { codedError } = require('internal/errors');
const { MessageChannel, receiveMessageOnPort } = require('internal/messaging/port');
const { pack } = require('internal/messaging/transfer');
const { clearTimeout, setTimeout } = require('internal/timers');
const { validateNumber } = require('internal/validate');
const identity = require('internal/worker/identity');

const FAILURES = {
  SAME_THREAD: 'Cannot send a message to the same thread',
  FAILED: 'The destination thread does not exist, or has no workerMessage listener',
  ERRORED: 'The destination thread threw an error while processing the message',
  TIMEOUT: 'Sending a message to another thread timed out',
};

/** @param {keyof typeof FAILURES} name */
const failure = (name) => codedError(Error, `ERR_WORKER_MESSAGING_${name}`, FAILURES[name]);

/** @typedef {import('internal/messaging/port').Port} Port */

/**
 * A worker's end of its control channel has its id for an address, and the main thread's end has that
 * id negated. So no thread between the two takes part.
 * @param {number} id
 */
function addressOf(id) {
  if (id === 0) return -identity.topThreadId;
  return id === (id | 0) && id > 0 ? id : 0;
}

/**
 * @param {number} id @param {unknown} value @param {object[]} [transfer]
 * @returns {Port} on which the outcome comes. If the thread is not there, it closes.
 */
function send(id, value, transfer) {
  const { port1, port2 } = /** @type {{ port1: Port, port2: Port }} */ (new MessageChannel());
  try {
    port1.postMessage([value, identity.threadId], transfer);
  } catch (error) {
    port1.close();
    throw error;
  }
  const { bytes, attached } = pack(['threadMessage', port2], [port2]);
  binding('port').postTo(addressOf(id), bytes, attached);
  return port1;
}

/** @param {number} id @param {unknown} value @param {object[] | number} [transfer] @param {number} [timeout] */
async function postMessageToThread(id, value, transfer, timeout) {
  if (typeof transfer === 'number') [transfer, timeout] = [undefined, timeout ?? transfer];
  if (timeout !== undefined) validateNumber(timeout, 'timeout', 0);
  if (id === identity.threadId) throw failure('SAME_THREAD');
  const port = send(id, value, transfer);
  const { promise, resolve } = Promise.withResolvers();
  const isTimed = timeout !== undefined && timeout < 2 ** 31;
  const timer = isTimed ? setTimeout(() => resolve('TIMEOUT'), timeout) : undefined;
  port.on('message', resolve).on('close', () => resolve('FAILED'));
  const outcome = await promise;
  clearTimeout(timer);
  port.close();
  if (outcome !== 'DELIVERED') throw failure(outcome);
}

/** @param {Port} port */
function serve(port) {
  try {
    const [value, source] = receiveMessageOnPort(port)?.message ?? [];
    if (require('process').emit('workerMessage', value, source)) port.postMessage('DELIVERED');
  } catch {
    port.postMessage('ERRORED');
  }
  port.close();
}

module.exports = { postMessageToThread, serve };
