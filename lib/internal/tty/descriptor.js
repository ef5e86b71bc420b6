'use strict';

/** @param {any} fd */
function checkDescriptor(fd) {
  if (fd >> 0 === fd && fd >= 0) return;
  const message = `"fd" must be a positive integer: ${fd}`;
  throw require('internal/errors').codedError(RangeError, 'ERR_INVALID_FD', message);
}

/** @param {Status} errno */
function initFailure(errno) {
  const { errnoError, systemError } = require('internal/system_errors');
  const syscall = 'uv_tty_init';
  const { code } = errnoError(errno, syscall);
  const message = require('util').getSystemErrorMessage(errno);
  const context = { errno, code, message, syscall };
  return systemError('ERR_TTY_INIT_FAILED', 'TTY initialization failed', context);
}

const EINVAL = -22;

/** A terminal passes, and so does a pipe. @param {any} fd */
function checkTerminal(fd) {
  checkDescriptor(fd);
  if (binding('terminal').isTerminal(fd)) return;
  let stats;
  try {
    stats = require('fs').fstatSync(fd);
  } catch {
    throw initFailure(EINVAL);
  }
  if (!stats.isFIFO() && !stats.isSocket()) throw initFailure(EINVAL);
}

module.exports = { checkTerminal, initFailure };
