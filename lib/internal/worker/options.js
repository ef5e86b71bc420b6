'use strict';
// The arguments of `new Worker`, checked and turned into what the thread starts from.

const { requireBuiltin } = require('internal/builtins');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const { validateArray, validateString } = require('internal/validate');
const { SHARE_ENV } = require('internal/worker/identity');

/** @param {any} target @param {boolean} isCode @returns {{ code?: string, file?: string, url?: string }} */
function programOf(target, isCode) {
  if (isCode && typeof target !== 'string') {
    throw invalidArgValue('options.eval', isCode, "must be false when 'filename' is not a string");
  }
  if (isCode) return { code: target };
  if (target?.href && target.protocol === 'data:') return { url: target.href };
  if (target?.href && target.protocol) return { file: requireBuiltin('url').fileURLToPath(target) };
  if (typeof target !== 'string') throw invalidArgType('filename', ['string', 'URL'], target);
  if (/^\.{0,2}\//.test(target)) return { file: require('path').resolve(target) };
  const scheme = /^(file:\/\/|data:text\/javascript)/.exec(target)?.[0];
  const message =
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'." +
    `${scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : ''} Received "${target}"`;
  throw codedError(TypeError, 'ERR_WORKER_PATH', message);
}

/** @param {any} env @returns {string[] | undefined} undefined to share this thread's */
function environmentOf(env) {
  if (env === SHARE_ENV) return undefined;
  if (env != null && typeof env !== 'object') {
    throw invalidArgType(
      'options.env',
      ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'],
      env,
    );
  }
  return Object.entries(env ?? require('process').env).map(([name, value]) => `${name}=${value}`);
}

/** The engine has only this one of Node's limits. @param {any} limits @returns {{ maxOldGenerationSizeMb?: number }} */
function resourceLimitsOf(limits) {
  const size = limits?.maxOldGenerationSizeMb;
  return typeof size === 'number' && size > 0 ? { maxOldGenerationSizeMb: size } : {};
}

/** @param {string[]} execArgv */
function flagsOf(execArgv) {
  /** @type {Record<string, any>} */
  const flags = {};
  for (let i = 0; i < execArgv.length; i++) {
    const [, name, value] = /^--?([^=]*)(?:=(.*))?$/s.exec(execArgv[i]) ?? [];
    if (name === 'r' || name === 'require') (flags.require ??= []).push(value ?? execArgv[++i]);
    else if (name !== undefined) flags[name.replaceAll('_', '-')] = value ?? true;
  }
  return flags;
}

/** @param {unknown} target @param {any} options */
function startOf(target, options) {
  const { argv = [], execArgv, name = 'WorkerThread' } = options;
  if (execArgv) validateArray(execArgv, 'options.execArgv');
  validateArray(argv, 'options.argv');
  validateString(name, 'options.name');
  const startup = binding('startup');
  return {
    ...programOf(target, options.eval),
    argv: argv.map(String),
    execArgv: execArgv ? execArgv.map(String) : startup.execArgv,
    flags: execArgv ? flagsOf(execArgv.map(String)) : startup.flags,
    threadName: name.trim(),
    hasStdin: Boolean(options.stdin),
  };
}

module.exports = { environmentOf, resourceLimitsOf, startOf };
