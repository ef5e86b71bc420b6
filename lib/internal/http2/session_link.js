'use strict';
// What lies between an Http2Session and its transport: its streams, what arrives, and how it ends.

const { Buffer } = require('buffer');
const { codedError } = require('internal/errors');
const constants = require('internal/http2/constants');
const { http2Error, streamCanceled } = require('internal/http2/errors');
const { toHeaderObject } = require('internal/http2/headers');
const { IdleTimer } = require('internal/http2/idle_timer');
const { Pings } = require('internal/http2/pings');
const { SettingsExchange } = require('internal/http2/settings_exchange');
const { SessionTiming } = require('internal/http2/timing');
const { Event, Transport, protocolError } = require('internal/http2/transport');
const { setImmediate } = require('internal/immediates');
const { isObserved } = require('internal/perf/publish');
const { nextTick } = require('internal/ticks');

/** @import { Http2Session } from 'internal/http2/session' */
/** @import { StreamLink } from 'internal/http2/stream_link' */
/** @import { Headers } from 'internal/http2/headers' */
/** @typedef {import('internal/http2/types').Socket} Socket */

const native = binding('http2');
const { NGHTTP2_CANCEL, NGHTTP2_NO_ERROR, NGHTTP2_REFUSED_STREAM } = constants;

const END_STREAM = 1;
const MAX_ORIGINS = 128;
const PROTOCOL_ERROR = -505;
/** What nghttp2 takes a header block for. */
const Category = Object.freeze({ REQUEST: 0, RESPONSE: 1, PUSH_RESPONSE: 2 });

/** @type {WeakSet<Socket>} */
const boundSockets = new WeakSet();

/** @param {number} category @param {number | undefined} status @param {boolean} isLast */
function eventOfHeaders(category, status, isLast) {
  if (category === Category.PUSH_RESPONSE) return 'push';
  if (status !== undefined && status >= 200) return 'response';
  return isLast && category !== Category.RESPONSE ? 'trailers' : 'headers';
}

class SessionLink {
  /** Unset until the socket has connected. @type {Transport | undefined} */
  transport;
  /** Unset once destroyed. @type {Socket | undefined} */
  socket;
  /** @type {Map<number, StreamLink>} */
  streams = new Map();
  /** Those with no id yet. @type {Set<StreamLink>} */
  pendingStreams = new Set();
  /** @type {Set<string> | undefined} */
  origins;
  /** @type {string | false | undefined} */
  alpnProtocol;
  /** @type {boolean | undefined} */
  isEncrypted;
  /** What the peer's GOAWAY said. @type {number | undefined} */
  goawayCode;
  goawayLastId = 0;
  destroyCode = NGHTTP2_NO_ERROR;
  isClosed = false;
  isDestroyed = false;
  /** @type {SessionTiming | undefined} */
  timing = isObserved('http2') ? new SessionTiming() : undefined;
  /** @type {(() => void)[]} */
  #afterConnect = [];
  #openStream;

  /**
   * @param {Http2Session} session
   * @param {boolean} isServer
   * @param {Record<string, any>} options
   * @param {(link: SessionLink, headers: Headers) => StreamLink} openStream makes one that the peer began
   */
  constructor(session, isServer, options, openStream) {
    this.session = session;
    this.isServer = isServer;
    this.options = options;
    this.#openStream = openStream;
    this.pings = new Pings(options.maxOutstandingPings);
    this.settings = new SettingsExchange(this);
    this.idleTimer = new IdleTimer(session, () =>
      [...this.streams.values()].some((link) => link.isWriting) ? this.progress() : 0,
    );
  }

  /** Changes as bytes leave. */
  progress() {
    const queued = this.socket?._handle?.writeQueueSize ?? 0;
    return (this.transport?.bytesSent ?? 0) - queued;
  }

  /** The code with which streams end if the session does. */
  get failureCode() {
    return this.goawayCode || this.destroyCode;
  }

  // ---- Connecting ----

