'use strict';

const { Buffer } = require('buffer');
const constants = require('internal/http2/constants');
const { http2Error } = require('internal/http2/errors');
const { copyHeaders, sensitiveHeaders, toHeaderList } = require('internal/http2/headers');
const { StreamLink, bytesOf } = require('internal/http2/stream_link');
const { setImmediate } = require('internal/immediates');
const { nextTick } = require('internal/ticks');
const { validateFunction, validateInteger, validateObject } = require('internal/validate');

/** @import { SessionLink } from 'internal/http2/session_link' */
/** @import { Headers } from 'internal/http2/headers' */
/** @import { Done } from 'internal/stream/types' */
/** @typedef {{ chunk: Uint8Array | string, encoding: string }} Write */

const native = binding('http2');
/** @type {import('internal/http2/types').DuplexClass} */
const Duplex = Reflect.get(require('stream'), 'Duplex');
const { NGHTTP2_NO_ERROR } = constants;

/** A stream's StreamLink, or a session's SessionLink. */
const kLink = Symbol('kLink');

/**
 * Checks headers, and gives each as C takes it: its name, its value and whether it is sensitive.
 * @param {SessionLink} session
 * @param {Headers | unknown[]} headers
 * @param {'request' | 'response' | 'trailers'} kind
 */
function toFields(session, headers, kind) {
  const isStrict = session.options.strictSingleValueFields !== false;
  const { list, sensitive } = toHeaderList(headers, kind, isStrict);
  /** @type {Http2Fields} */
  const fields = [];
  for (let i = 0; i < list.length; i += 2) {
    fields.push(list[i], list[i + 1], sensitive.includes(list[i]));
  }
  return fields;
}

/** A copy of an optional argument. @param {object | undefined} given @param {string} name @returns {Record<string, any>} */
function copyOptions(given, name = 'options') {
  if (given !== undefined) validateObject(given, name);
  return { ...given };
}

/** @param {Headers | undefined} given */
function copyHeaderObject(given) {
  if (given !== undefined) validateObject(given, 'headers');
  return copyHeaders(given);
}

/** A longer copy, in which repeated names keep their order. @param {unknown[]} raw @param {Headers} added */
function extendRawHeaders(raw, added) {
  const sensitive = /** @type {Headers} */ (raw)[sensitiveHeaders];
  return Object.assign(raw.concat(...Object.entries(added)), { [sensitiveHeaders]: sensitive });
}

let hasWarnedOfPriority = false;

function warnOfPriority() {
  if (hasWarnedOfPriority) return;
  hasWarnedOfPriority = true;
  const message = 'Priority signaling has been deprecated as of RFC 9113.';
  require('process').emitWarning(message, 'DeprecationWarning', 'DEP0194');
}

class Http2Stream extends Duplex {
  /** @param {SessionLink} session @param {object} [options] those of a Duplex */
  constructor(session, options) {
    super({
      ...options,
      signal: undefined,
      allowHalfOpen: true,
      decodeStrings: false,
      autoDestroy: false,
    });
    this[kLink] = new StreamLink(this, session);
    // Writes wait for an id.
    this.cork();
    // Nothing is read ahead, so it shows whether the program wants the body.
    this._readableState.readingMore = true;
  }

  /** @param {number} depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return this;
    const { id = '<pending>', closed, destroyed, state } = this;
    const states = { readableState: this._readableState, writableState: this._writableState };
    const shown = { id, closed, destroyed, state, ...states };
    return `Http2Stream ${require('util').inspect(shown, options)}`;
  }

  get id() {
    return this[kLink].id;
  }

  get session() {
    return this.destroyed ? undefined : this[kLink].session.session;
  }

  get pending() {
    return this[kLink].id === undefined;
  }

  get closed() {
    return this[kLink].isClosed;
  }

  get aborted() {
    return this[kLink].isAborted;
  }

  get rstCode() {
    return this[kLink].rstCode;
  }

  get bufferSize() {
    return this.writableLength;
  }

  get endAfterHeaders() {
    return this[kLink].endsAfterHeaders;
  }

  get headersSent() {
    return this[kLink].hasSentHeaders;
  }

  get headRequest() {
    return this[kLink].isHeadRequest;
  }

  get sentHeaders() {
    return this[kLink].sentHeaders;
  }

  get sentInfoHeaders() {
    return this[kLink].sentInfoHeaders;
  }

  get sentTrailers() {
    return this[kLink].sentTrailers;
  }

  get state() {
    const { id, transport } = this[kLink];
    return id === undefined || this.destroyed ? {} : native.streamState(transport.handle, id);
  }

  /** @param {number} ms @param {AnyFunction} [callback] */
  setTimeout(ms, callback) {
    this[kLink].setTimeout(ms, callback);
    return this;
  }

