'use strict';
// The parser in the form of Node's undocumented HTTPParser, on which request-mocking packages rely.

const { defineMissing, invalidState } = require('internal/errors');
const { METHODS } = require('internal/http/names');
const { Parser, Proceed } = require('internal/http/parser');

/** Its kinds, and the indices under which it looks for callbacks. */
const CONSTANTS = {
  REQUEST: 1,
  RESPONSE: 2,
  kOnMessageBegin: 0,
  kOnHeaders: 1,
  kOnHeadersComplete: 2,
  kOnBody: 3,
  kOnMessageComplete: 4,
  kOnExecute: 5,
  kOnTimeout: 6,
};

/** The bytes come by `execute`, so there is no flow to control. */
const NO_SOCKET = { readable: false, pause() {} };

class Relay extends Parser {
  /** @param {any} owner @param {'request' | 'response'} kind @param {number} [maxHeaderSize] */
  constructor(owner, kind, maxHeaderSize) {
    super(kind, NO_SOCKET, { maxHeaderSize, maxHeadersCount: 0 });
    this.owner = owner;
  }

  createMessage() {
    const message = super.createMessage();
    message.push = (/** @type {Uint8Array | null} */ chunk) => {
      if (chunk !== null) this.owner[CONSTANTS.kOnBody]?.(chunk);
      return true;
    };
    return message;
  }

  onBegin() {
    this.owner[CONSTANTS.kOnMessageBegin]?.();
  }

  /** @param {any} message @param {boolean} keepAlive */
  onIncoming(message, keepAlive) {
    const firstLine = this.forRequests
      ? [METHODS.indexOf(message.method), message.url, undefined, undefined]
      : [undefined, undefined, message.statusCode, message.statusMessage];
    const { httpVersionMajor: major, httpVersionMinor: minor, rawHeaders, upgrade } = message;
    const args = [major, minor, rawHeaders, ...firstLine, upgrade, keepAlive];
    return Number(this.owner[CONSTANTS.kOnHeadersComplete]?.(...args)) || Proceed.NORMALLY;
  }

  onComplete() {
    const { rawTrailers = [], url } = this.incoming ?? {};
    if (rawTrailers.length > 0) this.owner[CONSTANTS.kOnHeaders]?.(rawTrailers, url);
    this.owner[CONSTANTS.kOnMessageComplete]?.();
  }
}

class HTTPParser {
  /** @type {Relay | undefined} */
  #relay;

  /** @param {number} kind @param {object} _resource @param {number} [maxHeaderSize] */
  initialize(kind, _resource, maxHeaderSize) {
    this.#relay?.close();
    this.#relay = new Relay(
      this,
      kind === CONSTANTS.REQUEST ? 'request' : 'response',
      maxHeaderSize,
    );
  }

  /** @param {Uint8Array} bytes */
  execute(bytes) {
    if (this.#relay === undefined) throw invalidState('the parser is not initialized');
    return this.#relay.execute(bytes);
  }

  finish() {
    return this.#relay?.finish();
  }

  close() {
    this.#relay?.close();
  }

  /** As in Node, the parser still works afterwards. The collector frees it. */
  free() {}

  /** It is on no server's list. */
  remove() {}

  /** It never takes over a socket. */
  unconsume() {}
}

Object.assign(HTTPParser, CONSTANTS);
defineMissing(HTTPParser.prototype, 'HTTPParser', [
  'consume',
  'getCurrentBuffer',
  'pause',
  'resume',
]);

module.exports = { HTTPParser };
