'use strict';
// ChildProcess and spawn.

const { requireBuiltin } = require('internal/builtins');
const { abortedBy } = require('internal/errors');
const { Handle, Use } = require('internal/handle');
const hooks = require('internal/record/hooks');
const { signalName, toSignalNumber } = require('internal/signal_numbers');
const { errnoError, errorName } = require('internal/system_errors');
const { nextTick } = require('internal/ticks');
const { clearTimeout, setTimeout } = require('internal/timers');
const validate = require('internal/validate');
const { readStdio } = require('internal/child_process/stdio');
const {
  readLimits,
  readSpawnArguments,
  spawnError,
  toCommand,
} = require('internal/child_process/options');

/** @type {any} */
const EventEmitter = require('events');
const native = binding('child');

/** @typedef {Record<string, any>} Options */

const OUT_OF_DESCRIPTORS = ['EMFILE', 'ENFILE'];
/** These come as an 'error' event. Any other failure to start is thrown. */
const REPORTED_LATER = ['EACCES', 'EAGAIN', 'ENOENT', ...OUT_OF_DESCRIPTORS];

/** Streams that another child now reads from, so this process must not. */
const handedOver = new WeakSet();

class ChildHandle extends Handle {
  /** @type {number[]} */
  pipes = [];

  /** @param {ChildOwner['onExit']} onExit */
  constructor(onExit) {
    super();
    this.onExit = onExit;
  }
}

/** @param {{ spawnfile: string, pid?: number }} child @param {number} fd
 * @param {number} use @param {number} [index] in its stdio */
function openPipe(child, fd, use, index) {
  const { StreamHandle, StreamKind } = require('internal/stream_handle');
  const handle = new StreamHandle(StreamKind.PIPE);
  const status = handle.open(fd);
  handle.describe(use, child.spawnfile, child.pid, index);
  if (status === 0) return handle;
  handle.close();
  throw errnoError(status, 'open');
}

/** 'close' follows the exit and the end of every pipe from the child. @param {any} child */
function countClose(child) {
  if (++child._closesGot === child._closesNeeded) {
    child.emit('close', child.exitCode, child.signalCode);
  }
}

/** Output that nobody reads would keep 'close' from ever coming. @param {any} child */
function drainOutput(child) {
  for (const stream of child.stdio ?? []) {
    if (stream?.readable && !handedOver.has(stream)) stream.resume();
  }
}

/** @param {any} child @param {number} status @param {number} signal @param {Error} [error] */
function finish(child, status, signal, error) {
  if (signal) child.signalCode = signalName(signal);
  else child.exitCode = status;
  child.stdin?.destroy();
  child._handle.close();
  child._handle = null;
  if (error) child.emit('error', error);
  else child.emit('exit', child.exitCode, child.signalCode);
  nextTick(drainOutput, child);
  countClose(child);
}

/** @param {any} stream an entry of `stdio` */
function handOver(stream) {
  // The standard streams, which have an `fd`, stay shared.
  if (!stream?._handle?.box || !stream._readableState || stream.fd >= 0) return;
  handedOver.add(stream);
  stream.pause();
  stream._handle.readStop();
  // This makes the stream ask its handle again if it is resumed.
  stream._readableState.reading = false;
}

/** @param {any} child @param {number} fd @param {number} index */
function openStream(child, fd, index) {
  const { Socket } = requireBuiltin('net');
  const use = Math.min(index, Use.CHILD_STDIO);
  const stream = new Socket({ handle: openPipe(child, fd, use, index), readable: index > 0 });
  if (index > 0) {
    child._closesNeeded++;
    stream.on('close', () => countClose(child));
  }
  return stream;
}

/** @param {any} child @param {number} fd @param {string} serialization */
function openChannel(child, fd, serialization) {
  const { attachChannel } = require('internal/child_process/channel');
  child._closesNeeded++;
  require('internal/record/hooks').tracer?.channels?.opened(child);
  attachChannel(child, openPipe(child, fd, Use.CHILD_IPC), serialization, () => countClose(child));
}

/** @param {Options} options @param {number} ipcFd @param {string} serialization @returns {Options} */
function withChannelVariables(options, ipcFd, serialization) {
  if (options.envPairs !== undefined) validate.validateArray(options.envPairs, 'options.envPairs');
  const envPairs = [
    ...(options.envPairs ?? []).filter(
      (/** @type {string} */ pair) => !/^NODE_CHANNEL_/.test(pair),
    ),
    `NODE_CHANNEL_FD=${ipcFd}`,
    `NODE_CHANNEL_SERIALIZATION_MODE=${serialization}`,
  ];
  return { ...options, envPairs };
}

