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
  const scheme = /^(file:\/\/|data:)/.exec(target)?.[0];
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

const DEFAULT_LIMITS = {
  maxYoungGenerationSizeMb: 0,
  maxOldGenerationSizeMb: Infinity,
  codeRangeSizeMb: 0,
  stackSizeMb: 4,
};

/** The first and third only tune V8, and are just shown. @param {any} given @returns {Record<string, number>} */
function resourceLimitsOf(given) {
  const sizes = Object.entries(DEFAULT_LIMITS).map(([name, fallback]) => {
    const size = given?.[name];
    return [name, typeof size === 'number' && size > 0 ? size : fallback];
  });
  return Object.fromEntries(sizes);
}

/** @param {any} options @param {string[] | undefined} environment @param {Record<string, number>} limits */
function settingsOf({ env, execArgv, trackUnmanagedFds }, environment, limits) {
  // As in Node, a worker that is given neither keeps this thread's options.
  const hasOwnOptions = execArgv || (env != null && env !== SHARE_ENV);
  const bounded = (/** @type {number} */ size) => Math.min(Math.ceil(size), 2 ** 32);
  const heapMb = limits.maxOldGenerationSizeMb;
  return {
    execArgv: execArgv ? execArgv.map(String) : undefined,
    optionVariables: hasOwnOptions ? (environment ?? environmentOf(null)) : undefined,
    keepsDescriptors: !(trackUnmanagedFds ?? true),
    heapLimitMb: heapMb === Infinity ? 0 : bounded(heapMb),
    stackSizeKb: bounded(limits.stackSizeMb * 1024),
  };
}

/** @param {string} problem */
function invalidOptions(problem) {
  const source = problem.includes('NODE_OPTIONS') ? 'NODE_OPTIONS env variable' : 'execArgv flags';
  const message = `Initiated Worker with invalid ${source}: ${problem}`;
  return codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', message);
}

/** @param {unknown} target @param {any} options */
function startOf(target, options) {
  const { argv = [], execArgv, name = 'WorkerThread' } = options;
  if (execArgv) validateArray(execArgv, 'options.execArgv');
  validateArray(argv, 'options.argv');
  validateString(name, 'options.name');
  return {
    ...programOf(target, options.eval),
    argv: argv.map(String),
    threadName: name.trim(),
    hasStdin: Boolean(options.stdin),
  };
}

module.exports = { environmentOf, invalidOptions, resourceLimitsOf, settingsOf, startOf };
