'use strict';

const { DOMException } = require('internal/web/dom_exception');
const { defineInterface } = require('internal/web/interface');

/** @param {unknown} value @param {string} name */
function toAmount(value, name) {
  if (value === undefined) return null;
  const amount = Number(value);
  if (!Number.isFinite(amount)) throw new TypeError(`options.${name} must be a finite number`);
  if (amount < 0) throw new RangeError(`options.${name} must not be negative`);
  return amount;
}

class QuotaExceededError extends DOMException {
  #quota;
  #requested;

  /** @param {unknown} message @param {{ quota?: unknown, requested?: unknown } | null} options */
  constructor(message = '', options = null) {
    super(message, 'QuotaExceededError');
    this.#quota = toAmount(options?.quota, 'quota');
    this.#requested = toAmount(options?.requested, 'requested');
    if ((this.#requested ?? Infinity) < (this.#quota ?? 0)) {
      throw new RangeError('options.requested must not be less than options.quota');
    }
  }

  get quota() {
    return this.#quota;
  }

  get requested() {
    return this.#requested;
  }
}

defineInterface(QuotaExceededError);

module.exports = { QuotaExceededError };
