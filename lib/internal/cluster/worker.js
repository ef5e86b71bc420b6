'use strict';
// What a Worker is at both ends. Each end adds its own `disconnect` and `destroy`.

const EventEmitter = require('events');

/**
 * A function, as programs may call it without `new`.
 * @this {any}
 * @param {{ id?: number, state?: string, process?: any }} [options]
 * @returns {any}
 */
function Worker(options) {
  if (!(this instanceof Worker)) return Reflect.construct(Worker, [options]);
  initialize(this, Object(options));
}

/** @param {any} worker @param {{ id?: number, state?: string, process?: any }} options */
function initialize(worker, { id = 0, state, process }) {
  EventEmitter.call(worker);
  worker.exitedAfterDisconnect = undefined;
  worker.state = state || 'none';
  worker.id = id | 0;
  if (!process) return;
  worker.process = process;
  for (const event of ['error', 'message']) {
    process.on(event, (/** @type {unknown[]} */ ...args) => worker.emit(event, ...args));
  }
}

/** @type {ThisType<any> & Record<string, AnyFunction>} */
const methods = {
  kill(signal) {
    this.destroy(signal);
  },
  send(...args) {
    return this.process.send(...args);
  },
  isDead() {
    return this.process.exitCode != null || this.process.signalCode != null;
  },
  isConnected() {
    return this.process.connected;
  },
};

Object.setPrototypeOf(Worker, EventEmitter);
Object.setPrototypeOf(Object.assign(Worker.prototype, methods), EventEmitter.prototype);

module.exports = { Worker: /** @type {any} */ (Worker) };
