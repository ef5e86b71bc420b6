'use strict';
// One question, put to each server in turn until one answers. The waits are the loop's own timers,
// so they follow the virtual clock.

const { currentContext, runInContext } = require('internal/context/current');
const { ask } = require('internal/dns/exchange');
const { setImmediate } = require('internal/immediates');
const { clearTimeout, setTimeout } = require('internal/timers');

/**
 * @typedef {object} Channel
 * @property {Set<Query>} pending
 * @property {number} timeout of each try in the first round; it doubles with each further one
 * @property {number} maxTimeout
 * @property {number} tries how many rounds of all the servers
 * @property {{ 4?: string, 6?: string }} local the addresses to send from
 * @property {NameServer[]} servers
 */

class Query {
  #channel;
  #question;
  #done;
  #context = currentContext();
  /** Earlier tries stay open, as a late answer is as good as any. @type {(() => void)[]} */
  #closers = [];
  #tryCount = 0;
  #isByTcp = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Channel} channel @param {string} name @param {number} type
   * @param {(code: string | undefined, answers: DnsAnswer[]) => void} done
   */
  constructor(channel, name, type, done) {
    this.#channel = channel;
    this.#question = /** @type {const} */ ([name, type]);
    this.#done = done;
    channel.pending.add(this);
    if (name.includes('\0')) this.#end('EBADNAME');
    else this.#tryNext('ENOSERVER');
  }

  cancel() {
    runInContext(this.#context, () => this.#end('ECANCELLED'), undefined, []);
  }

  /** @param {string} failure why the last try failed @returns {void} */
  #tryNext(failure) {
    const { servers, tries, timeout, maxTimeout, local } = this.#channel;
    if (this.#tryCount >= tries * servers.length) return this.#end(failure);
    const round = Math.floor(this.#tryCount / servers.length);
    const { host, port } = servers[this.#tryCount++ % servers.length];
    const [number, isByTcp, isV6] = [this.#tryCount - 1, this.#isByTcp, host.includes(':')];
    /** @type {import('internal/dns/exchange').OnReply} */
    const onReply = (code, isCut, answers) => {
      if (!this.#channel.pending.has(this)) return;
      if (isCut && !isByTcp) this.#askByTcp(number);
      else if (code !== 'ECONNREFUSED') this.#end(code === 'OK' ? undefined : code, answers);
      else if (sent === this.#closers.at(-1)) this.#tryNext(code);
    };
    const server = isV6 ? `[${host}]:${port}` : `${host}:${port}`;
    const sent = ask(...this.#question, [server, isByTcp, local[isV6 ? 6 : 4]], (...reply) =>
      runInContext(this.#context, onReply, undefined, reply),
    );
    if (sent === 'ECONNREFUSED') return this.#waitFor(0, sent);
    if (typeof sent === 'string') return this.#end(sent);
    this.#closers.push(sent);
    this.#waitFor(Math.min(timeout * 2 ** round, maxTimeout), 'ETIMEOUT');
  }

  /** @param {number} delay @param {string} failure */
  #waitFor(delay, failure) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#tryNext(failure), delay);
  }

  /** The answer did not fit a datagram. @param {number} number of the try to make again */
  #askByTcp(number) {
    if (this.#isByTcp) return;
    this.#isByTcp = true;
    this.#tryCount = number;
    this.#tryNext('EBADRESP');
  }

  /** As in Node, the callback is an immediate. @param {string} [code] @param {DnsAnswer[]} [answers] */
  #end(code, answers = []) {
    clearTimeout(this.#timer);
    for (const close of this.#closers) close();
    this.#channel.pending.delete(this);
    setImmediate(this.#done, code, answers);
  }
}

module.exports = { Query };