/** @param {ChildProcess} child @param {number} result a process id, or an errno */
function publishOutcome(child, result) {
  if (result > 0)
    hooks.channels?.get('tracing:child_process.spawn:end')?.publish({ process: child });
  else
    hooks.channels
      ?.get('tracing:child_process.spawn:error')
      ?.publish({ process: child, error: errnoError(result, 'spawn') });
}

class ChildProcess extends EventEmitter {
  _closesNeeded = 1;
  _closesGot = 0;
  connected = false;
  /** @type {string | null} */
  signalCode = null;
  /** @type {number | null} */
  exitCode = null;
  killed = false;
  /** @type {string | null} */
  spawnfile = null;
  /** @type {ChildHandle | null} */
  _handle = new ChildHandle((status, signal) => {
    finish(this, status, signal, status < 0 ? errnoError(status, 'waitpid') : undefined);
  });

  constructor() {
    super();
    hooks.channels?.get('child_process')?.publish({ process: this });
  }

  /** @param {Options} options as readSpawnArguments returns them */
  spawn(options) {
    validate.validateObject(options, 'options');
    const { entries, fds, ipcFd } = readStdio(options.stdio, false);
    const modes = [undefined, 'json', 'advanced'];
    validate.validateOneOf(options.serialization, 'options.serialization', modes);
    const { serialization = 'json' } = options;
    if (ipcFd >= 0) options = withChannelVariables(options, ipcFd, serialization);
    validate.validateString(options.file, 'options.file');
    if (options.args !== undefined) validate.validateArray(options.args, 'options.args');
    this.spawnfile = options.file;
    this.spawnargs = options.args ?? [];

    const handle = /** @type {ChildHandle} */ (this._handle);
    hooks.channels?.get('tracing:child_process.spawn:start')?.publish({ process: this, options });
    const result = native.spawn(handle, toCommand(options, fds));
    publishOutcome(this, result);
    const failure = result < 0 ? errorName(result) : '';
    if (result > 0) nextTick(() => this.emit('spawn'));
    else if (REPORTED_LATER.includes(failure)) {
      nextTick(finish, this, result, 0, spawnError(result, 'spawn', options));
    }
    const isThrown = result < 0 && !REPORTED_LATER.includes(failure);
    if (isThrown || OUT_OF_DESCRIPTORS.includes(failure)) {
      for (const fd of handle.pipes) if (fd >= 0) require('fs').closeSync(fd);
      if (isThrown) throw errnoError(result, 'spawn');
      return result;
    }

    this.pid = result > 0 ? result : undefined;
    entries.forEach(handOver);
    const stdio = handle.pipes.map((fd, i) =>
      fd < 0 || i === ipcFd ? null : openStream(this, fd, i),
    );
    Object.assign(this, { stdin: stdio[0], stdout: stdio[1], stderr: stdio[2], stdio });
    hooks.doctor?.noteChild(this);
    if (ipcFd >= 0) openChannel(this, handle.pipes[ipcFd], serialization);
    return Math.min(result, 0);
  }

  /** @param {unknown} [signal] */
  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : toSignalNumber(signal);
    if (!this._handle) return false;
    const status = native.kill(this._handle.box, number);
    if (status === 0) this.killed = true;
    else if (errorName(status) !== 'ESRCH') this.emit('error', errnoError(status, 'kill'));
    return status === 0;
  }

  ref() {
    this._handle?.ref();
  }

  unref() {
    this._handle?.unref();
  }

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  }
}

/** @param {ChildProcess} child @param {any} signal @param {number} killSignal */
function killOnAbort(child, signal, killSignal) {
  const abort = () => {
    if (child.kill(killSignal)) child.emit('error', abortedBy(signal));
  };
  if (signal.aborted) return nextTick(abort);
  const listener = EventEmitter.addAbortListener(signal, abort);
  child.once(child.pid ? 'exit' : 'close', listener[Symbol.dispose]);
}

/** @param {unknown} file @param {unknown} [args] @param {unknown} [options] */
function spawn(file, args, options) {
  const given = readSpawnArguments(file, args, options);
  const { timeout, killSignal } = readLimits({ ...given, maxBuffer: undefined });
  validate.validateAbortSignal(given.signal, 'options.signal');
  const child = new ChildProcess();
  child.spawn(given);
  if (timeout > 0 && child.pid) {
    const timer = setTimeout(() => child.kill(killSignal), timeout);
    child.once('exit', () => clearTimeout(timer));
  }
  if (given.signal) killOnAbort(child, given.signal, killSignal);
  return child;
}

module.exports = { ChildProcess, spawn };
