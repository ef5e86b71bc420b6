'use strict';

const { codedError } = require('internal/errors');
const { validateArray, validateObject } = require('internal/validate');
const { spawn } = require('internal/child_process/child');
const { refuseNullBytes, toPathText } = require('internal/child_process/options');
const { expandStdio } = require('internal/child_process/stdio');

/** @type {any} */
const process = require('process');

/** With our own `-e CODE`, the child would run that again and not the module. */
function inheritedExecArgv() {
  /** @type {string[]} */
  const words = [...process.execArgv];
  const at = words.findLastIndex((word) => /^(-e|-p|-pe|--eval|--print)$/.test(word));
  if (at >= 0) words.splice(at, 2);
  return words.filter((word) => !/^(-p|--print)$|^--(eval|print)=/.test(word));
}

/** @param {{ stdio?: unknown, silent?: unknown }} options */
function stdioWithChannel({ stdio, silent }) {
  if (typeof stdio === 'string') return [...expandStdio(stdio), 'ipc'];
  if (!Array.isArray(stdio)) return [...expandStdio(silent ? 'pipe' : 'inherit'), 'ipc'];
  if (stdio.includes('ipc')) return stdio;
  const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
  throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
}

/** @param {unknown} modulePath @param {any} [args] @param {any} [options] */
function fork(modulePath, args, options) {
  const path = toPathText(modulePath, 'modulePath');
  args ??= [];
  if (typeof args === 'object' && !Array.isArray(args)) [args, options] = [[], args];
  validateArray(args, 'args');
  if (options != null) validateObject(options, 'options');
  const given = { __proto__: null, ...options, shell: false };
  const execPath = given.execPath || process.execPath;
  refuseNullBytes(execPath, 'options.execPath');
  const inherits = !given.execArgv || given.execArgv === process.execArgv;
  /** @type {unknown[]} */
  const execArgv = inherits ? inheritedExecArgv() : [...given.execArgv];
  execArgv.forEach((word, i) => refuseNullBytes(word, `options.execArgv[${i}]`));
  given.stdio = stdioWithChannel(given);
  return spawn(execPath, [...execArgv, path, ...args], given);
}

module.exports = { fork };
