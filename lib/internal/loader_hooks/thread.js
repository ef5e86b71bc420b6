'use strict';
// The hooks' thread, as the thread that loads sees it. As in Node, every call blocks until it is
// answered. So no callback's order depends on the thread, and its handles are hidden from the tools.

const { codedError } = require('internal/errors');
const delivery = require('internal/messaging/delivery');
const { Control, deliverOne } = require('internal/worker/control');
const { environmentData } = require('internal/worker/identity');
const { environmentOf, resourceLimitsOf, settingsOf } = require('internal/worker/options');
const { WorkerOutput } = require('internal/worker/output');

const native = binding('worker');

/** @typedef {import('internal/loader_hooks/results').Context} Context */
/** @typedef {import('internal/loader_hooks/results').Step} Step */

/** How long a caller sleeps before it looks for output, and whether the thread still runs. */
const LOOK_AFTER_MS = 20;

/** @param {import('internal/worker/thrown').Thrown} thrown */
const unpackThrown = (thrown) => require('internal/worker/thrown').unpackThrown(thrown);

class HooksThread {
  #bell = new Int32Array(new SharedArrayBuffer(4));
  #endpoint;
  #control;
  #box;
  #lastId = 0;
  /** @type {Map<number, { outcome: string, value: any }>} */
  #replies = new Map();

  constructor() {
    const [own, far] = delivery.openPair(true);
    const outputs = [new WorkerOutput(1, true), new WorkerOutput(2, true)];
    this.#endpoint = own;
    this.#control = new Control(own, {
      online() {},
      output: (fd, chunk) => outputs[fd - 1].write(chunk),
      error: (thrown) => require('internal/lifecycle').reportUncaught(unpackThrown(thrown)),
      reply: (id, outcome, value) => this.#replies.set(id, { outcome, value }),
    });
    // What it prints between calls would come at another step in each run, so that waits.
    if (binding('startup').isWatched) {
      delivery.setStarted(own, false);
      require('process').on('exit', () => this.#deliverAll());
    }

    const resourceLimits = resourceLimitsOf(undefined);
    const identity = { threadId: native.nextThreadId(), environmentData, isInternalThread: true };
    this.#control.send(['start', { argv: [], threadName: '', bell: this.#bell }, identity]);
    const settings = { ...settingsOf({}, undefined, resourceLimits), isHidden: true };
    const box = native.start(this, far.box, environmentOf(null), this.#end, settings);
    if (typeof box === 'string' || typeof box === 'number') {
      const why = typeof box === 'number' ? require('util').getSystemErrorName(box) : box;
      throw codedError(Error, 'ERR_WORKER_INIT_FAILED', `The hooks' thread cannot start: ${why}`);
    }
    this.#box = box;
  }

  #deliverAll() {
    while (deliverOne(this.#endpoint));
  }

  /** Nothing could be imported without the thread, so its end is ours.
   * @param {number} status @param {string} problem @param {boolean} hasReachedHeapLimit */
  #end(status, problem, hasReachedHeapLimit) {
    this.#deliverAll();
    const why = hasReachedHeapLimit ? 'JavaScript heap out of memory' : problem;
    if (why !== '') binding('stdio').writeLine(2, `rondo: the hooks' thread failed: ${why}`);
    require('internal/lifecycle').exit(status);
  }

  /** @param {number} id */
  #waitFor(id) {
    const cell = new Uint8Array(this.#bell.buffer);
    for (;;) {
      const rung = Atomics.load(this.#bell, 0);
      this.#deliverAll();
      const reply = this.#replies.get(id);
      if (reply !== undefined) return reply;
      if (native.reportIfStopped(this.#box))
        throw codedError(Error, 'ERR_WORKER_NOT_RUNNING', "The hooks' thread has ended");
      binding('waiters').wait(cell, rung, LOOK_AFTER_MS);
    }
  }

  /** @param {string} method @param {unknown[]} args @param {object[]} [transfer] */
  call(method, args, transfer) {
    const id = ++this.#lastId;
    this.#control.send(['call', id, method, args], transfer);
    const { outcome, value } = this.#waitFor(id);
    this.#replies.delete(id);
    if (outcome === 'value') return value;
    if (outcome === 'error') throw unpackThrown(value);
    const message = 'Async loader request never settled';
    const details = { method, args };
    throw codedError(Error, 'ERR_ASYNC_LOADER_REQUEST_NEVER_SETTLED', message, { details });
  }

  /** Under a tool, lets the hooks answer each message before the program goes on, so that the
   * answer comes at the same step in every run. */
  keepInStep() {
    if (!binding('startup').isWatched) return;
    delivery.callAfterPosts((endpoint) => {
      if (endpoint !== this.#endpoint) this.call('catchUp', []);
    });
  }

  /** @type {Step} */
  resolve = (specifier, { conditions, importAttributes, parentURL }) =>
    this.call('resolve', [specifier, { conditions, importAttributes, parentURL }]);

  /** @type {Step} */
  load = (url, { format, importAttributes }) =>
    this.call('load', [url, { format, importAttributes }]);
}

module.exports = { HooksThread };