  /** @param {Socket} socket */
  bind(socket) {
    if (boundSockets.has(socket)) throw http2Error('SOCKET_BOUND');
    boundSockets.add(socket);
    this.socket = socket;
    socket.on('error', (error) => this.#onSocketError(error));
    socket.on('close', () => this.#onSocketClose());
    socket.setNoDelay?.();
    socket.disableRenegotiation?.();
    if (socket.destroyed) return nextTick(() => this.#onSocketClose());
    if (!socket.connecting && !socket.secureConnecting) return this.#start(socket);
    socket.once(socket.encrypted ? 'secureConnect' : 'connect', () => {
      try {
        if (!this.isDestroyed) this.#start(socket);
      } catch (error) {
        socket.destroy(/** @type {Error} */ (error));
      }
    });
  }

  /** @param {Socket} socket */
  #start(socket) {
    this.transport = new Transport(
      socket,
      this.options,
      this.isServer,
      (event) => this.#onEvent(event),
      () => this.destroyIfDone(),
    );
    this.isEncrypted = Boolean(socket.encrypted);
    this.alpnProtocol = socket.encrypted ? (socket.alpnProtocol ?? false) : 'h2c';
    this.session.settings(this.options.settings ?? {});
    nextTick(() => this.session.emit('connect', this.session, socket));
  }

  /** Now if it is connected, or else in order as it does. @param {(transport: Transport) => void} action */
  whenConnected(action) {
    if (this.transport) return action(this.transport);
    if (this.#afterConnect.length === 0) {
      this.session.once('connect', () => this.#afterConnect.splice(0).forEach((run) => run()));
    }
    this.#afterConnect.push(() => {
      if (!this.isDestroyed) this.whenConnected(action);
    });
  }

  /** Calls a native that queues a frame. @template {unknown[]} Args
   * @param {(session: Box, ...args: Args) => number} submit @param {Args} args */
  submit(submit, ...args) {
    this.idleTimer.refresh();
    this.whenConnected((transport) => transport.submitted(submit(transport.handle, ...args)));
  }

  /** The origins that the server has said it serves, beginning with the one that was asked for. */
  originSet() {
    if (this.origins) return this.origins;
    const { servername, remoteAddress, remoteFamily, remotePort } = /** @type {Socket} */ (
      this.socket
    );
    const host = servername || (remoteFamily === 'IPv6' ? `[${remoteAddress}]` : remoteAddress);
    const url = require('internal/url/url').URL.parse(`https://${host}:${remotePort ?? ''}`);
    return (this.origins = new Set(host && url ? [url.origin] : []));
  }

  // ---- Streams ----

  /** @param {StreamLink} link @param {number} id */
  adopt(link, id) {
    this.pendingStreams.delete(link);
    this.streams.set(id, link);
    this.timing?.noteOpened(this.streams.size);
  }

  /** @param {StreamLink} link */
  forget(link) {
    this.pendingStreams.delete(link);
    if (link.id !== undefined && this.streams.delete(link.id)) this.timing?.noteClosed();
    if (this.isClosed) setImmediate(() => this.destroyIfDone());
  }

  // ---- What arrives ----

  /** @param {Http2Event} event */
  #onEvent(event) {
    const [kind, first, second, third] = event;
    if (kind <= Event.FRAME_NOT_SENT) {
      const link = this.streams.get(first);
      if (link) link.inContext((same) => this.#onStreamEvent(same, event), link);
      else if (kind === Event.HEADERS && second === Category.REQUEST) this.#onNewStream(event);
      else if (kind === Event.FRAME_NOT_SENT) this.#onFrameNotSent(undefined, event);
      return;
    }
    this.idleTimer.refresh();
    switch (kind) {
      case Event.SETTINGS:
        return this.settings.onRemote(first);
      case Event.SETTINGS_ACK:
        return this.settings.onAcknowledged();
      case Event.PING:
        return this.#onPing(first, Buffer.from(second));
      case Event.GOAWAY:
        return this.#onGoaway(first, second, third && Buffer.from(third));
      case Event.ALTSVC:
        return void this.session.emit('altsvc', first, second, third);
      case Event.ORIGIN:
        return this.#onOrigins(first);
      default:
        this.session.destroy(protocolError(first));
    }
  }

  /** @param {StreamLink} link @param {Http2Event} event */
  #onStreamEvent(link, event) {
    switch (event[0]) {
      case Event.HEADERS:
        return this.#onHeaders(link, event);
      case Event.DATA:
        return link.onData(event[2]);
      case Event.DATA_END:
        return link.onDataEnd();
      case Event.STREAM_CLOSED:
        return link.onClosed(event[2]);
      case Event.WRITE_TAKEN:
        return link.onWriteTaken();
      case Event.WANTS_TRAILERS:
        return link.onWantsTrailers();
      default:
        this.#onFrameNotSent(link, event);
    }
  }

