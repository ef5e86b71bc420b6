'use strict';
// Sockets to name servers. A question has one to itself, which tools can name by its host, until so
// many are open that descriptors could run out.

const { Handle } = require('internal/handle');

const native = binding('resolver');

/** By c-ares' status. */
const CODES = `OK ENODATA EFORMERR ESERVFAIL ENOTFOUND ENOTIMP EREFUSED EBADQUERY EBADNAME
  EBADFAMILY EBADRESP ECONNREFUSED ETIMEOUT EOF EFILE ENOMEM EDESTRUCTION EBADSTR`.split(/\s+/);
const SOCKETS_BEFORE_SHARING = 16;
/** c-ares keeps a question that is never answered, and its 16-bit id, until the socket closes. */
const MAX_QUESTIONS = 4096;

/** @typedef {(code: string, isCut?: boolean, answers?: DnsAnswer[]) => void} OnReply */
/** @typedef {[server: string, isByTcp: boolean, localAddress: string | undefined]} Route */

/** For each route. @type {Map<string, Exchange>} */
const newest = new Map();
let openCount = 0;

class Exchange extends Handle {
  /** By their questions' numbers. @type {Map<number, OnReply>} */
  listeners = new Map();
  questionCount = 0;

  /** @param {string} key of its route */
  constructor(key) {
    super();
    this.key = key;
  }

  /** @param {number} status @param {number} number @param {boolean} isCut @param {DnsAnswer[]} [answers] */
  onReply(status, number, isCut, answers) {
    const code = CODES[status] ?? 'EBADRESP';
    if (code === 'ECONNREFUSED') return this.refuseAll();
    const listener = this.listeners.get(number);
    this.forget(number);
    listener?.(code, isCut, answers);
  }

  /** The kernel tells of a refusal once, and not whose it is. */
  refuseAll() {
    const refused = [...this.listeners];
    for (const [number] of refused) this.forget(number);
    for (const [, listener] of refused) listener('ECONNREFUSED');
  }

  /** @param {number} number */
  forget(number) {
    if (!this.listeners.delete(number) || this.listeners.size > 0) return;
    if (newest.get(this.key) === this) newest.delete(this.key);
    openCount--;
    this.close();
  }
}

/**
 * @param {string} name @param {number} type @param {Route} route @param {OnReply} onReply
 * @returns {string | (() => void)} why it was not sent, or else what stops listening
 */
function ask(name, type, route, onReply) {
  const key = route.join();
  const last = openCount >= SOCKETS_BEFORE_SHARING ? newest.get(key) : undefined;
  const exchange = last && last.questionCount < MAX_QUESTIONS ? last : new Exchange(key);
  const number = exchange.questionCount++;
  if (exchange === last) {
    const code = CODES[native.askMore(exchange.box, name, type, number)] ?? 'EBADQUERY';
    if (code === 'ECONNREFUSED') exchange.refuseAll();
    if (code !== 'OK') return code;
  } else {
    const box = native.ask(exchange, name, type, number, ...route);
    if (typeof box === 'number') return CODES[box] ?? 'EBADQUERY';
    exchange.box = box;
    newest.set(key, exchange);
    openCount++;
  }
  exchange.listeners.set(number, onReply);
  return () => exchange.forget(number);
}

module.exports = { ask };
