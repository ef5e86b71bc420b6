'use strict';
// A worker, as its parent sees it.

const EventEmitter = require('events');
const { requireBuiltin } = require('internal/builtins');
const { codedError, defineMissing } = require('internal/errors');
const { Handle, Use } = require('internal/handle');
const delivery = require('internal/messaging/delivery');
const { portOver } = require('internal/messaging/port');
const hooks = require('internal/record/hooks');
const { Control, deliverOne } = require('internal/worker/control');
const { environmentData } = require('internal/worker/identity');
const {
  environmentOf,
  invalidOptions,
  resourceLimitsOf,
  settingsOf,
  startOf,
} = require('internal/worker/options');
const { WorkerOutput } = require('internal/worker/output');

const native = binding('worker');

/** @param {string} why */
const initFailed = (why) =>
  codedError(Error, 'ERR_WORKER_INIT_FAILED', `Worker initialization failure: ${why}`);

const outOfMemory = () =>
  codedError(
    Error,
    'ERR_WORKER_OUT_OF_MEMORY',
    'Worker terminated due to reaching memory limit: JS heap out of memory',
  );

/** @param {Control} control */
const openStdin = (control) =>
  new (requireBuiltin('stream').Writable)({
    /** @param {Uint8Array} chunk @param {string} _ @param {() => void} done */
    write(chunk, _, done) {
      control.send(['input', new Uint8Array(chunk)]);
      done();
    },
    /** @param {() => void} done */
    final(done) {
      control.send(['input', null]);
      done();
    },
  });

class Worker extends EventEmitter {
  #thread = new Handle();
  /** Those of the control channel and of the port. @type {Endpoint[]} */
  #endpoints;
  #port;
  #threadId;
  #threadName;
  #resourceLimits;
  #stdin;
  #outputs;
  #hasExited = false;
  #isOnline = false;
  #isTerminated = false;

  /** @param {unknown} target @param {any} [options] */
  constructor(target, options = {}) {
    super();
    const start = startOf(target, options);
    const environment = environmentOf(options.env);
    this.#resourceLimits = resourceLimitsOf(options.resourceLimits);
    const settings = {
      ...settingsOf(options, environment, this.#resourceLimits),
      file: start.file,
    };
    this.#threadId = native.nextThreadId();
    this.#threadName = start.threadName;
    this.#outputs = [new WorkerOutput(1, !options.stdout), new WorkerOutput(2, !options.stderr)];

    const [ownControl, farControl] = delivery.openPair();
    const [ownEnd, farEnd] = delivery.openPair();
    this.#endpoints = [ownControl, ownEnd];
    this.#port = portOver(ownEnd);
    const control = this.#listenTo(ownControl);
    try {
      const parentPort = portOver(farEnd);
      const isOnMain = !binding('startup').isWorker;
      const identity = {
        threadId: this.#threadId,
        topThreadId: isOnMain ? this.#threadId : require('internal/worker/identity').topThreadId,
        parentPort,
        workerData: options.workerData,
        environmentData,
        resourceLimits: this.#resourceLimits,
      };
      control.send(['start', start, identity], [parentPort, ...(options.transferList ?? [])]);
      // The addresses of postMessageToThread.
      binding('port').setAddress(farControl.box, this.#threadId);
      if (isOnMain) binding('port').setAddress(ownControl.box, -this.#threadId);
      const box = native.start(this, farControl.box, environment, this.#onExit, settings);
      if (typeof box === 'string') throw invalidOptions(box);
      if (typeof box === 'number') throw initFailed(require('util').getSystemErrorName(box));
      this.#thread.box = box;
      this.#thread.describe(Use.WORKER, start.file, this.#threadId);
      for (const { box: port } of this.#endpoints) {
        binding('handle').describe(port, Use.PORT_TO_WORKER, start.file, this.#threadId);
      }
    } catch (error) {
      for (const endpoint of [ownControl, farControl, ownEnd, farEnd]) delivery.close(endpoint);
      throw error;
    }
    this.#stdin = start.hasStdin ? openStdin(control) : null;
    this.#forwardMessages();
    const process = require('process');
    process.nextTick(() => process.emit('worker', this));
    hooks.channels?.get('worker_threads')?.publish({ worker: this });
  }

  /** @param {Endpoint} endpoint @returns {Control} */
  #listenTo(endpoint) {
    return new Control(endpoint, {
      online: () => {
        this.#isOnline = true;
        this.emit('online');
      },
      threadMessage: (port) => require('internal/worker/thread_messages').serve(port),
      output: (fd, chunk) => this.#outputs[fd - 1].write(chunk),
      error: (thrown) => this.emit('error', require('internal/worker/thrown').unpackThrown(thrown)),
    });
  }

  /** Messages wait in the port until someone listens. */
  #forwardMessages() {
    const forward = (/** @type {unknown} */ value) => void this.emit('message', value);
    this.#port.on('messageerror', (error) => void this.emit('messageerror', error));
    this.on('newListener', (/** @type {unknown} */ type) => {
      if (type === 'message') this.#port.on('message', forward);
    });
    this.on('removeListener', (/** @type {unknown} */ type) => {
      if (type === 'message' && this.listenerCount(type) === 0) this.#port.off('message', forward);
    });
  }

  /** @param {number} status @param {string} problem @param {boolean} hasReachedHeapLimit */
  #onExit(status, problem, hasReachedHeapLimit) {
    try {
      for (const endpoint of this.#endpoints.toReversed()) while (deliverOne(endpoint));
      if (problem !== '') this.emit('error', initFailed(problem));
      if (hasReachedHeapLimit) this.emit('error', outOfMemory());
    } finally {
      this.#hasExited = true;
      this.#endpoints.forEach(delivery.close);
      for (const output of this.#outputs) output.end();
      this.emit('exit', this.#isTerminated && !this.#isOnline ? 0 : status);
    }
  }

  /** @param {[unknown, unknown?]} args */
  postMessage(...args) {
    if (!this.#hasExited) this.#port.postMessage(...args);
  }

  /** @returns {Promise<number | undefined>} */
  terminate() {
    if (this.#hasExited) return Promise.resolve(undefined);
    this.#isTerminated = true;
    this.ref();
    native.stop(this.#thread.box);
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose]() {
    await this.terminate();
  }

  ref() {
    this.#thread.ref();
    this.#port.ref();
  }

  unref() {
    this.#thread.unref();
    this.#port.unref();
  }

  get threadId() {
    return this.#hasExited ? -1 : this.#threadId;
  }

  get threadName() {
    return this.#hasExited ? null : this.#threadName;
  }

  get stdin() {
    return this.#stdin;
  }

  get stdout() {
    return this.#outputs[0].stream;
  }

  get stderr() {
    return this.#outputs[1].stream;
  }

  get resourceLimits() {
    return this.#hasExited ? {} : { ...this.#resourceLimits };
  }
}

defineMissing(Worker.prototype, 'Worker', [
  'startHeapProfile',
  'getHeapSnapshot',
  'getHeapStatistics',
  'cpuUsage',
  'startCpuProfile',
]);

module.exports = { Worker };