  /** @param {Http2Event} event */
  #onNewStream([, id, , flags, list, sensitive]) {
    if (this.isClosed) return this.submit(native.reset, id, NGHTTP2_REFUSED_STREAM);
    const headers = toHeaderObject(list, sensitive);
    const link = this.#openStream(this, headers);
    const { stream } = link;
    link.start(id);
    link.noteActivity();
    link.timing?.noteHeaders();
    link.publish('created', { headers });
    link.publish('start', { headers });
    link.endsAfterHeaders = Boolean(flags & END_STREAM);
    if (link.endsAfterHeaders) stream.push(null);
    if (!this.isServer || link.isHeadRequest) stream.end();
    nextTick(() => this.session.emit('stream', stream, headers, flags, list));
  }

  /** @param {StreamLink} link @param {Http2Event} event */
  #onHeaders(link, [, , category, flags, list, sensitive]) {
    const { stream } = link;
    const headers = toHeaderObject(list, sensitive);
    const status = headers[':status'];
    const isLast = Boolean(flags & END_STREAM);
    const name = eventOfHeaders(category, status, isLast);
    link.noteActivity();
    link.timing?.noteHeaders();
    // Misdirected Request.
    if (status === 421 && this.isEncrypted) {
      this.originSet().delete(`${link.scheme}://${link.authority}`);
    }
    nextTick(() => {
      if (status === 100) stream.emit('continue');
      stream.emit(name, headers, flags, list);
    });
    if (name === 'response' || name === 'push') link.publish('finish', { headers, flags });
    if (isLast) stream.push(null);
  }

  /** @param {StreamLink | undefined} link @param {Http2Event} event */
  #onFrameNotSent(link, [, id, type, code]) {
    (link?.stream ?? this.session).emit('frameError', type, code, id);
    setImmediate(() => {
      link?.stream.close(code);
      this.session.close();
    });
  }

  /** @param {boolean} isAnswer @param {Buffer} payload */
  #onPing(isAnswer, payload) {
    if (!isAnswer) return void this.session.emit('ping', payload);
    const durationMs = this.pings.answer(payload);
    if (durationMs === undefined) this.session.destroy(protocolError(PROTOCOL_ERROR));
    else if (this.timing) this.timing.pingRTT = durationMs;
  }

  /** @param {number} code @param {number} lastId @param {Buffer | undefined} data */
  #onGoaway(code, lastId, data) {
    this.goawayCode = code;
    this.goawayLastId = lastId;
    this.session.emit('goaway', code, lastId, data);
    if (code === NGHTTP2_NO_ERROR) this.session.close();
    else this.session.destroy(http2Error('SESSION_ERROR', code), NGHTTP2_NO_ERROR);
  }

  /** @param {string[]} origins */
  #onOrigins(origins) {
    if (!this.isEncrypted) return;
    const known = this.originSet();
    const limit = this.options.maxOriginSetSize ?? MAX_ORIGINS;
    for (const origin of origins) {
      if (known.size >= limit) return this.session.destroy(http2Error('TOO_MANY_ORIGINS', limit));
      known.add(origin);
    }
    this.session.emit('origin', origins);
  }

  // ---- Ending ----

  /** @param {Error & { code?: string, syscall?: string }} error */
  #onSocketError(error) {
    // As in Node, a peer that is gone by the time of a write counts as one that closed.
    if (this.transport && error.syscall === 'write') return;
    // A peer that has said goodbye need not wait for ours.
    const isExpected = error.code === 'ECONNRESET' && this.goawayCode !== undefined;
    this.session.destroy(isExpected ? undefined : error);
  }

  #onSocketClose() {
    if (this.isDestroyed) return;
    const error = this.transport
      ? null
      : codedError(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed');
    for (const { stream } of [...this.streams.values(), ...this.pendingStreams]) {
      stream.close(NGHTTP2_CANCEL);
    }
    this.isClosed = true;
    this.destroy(error, NGHTTP2_NO_ERROR);
  }

  destroyIfDone() {
    const hasStreams = this.streams.size > 0 || this.pendingStreams.size > 0;
    if (this.isClosed && !hasStreams && this.transport?.isIdle !== false) this.session.destroy();
  }

  /** @param {Error | null | undefined} error @param {number} code */
  destroy(error, code) {
    if (this.isDestroyed) return;
    const { session, transport } = this;
    const socket = /** @type {Socket} */ (this.socket);
    this.isDestroyed = true;
    this.destroyCode = code;
    this.idleTimer.stop();
    session.removeAllListeners('timeout');
    for (const { stream } of this.pendingStreams)
      stream.destroy(streamCanceled(error ?? undefined));
    for (const { stream } of this.streams.values()) stream.destroy(error ?? undefined);
    if (transport) {
      this.timing?.publish(this.isServer ? 'server' : 'client', native.state(transport.handle));
      transport.close(code);
    }
    this.pings.cancelAll();
    this.socket = undefined;

    const announce = () => {
      if (error) session.emit('error', error);
      session.emit('close');
    };
    if (socket.destroyed) return nextTick(announce);
    socket.once('close', announce);
    if (!transport) return void socket.destroy();
    // After a graceful close the peer ends its side, so that no reset can overtake the last frames.
    socket.end(() => this.isClosed || setImmediate(() => socket.destroy()));
  }
}

module.exports = { SessionLink };
