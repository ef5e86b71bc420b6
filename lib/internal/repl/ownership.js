'use strict';
// An error in a callback goes to the REPL whose input asked for that callback.

const process = require('process');
const { currentContext, runInContext, useContexts } = require('internal/context/current');
const { codedError } = require('internal/errors');

/** @typedef {{ take(error: unknown): boolean, allowsListeners: boolean }} Owner */

const OWNER = {};
let isListening = false;

const currentOwner = () => /** @type {Owner | undefined} */ (currentContext().get(OWNER));

/** A REPL inside a program must not change what becomes of that program's errors.
 * @param {unknown} event */
function refuseListener(event) {
  if (event !== 'uncaughtException' || currentOwner()?.allowsListeners !== false) return;
  const message = 'Listeners for `uncaughtException` cannot be used in the REPL';
  throw codedError(TypeError, 'ERR_INVALID_REPL_INPUT', message);
}

/** @param {Owner} owner @param {() => void} work */
function runOwnedBy(owner, work) {
  if (!isListening) {
    isListening = true;
    useContexts();
    require('internal/context/causes').follow();
    process.prependListener('newListener', refuseListener);
    process.addUncaughtExceptionCaptureCallback((/** @type {unknown} */ error) =>
      currentOwner()?.take(error),
    );
  }
  runInContext(currentContext().with(OWNER, owner), work, undefined, []);
}

/** @param {() => void} work */
const runUnowned = (work) =>
  runInContext(currentContext().with(OWNER, undefined), work, undefined, []);

module.exports = { runOwnedBy, runUnowned };