  priority() {
    if (this.destroyed) throw http2Error('INVALID_STREAM');
    warnOfPriority();
  }

  /** @param {Headers} [headers] */
  sendTrailers(headers) {
    const link = this[kLink];
    if (this.destroyed || this.closed) throw http2Error('INVALID_STREAM');
    if (link.sentTrailers) throw http2Error('TRAILERS_ALREADY_SENT');
    if (!link.wantsTrailers) throw http2Error('TRAILERS_NOT_READY');
    const trailers = copyHeaderObject(headers);
    const fields = toFields(link.session, trailers, 'trailers');
    link.noteActivity();
    link.sentTrailers = trailers;
    setImmediate(() => {
      if (this.destroyed) return;
      link.hasTrailers = false;
      link.submit(native.trail, fields);
      link.destroyIfDone();
    });
  }

  /** @param {number} [code] @param {AnyFunction} [callback] */
  close(code = NGHTTP2_NO_ERROR, callback) {
    validateInteger(code, 'code', 0, 2 ** 32 - 1);
    if (callback !== undefined) validateFunction(callback, 'callback');
    if (this.closed) return;
    if (callback) this.once('close', callback);
    this[kLink].close(code);
  }

  _read() {
    this[kLink].startReading();
  }

  /** @param {Write['chunk']} chunk @param {string} encoding @param {Done} done */
  _write(chunk, encoding, done) {
    this.#write(bytesOf(chunk, encoding), done, { writev: false, data: chunk, encoding });
  }

  /** @param {Write[]} batch @param {Done} done */
  _writev(batch, done) {
    const bytes = Buffer.concat(batch.map(({ chunk, encoding }) => bytesOf(chunk, encoding)));
    const areBytes = batch.every(({ chunk }) => typeof chunk !== 'string');
    const data = areBytes ? batch.map(({ chunk }) => chunk) : batch;
    this.#write(bytes, done, { writev: true, data, encoding: '' });
  }

  /** @param {Uint8Array} bytes @param {Done} done @param {object} asGiven for diagnostics */
  #write(bytes, done, asGiven) {
    const link = this[kLink];
    if (this.pending) return this.#whenReady(() => this.#write(bytes, done, asGiven), done);
    this._beforeBody();
    link.write(bytes, done);
    nextTick(() => link.endWithWriteIfLast());
    if (!link.session.isServer) link.publish('bodyChunkSent', asGiven);
  }

  /** @param {() => void} action @param {Done} done hears if it never will be */
  #whenReady(action, done) {
    const fail = () => done(this.errored ?? http2Error('INVALID_STREAM'));
    this.once('close', fail).once('ready', () => {
      this.off('close', fail);
      action();
    });
  }

  _beforeBody() {}

  /** @param {Done} done */
  _final(done) {
    const link = this[kLink];
    if (this.pending) return this.#whenReady(() => this._final(done), done);
    link.endBody();
    this.once('finish', () => link.destroyIfDone());
    done();
    if (!link.session.isServer) link.publish('bodySent');
  }

  /** @param {Error | null} error @param {Done} done */
  _destroy(error, done) {
    done(this[kLink].destroy(error));
  }
}

module.exports = {
  Http2Stream,
  copyHeaderObject,
  copyOptions,
  extendRawHeaders,
  kLink,
  toFields,
  warnOfPriority,
};
