'use strict';
// process.execve: another program takes this process over.

const process = require('process');
const { codedError, invalidArgValue, notImplemented } = require('internal/errors');
const { validateArray, validateObject, validateString } = require('internal/validate');

/** @param {unknown} value */
const isWord = (value) => typeof value === 'string' && !value.includes('\0');

/** @param {string} file @param {string[]} [args] @param {object} [env] @returns {never} */
function execve(file, args = [], env = process.env) {
  if (binding('startup').isWorker) {
    const message = 'Calling process.execve is not supported in workers';
    throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', message);
  }
  const notWord = 'must be a string without null bytes';
  validateString(file, 'execPath');
  if (!isWord(file)) throw invalidArgValue('execPath', file, notWord);
  validateArray(args, 'args');
  const bad = args.findIndex((arg) => !isWord(arg));
  if (bad >= 0) throw invalidArgValue(`args[${bad}]`, args[bad], notWord);
  validateObject(env, 'env');
  const variables = Object.entries(env);
  if (!variables.flat().every(isWord)) {
    const reason = 'must be an object with string keys and values without null bytes';
    throw invalidArgValue('env', env, reason);
  }
  const assignments = variables.map(([name, value]) => `${name}=${value}`);
  const status = binding('process').replace(file, args.length, ...args, ...assignments);
  if (status === undefined) throw notImplemented('process.execve in a run that a tool follows');
  throw require('internal/system_errors').fileError(status, 'execve', file);
}

module.exports = { execve };
