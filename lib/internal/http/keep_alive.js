'use strict';

const { kLink } = require('internal/net/link');
const { originalMethods } = require('internal/net/socket');
const { MAX_DELAY, clearTimeout, setUnrefTimeout } = require('internal/timers');

const { now } = binding('tasks');
const { setTimeout: plainSetTimeout } = originalMethods;

/**
 * Times out a socket that waits for its next request. It acts as `socket.setTimeout` would, but a
 * busy connection only notes the time: its one timer, when due, sees whether to wait some more.
 */
class KeepAlive {
  /** 0 while a request is being served. */
  #limitMs = 0;
  #activeAtMs = 0;
  #dueAtMs = 0;
  /** @type {unknown} */
  #timer = null;
  #socket;

  /** @param {any} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {number} limitMs */
  start(limitMs) {
    const socket = this.#socket;
    if (typeof socket.setTimeout !== 'function') return;
    this.#limitMs = limitMs;
    if (!this.#ownsTimeout() || !(limitMs <= MAX_DELAY)) return void socket.setTimeout(limitMs);
    socket.timeout = limitMs;
    this.#activeAtMs = now();
    if (this.#timer === null || this.#dueAtMs > this.#activeAtMs + limitMs) this.#arm(limitMs);
  }

  noteActivity() {
    if (this.#limitMs !== 0) this.#activeAtMs = now();
  }

  /** A request has come. @param {number} timeoutMs the socket's time-out from now on */
  stop(timeoutMs) {
    if (this.#limitMs === 0) return;
    this.#limitMs = 0;
    if (timeoutMs === 0 && this.#ownsTimeout()) this.#socket.timeout = 0;
    else this.#socket.setTimeout(timeoutMs);
  }

  close() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  /** Not if the socket has a timer of its own, or someone watches it being set. */
  #ownsTimeout() {
    const socket = this.#socket;
    return socket.setTimeout === plainSetTimeout && socket[kLink].idleTimer === null;
  }

  /** @param {number} delayMs */
  #arm(delayMs) {
    clearTimeout(this.#timer);
    this.#dueAtMs = now() + delayMs;
    this.#timer = setUnrefTimeout(() => this.#check(), delayMs);
  }

  #check() {
    const socket = this.#socket;
    this.#timer = null;
    if (this.#limitMs === 0 || socket.timeout !== this.#limitMs) return;
    if (socket.destroyed || !this.#ownsTimeout()) return;
    const leftMs = this.#activeAtMs + this.#limitMs - now();
    if (leftMs >= 1) this.#arm(leftMs);
    else socket.emit('timeout');
  }
}

module.exports = { KeepAlive };
