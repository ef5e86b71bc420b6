'use strict';
// A worker, from the inside: its start, and what it has in place of the process's own facilities.

const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');
const { Control, deliverOne } = require('internal/worker/control');
const identity = require('internal/worker/identity');
require('internal/worker/atomics');

/** @typedef {ReturnType<typeof import('internal/worker/options').startOf> & { bell?: Int32Array }} Start */

const MAIN_THREAD_ONLY = [
  'abort',
  'chdir',
  'setuid',
  'seteuid',
  'setgid',
  'setegid',
  'setgroups',
  'initgroups',
];

const MAIN_THREAD_HOOKS = [
  '_debugProcess',
  '_debugEnd',
  '_startProfilerIdleNotifier',
  '_stopProfilerIdleNotifier',
];

/** @type {Start} */
let start;
/** @type {any} */
let stdin;
/** On the hooks' thread. @type {AnyFunction | undefined} */
let answerCall;

const endpoint = binding('worker').openControl();
const control = new Control(endpoint, {
  start(given, whoAmI) {
    start = given;
    Object.assign(identity, whoAmI, { threadName: start.threadName });
  },
  call: (...call) => answerCall?.(...call),
  threadMessage: (port) => require('internal/worker/thread_messages').serve(port),
  input(chunk) {
    control.setReferenced(false);
    getStdin().push(chunk);
  },
});

/** It keeps the worker alive only while it waits for input. */
function getStdin() {
  if (stdin !== undefined) return stdin;
  const read = () => (start.hasStdin ? control.setReferenced(true) : stdin.push(null));
  return (stdin = new (requireBuiltin('stream').Readable)({ read }));
}

/** @param {number} fd @param {any} data @returns {Status} */
function sendOutput(fd, data) {
  // A copy, or the whole of a Buffer's pool would travel.
  control.send(['output', fd, typeof data === 'string' ? data : new Uint8Array(data)]);
  return 0;
}

/** @param {string} what */
const unsupported = (what) =>
  require('internal/errors').codedError(
    TypeError,
    'ERR_WORKER_UNSUPPORTED_OPERATION',
    `${what} is not supported in workers`,
  );

/** @param {any} process */
function adaptProcess(process) {
  const hasChannel = Boolean(process.env.NODE_CHANNEL_FD);
  for (const name of hasChannel ? ['channel', 'connected'] : []) {
    const get = () => {
      throw unsupported(`process.${name}`);
    };
    Object.defineProperty(process, name, { get, enumerable: false, configurable: true });
  }
  for (const name of [...MAIN_THREAD_ONLY, ...(hasChannel ? ['send', 'disconnect'] : [])]) {
    const refuse = () => {
      throw unsupported(`process.${name}()`);
    };
    process[name] = Object.assign(refuse, { disabled: true });
  }
  for (const name of MAIN_THREAD_HOOKS) delete process[name];
  process.umask = (/** @type {unknown} */ mask) => {
    if (mask !== undefined) throw unsupported('Setting process.umask()');
    return binding('process').umask();
  };
  // The main thread may change it at any time, so it is never remembered.
  process.cwd = () => {
    const path = binding('process').cwd();
    if (typeof path === 'string') return path;
    throw require('internal/system_errors').fileError(path, 'uv_cwd');
  };
  const program = identity.isInternalThread ? [] : [start.file ?? '[worker eval]'];
  process.argv = [process.execPath, ...program, ...start.argv];
  defineLazy(process, 'stdin', getStdin);
}

function run() {
  control.send(['online']);
  if (start.bell !== undefined)
    answerCall = require('internal/loader_hooks/inside').serve(control, start.bell);
  else if (start.file !== undefined)
    require('internal/modules/commonjs').Module.runMain(start.file);
  else if (start.url !== undefined) require('internal/esm/loader').preload([start.url], () => {});
  else require('internal/modules/evaluate').runCode(`${start.code}`, '[worker eval]');
}

function setUp() {
  deliverOne(endpoint);
  Object.assign(binding('startup').flags, { eval: undefined, print: undefined });
  // These are what start the hooks' thread.
  if (identity.isInternalThread)
    Object.assign(binding('startup').flags, {
      import: undefined,
      'experimental-loader': undefined,
      loader: undefined,
    });
  // The console and process.stdout both end in these two.
  Object.assign(binding('stdio'), {
    write: sendOutput,
    writeLine: (/** @type {number} */ fd, /** @type {string} */ line) =>
      sendOutput(fd, `${line}\n`),
  });
  adaptProcess(require('process'));
}

/** @param {unknown} error */
function reportFatalError(error) {
  control.send(['error', require('internal/worker/thrown').packThrown(error)]);
}

module.exports = { reportFatalError, run, setUp };
