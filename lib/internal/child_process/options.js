'use strict';
// Checks the arguments of spawn and its kin, and turns them into a command.

const { invalidArgType, invalidArgValue, outOfRange } = require('internal/errors');
const { toSignalNumber } = require('internal/signal_numbers');
const validate = require('internal/validate');

/** @type {any} */
const process = require('process');

/** @typedef {Record<string, any>} Options */

const DEFAULT_MAX_BUFFER = 1024 * 1024;
let hasWarnedOfShellArguments = false;

/** @param {unknown} value @param {string} name */
function refuseNullBytes(value, name) {
  if (typeof value !== 'string' || !value.includes('\0')) return;
  throw invalidArgValue(name, value, 'must be a string without null bytes');
}

/** @param {unknown} value @param {string} name */
function validateText(value, name) {
  validate.validateString(value, name);
  refuseNullBytes(value, name);
}

/** @param {any} value a string, bytes or a file URL @param {string} name @returns {string} */
function toPathText(value, name) {
  const path = require('internal/fs/arguments').toPath(value, name);
  return typeof path === 'string' ? path : require('buffer').Buffer.from(path).toString();
}

/** @param {Options} options */
function validateSpawnOptions(options) {
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    if (options[name] != null) validate.validateBoolean(options[name], `options.${name}`);
  }
  for (const name of ['uid', 'gid']) {
    if (options[name] != null) validate.validateInt32(options[name], `options.${name}`);
  }
  const { shell, argv0 } = options;
  if (shell != null && typeof shell !== 'boolean' && typeof shell !== 'string') {
    throw invalidArgType('options.shell', ['boolean', 'string'], shell);
  }
  refuseNullBytes(shell, 'options.shell');
  if (argv0 != null) validateText(argv0, 'options.argv0');
}

/** Inherited properties count too. @param {Record<string, unknown>} env */
function toPairs(env) {
  const pairs = [];
  for (const name in env) {
    const value = env[name];
    if (value === undefined) continue;
    refuseNullBytes(name, `options.env['${name}']`);
    refuseNullBytes(value, `options.env['${name}']`);
    pairs.push(`${name}=${value}`);
  }
  return pairs;
}

/** @param {string} file @param {unknown[]} args */
function toShellLine(file, args) {
  if (args.length > 0 && !hasWarnedOfShellArguments) {
    hasWarnedOfShellArguments = true;
    process.emitWarning(
      'Passing args to a child process with shell option true can lead to security ' +
        'vulnerabilities, as the arguments are not escaped, only concatenated.',
      'DeprecationWarning',
      'DEP0190',
    );
  }
  return [file, ...args].join(' ');
}

/**
 * @param {any} file @param {any} args @param {any} options
 * @returns {Options} a copy of the options, with `file`, `args` (from argv[0]) and `envPairs`
 */
function readSpawnArguments(file, args, options) {
  validateText(file, 'file');
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  if (args != null && typeof args !== 'object') throw invalidArgType('args', 'object', args);
  if (args != null && !Array.isArray(args)) [args, options] = [[], args];
  /** @type {unknown[]} */
  let words = [...(args ?? [])];
  words.forEach((word, i) => refuseNullBytes(word, `args[${i}]`));
  if (options !== undefined) validate.validateObject(options, 'options');

  const given = { __proto__: null, ...options };
  if (given.cwd != null) given.cwd = toPathText(given.cwd, 'options.cwd');
  validateSpawnOptions(given);
  if (given.shell) {
    words = ['-c', toShellLine(file, words)];
    file = given.shell === true ? '/bin/sh' : given.shell;
  }
  const envPairs = toPairs(given.env || process.env);
  if (binding('startup').isNode)
    require('internal/child_process/node_on_path').keepNodeOnPath(envPairs);
  return Object.assign(given, { file, args: [given.argv0 ?? file, ...words], envPairs });
}

/** Sorts out execFile's optional arguments. @param {any} args @param {any} options @param {any} callback */
function readExecFileArguments(args, options, callback) {
  if (typeof args === 'function') {
    [args, options, callback] = [null, null, args];
  } else if (args != null && typeof args === 'object' && !Array.isArray(args)) {
    [args, options, callback] = [null, args, options];
  }
  if (typeof options === 'function') [options, callback] = [null, options];
  if (options != null) validate.validateObject(options, 'options');
  if (options?.argv0 != null) validateText(options.argv0, 'options.argv0');
  if (callback != null) validate.validateFunction(callback, 'callback');
  return { args: args ?? [], options: { __proto__: null, ...options }, callback };
}

/** @param {unknown} command @param {any} options @returns {Options} */
function readShellOptions(command, options) {
  validateText(command, 'command');
  const given = { __proto__: null, ...options };
  if (typeof given.shell !== 'string') given.shell = true;
  return given;
}

/** @param {Options} options */
function readLimits({ timeout, maxBuffer = DEFAULT_MAX_BUFFER, killSignal }) {
  if (timeout != null) validate.validateInteger(timeout, 'timeout', 0);
  if (maxBuffer !== null) {
    if (typeof maxBuffer === 'number' && !(maxBuffer >= 0)) {
      throw outOfRange('options.maxBuffer', '>= 0', maxBuffer);
    }
    validate.validateNumber(maxBuffer, 'options.maxBuffer');
  }
  if (killSignal != null && typeof killSignal !== 'string' && typeof killSignal !== 'number') {
    throw invalidArgType('options.killSignal', ['string', 'number'], killSignal);
  }
  return {
    timeout: timeout ?? 0,
    maxBuffer: maxBuffer ?? Infinity,
    killSignal: toSignalNumber(killSignal ?? 'SIGTERM'),
  };
}

/** @param {Options} options @param {number[]} fds @returns {Command} */
function toCommand({ file, args, envPairs, cwd, detached, uid, gid }, fds) {
  const words = args?.length ? args.map((/** @type {unknown} */ word) => `${word}`) : [file];
  const env = envPairs?.map(String);
  return { file, args: words, env, cwd: cwd || undefined, fds, detached: !!detached, uid, gid };
}

/** @param {number} errno @param {string} syscall @param {Options} options */
function spawnError(errno, syscall, { file, args = [] }) {
  const error = require('internal/system_errors').errnoError(errno, `${syscall} ${file}`);
  return Object.assign(error, { path: file, spawnargs: args.slice(1) });
}

module.exports = {
  readExecFileArguments,
  readLimits,
  readShellOptions,
  readSpawnArguments,
  refuseNullBytes,
  spawnError,
  toCommand,
  toPathText,
};
