'use strict';
// Nearly every program loads this, so all but the commonest parts are made on first use.

const EventEmitter = require('events');
const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');
const lifecycle = require('internal/lifecycle');
const { installNextTick, realTick } = require('internal/ticks');

const native = binding('process');
const startup = binding('startup');
const { state } = lifecycle;

/** The members that each module exports under their own names. */
const exportedBy = {
  'internal/process/env': ['env', 'loadEnvFile'],
  'internal/process/time': ['hrtime', 'uptime'],
  'internal/process/directory': ['cwd', 'chdir', 'umask'],
  'internal/process/signals': ['kill', '_kill'],
  'internal/process/warning': ['emitWarning'],
  'internal/process/resources': ['getActiveResourcesInfo', 'ref', 'unref'],
  'internal/process/usage': [
    'memoryUsage',
    'availableMemory',
    'constrainedMemory',
    'cpuUsage',
    'threadCpuUsage',
    'resourceUsage',
  ],
  'internal/process/credentials': [
    ...['getuid', 'geteuid', 'getgid', 'getegid', 'getgroups'],
    ...['setuid', 'seteuid', 'setgid', 'setegid', 'setgroups', 'initgroups'],
  ],
  'internal/process/capture': [
    'setUncaughtExceptionCaptureCallback',
    'addUncaughtExceptionCaptureCallback',
    'hasUncaughtExceptionCaptureCallback',
  ],
  'internal/process/diagnosis': ['setSourceMapsEnabled', '_rawDebug', '_preload_modules'],
  'internal/process/finalization': ['finalization'],
  'internal/process/execve': ['execve'],
  'internal/process/report': ['report'],
  'internal/addons': ['dlopen'],
  'internal/process/allowed_flags': ['allowedNodeEnvironmentFlags'],
  'internal/process/old_bindings': ['binding'],
  'internal/process/build': ['release', 'config', 'features', 'getBuiltinModule'],
};

const missing = ['_linkedBinding', '_tickCallback', '_debugProcess'];

const propertyOfFlag = {
  'no-deprecation': 'noDeprecation',
  'throw-deprecation': 'throwDeprecation',
  'trace-deprecation': 'traceDeprecation',
  'no-warnings': 'noProcessWarnings',
  'trace-warnings': 'traceProcessWarnings',
};

/** @param {string} api @returns {never} */
function lacks(api) {
  throw require('internal/errors').notImplemented(api);
}

/** @param {unknown} code @returns {number | undefined} */
function toExitCode(code) {
  if (code == null) return undefined;
  const isNumeric = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
  const number = isNumeric ? Number(code) : /** @type {number} */ (code);
  require('internal/validate').validateInteger(number, 'code');
  return number | 0;
}

function makeArgv() {
  const args = [...startup.args];
  const hasCode = startup.flags.eval !== undefined || typeof startup.flags.print === 'string';
  const hasScript = !hasCode && args.length > 0 && args[0] !== '-';
  if (hasScript) args[0] = require('path').resolve(startDirectory, args[0]);
  return [native.execPath(), ...args];
}

/** @param {'listenIfSignal' | 'stopIfUnheard'} action */
const forSignals = (action) => (/** @type {unknown} */ event) => {
  if (startup.isWorker || typeof event !== 'string' || !event.startsWith('SIG')) return;
  require('internal/process/signals')[action](event);
};

const Process = function process() {};
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);

/** @type {any} */
const process = Reflect.construct(EventEmitter, [], Process);
module.exports = process;

// Read now, as argv is made later and the program may have moved by then.
const startDirectory = String(native.cwd());
let title = startup.argv0;

installNextTick(process, realTick);
Object.assign(process, {
  execArgv: [...startup.execArgv],
  reallyExit: lifecycle.reallyExit,
  // tap wraps it, to give an error to the test that hooks have followed.
  _fatalException: lifecycle.offer,
  abort: native.abort,
  debugPort: 9229,
  domain: null,
  /** @param {unknown} [code] */
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    lifecycle.exit(state.exitCode);
  },
});

const constants = {
  version: `v${native.nodeVersion}`,
  // Loaders name an addon's folder by `modules`, which is that Node's number.
  versions: { node: native.nodeVersion, rondo: native.rondoVersion, modules: '147', napi: '10' },
  arch: native.arch,
  platform: 'linux',
  pid: native.pid,
  argv0: startup.argv0,
};
// It is the version of the library that is there now, so asking opens it. A system may have none.
for (const name of ['openssl', 'sqlite']) {
  defineLazy(constants.versions, name, () => {
    try {
      return name === 'sqlite' ? binding('sqlite').version : binding('openssl').version().join('.');
    } catch {
      return undefined;
    }
  });
}
for (const [name, value] of Object.entries(constants)) {
  Object.defineProperty(process, name, { value, enumerable: true, configurable: true });
}

/** @param {string} name @param {() => unknown} get @param {(value: any) => void} [set] */
function defineAccessor(name, get, set) {
  Object.defineProperty(process, name, { get, set, enumerable: true, configurable: true });
}

Object.defineProperties(process, {
  [Symbol.toStringTag]: { value: 'process', writable: true },
  exitCode: {
    get: () => state.exitCode,
    set(code) {
      state.exitCode = toExitCode(code);
    },
    enumerable: true,
  },
});
defineAccessor('stdin', () => require('internal/process/stdin').stdin);
process.openStdin = () => process.stdin.resume();
defineAccessor('stdout', () => require('internal/process/stdio').stdout);
defineAccessor('stderr', () => require('internal/process/stdio').stderr);
defineAccessor('ppid', native.parentPid);
defineAccessor(
  'sourceMapsEnabled',
  () => require('internal/source/scripts').mapSupport.current.enabled,
);
defineAccessor(
  '_exiting',
  () => state.exiting,
  (exiting) => (state.exiting = exiting),
);
defineAccessor(
  'title',
  () => title,
  (value) => native.setName((title = `${value}`)),
);

defineLazy(process, 'argv', makeArgv);
defineLazy(process, 'execPath', native.execPath);
defineLazy(process, 'mainModule', () => require('internal/modules/commonjs').getMainModule());
for (const [id, names] of Object.entries(exportedBy)) {
  for (const name of names) defineLazy(process, name, () => requireBuiltin(id)[name]);
}
for (const name of missing) process[name] = () => lacks(`process.${name}`);
for (const [flag, name] of Object.entries(propertyOfFlag)) {
  if (startup.flags[flag]) process[name] = true;
}

process.on('newListener', forSignals('listenIfSignal'));
process.on('removeListener', forSignals('stopIfUnheard'));
if (!process.noProcessWarnings && binding('environment').get('NODE_NO_WARNINGS') !== '1') {
  process.on('warning', (/** @type {unknown} */ warning) =>
    require('internal/process/warning').printWarning(warning),
  );
}
