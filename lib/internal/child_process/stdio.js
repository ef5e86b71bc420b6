'use strict';
// The `stdio` option.

const { codedError, invalidArgValue } = require('internal/errors');

const { NO_FD, PIPE } = binding('child');

const STANDARD_COUNT = 3;
const SHORTHANDS = ['ignore', 'pipe', 'overlapped', 'inherit'];

/** @param {any} stdio @returns {any[]} */
function expandStdio(stdio) {
  if (Array.isArray(stdio)) return [...stdio];
  if (!SHORTHANDS.includes(stdio)) throw invalidArgValue('stdio', stdio);
  return Array(STANDARD_COUNT).fill(stdio);
}

/** @param {any} entry @param {number} index @param {boolean} isSync @returns {number} */
function toFd(entry, index, isSync) {
  entry ??= index < STANDARD_COUNT ? 'pipe' : 'ignore';
  if (entry === 'ignore') return NO_FD;
  if (entry === 'inherit') return index;
  if (entry === 'pipe' || entry === 'overlapped' || entry === 'ipc') return PIPE;
  if (typeof entry === 'number') return entry < 0 ? PIPE : entry;
  const fd = [entry, entry.handle, entry._handle].find((owner) => owner?.fd >= 0)?.fd;
  if (typeof fd === 'number') return fd;
  if (!isSync && (typeof entry === 'string' || ArrayBuffer.isView(entry))) {
    const shown = require('util').inspect(entry);
    const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${shown}`;
    throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
  }
  throw invalidArgValue('stdio', entry);
}

/** `ipcFd` is -1 if there is no channel. @param {unknown} stdio @param {boolean} isSync */
function readStdio(stdio, isSync) {
  const entries = expandStdio(stdio || 'pipe');
  entries.length = Math.max(entries.length, STANDARD_COUNT);
  const ipcFd = entries.indexOf('ipc');
  if (ipcFd >= 0 && isSync) {
    throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  }
  if (ipcFd !== entries.lastIndexOf('ipc')) {
    throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  }
  return { entries, ipcFd, fds: Array.from(entries, (entry, i) => toFd(entry, i, isSync)) };
}

module.exports = { expandStdio, readStdio };
