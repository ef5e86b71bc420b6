'use strict';

const { toIdleDelay } = require('internal/net/idle_delay');
const { clearTimeout, setUnrefTimeout } = require('internal/timers');
const { validateFunction } = require('internal/validate');

/** The 'timeout' of a session or a stream. */
class IdleTimer {
  /** @type {ReturnType<typeof setUnrefTimeout> | null} */
  #timer = null;
  #progress = 0;
  #owner;
  #measure;

  /**
   * @param {import('internal/http2/types').Emitter & { destroyed: boolean, timeout?: number }} owner
   * @param {() => number} measure how far a long write has come, or 0 if there is none
   */
  constructor(owner, measure) {
    this.#owner = owner;
    this.#measure = measure;
  }

  /** @param {number} ms @param {AnyFunction} [callback] */
  set(ms, callback) {
    if (this.#owner.destroyed) return;
    this.#owner.timeout = ms;
    const delay = toIdleDelay(ms, 'msecs');
    if (callback !== undefined) validateFunction(callback, 'callback');
    this.stop();
    if (delay > 0) this.#timer = setUnrefTimeout(() => this.#expire(), delay);
    if (callback) this.#owner[delay > 0 ? 'once' : 'removeListener']('timeout', callback);
  }

  #expire() {
    const before = this.#progress;
    this.#progress = this.#measure();
    if (this.#progress !== 0 && this.#progress !== before) this.refresh();
    else this.#owner.emit('timeout');
  }

  refresh() {
    this.#timer?.refresh();
  }

  stop() {
    if (this.#timer !== null) clearTimeout(this.#timer);
    this.#timer = null;
  }
}

module.exports = { IdleTimer };
