'use strict';
// postMessageToThread, and the 'workerMessage' event at the other end.

const { codedError } = require('internal/errors');
const { receiveMessageOnPort } = require('internal/messaging/port');
const { clearTimeout, setTimeout } = require('internal/timers');
const { validateNumber } = require('internal/validate');
const identity = require('internal/worker/identity');
const { connect } = require('internal/worker/routes');

const FAILURES = {
  SAME_THREAD: 'Cannot send a message to the same thread',
  FAILED: 'The destination thread does not exist, or has no workerMessage listener',
  ERRORED: 'The destination thread threw an error while processing the message',
  TIMEOUT: 'Sending a message to another thread timed out',
};

/** @param {keyof typeof FAILURES} name */
const failure = (name) => codedError(Error, `ERR_WORKER_MESSAGING_${name}`, FAILURES[name]);

/** @param {number} id @param {unknown} value @param {object[] | number} [transfer] @param {number} [timeout] */
async function postMessageToThread(id, value, transfer, timeout) {
  if (typeof transfer === 'number') [transfer, timeout] = [undefined, timeout ?? transfer];
  if (timeout !== undefined) validateNumber(timeout, 'timeout', 0);
  if (id === identity.threadId) throw failure('SAME_THREAD');
  const port = connect(id, 'message', [value, identity.threadId], transfer);
  const { promise, resolve } = Promise.withResolvers();
  const isTimed = timeout !== undefined && timeout < 2 ** 31;
  const timer = isTimed ? setTimeout(() => resolve('TIMEOUT'), timeout) : undefined;
  port.on('message', resolve).on('close', () => resolve('FAILED'));
  const outcome = await promise;
  clearTimeout(timer);
  port.close();
  if (outcome !== 'DELIVERED') throw failure(outcome);
}

/** @param {import('internal/messaging/port').Port} port */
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
