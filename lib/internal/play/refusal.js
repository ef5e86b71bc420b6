'use strict';
// Why the playground's server turns a request down. viewer/play/protocol.ts has the exchange.

const STATUSES = {
  'bad-request': 400,
  forbidden: 403,
  'not-found': 404,
  'changed-on-disk': 409,
  'too-large': 413,
  busy: 429,
  failed: 500,
};

class Refusal extends Error {
  /** @param {keyof typeof STATUSES} refused @param {string} message */
  constructor(refused, message) {
    super(message);
    this.refused = refused;
    this.status = STATUSES[refused];
  }
}

module.exports = { Refusal };
