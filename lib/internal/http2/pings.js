'use strict';

const { AsyncResource } = require('internal/context/async_resource');
const { http2Error } = require('internal/http2/errors');
const { limitOf } = require('internal/http2/limits');
const { setImmediate } = require('internal/immediates');

const { nowMs } = binding('clock');

/** Something sent that the peer is to acknowledge. */
class Awaited extends AsyncResource {
  #sentAtMs = nowMs();
  #callback;

  /** @param {string} type @param {AnyFunction | undefined} callback */
  constructor(type, callback) {
    super(type, { requireManualDestroy: true });
    this.#callback = callback;
  }

  get elapsedMs() {
    return nowMs() - this.#sentAtMs;
  }

  /** @param {unknown[]} args */
  settle(...args) {
    if (this.#callback) this.runInAsyncScope(this.#callback, undefined, ...args);
    this.emitDestroy();
  }
}

/** A session's pings that have had no answer. */
class Pings {
  /** @type {Awaited[]} */
  #waiting = [];
  #limit;

  /** @param {unknown} limit */
  constructor(limit) {
    this.#limit = limitOf(limit, 10);
  }

  /** @param {AnyFunction} callback @returns {boolean} whether it may be sent */
  add(callback) {
    const ping = new Awaited('HTTP2PING', callback);
    const hasRoom = this.#waiting.length < this.#limit;
    if (hasRoom) this.#waiting.push(ping);
    else ping.settle(http2Error('PING_CANCEL'));
    return hasRoom;
  }

  /** @param {Uint8Array} payload @returns {number | undefined} how long it took, if one was sent */
  answer(payload) {
    const ping = this.#waiting.shift();
    const durationMs = ping?.elapsedMs;
    ping?.settle(null, durationMs, payload);
    return durationMs;
  }

  cancelAll() {
    for (const ping of this.#waiting.splice(0)) {
      setImmediate(() => ping.settle(http2Error('PING_CANCEL')));
    }
  }
}

module.exports = { Awaited, Pings };
