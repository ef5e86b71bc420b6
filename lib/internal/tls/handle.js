'use strict';
// Stands in for a socket's StreamHandle, and carries a TLS session's bytes over any Duplex.
// So they pass the loop's seams like all others. No data moves until the peer has been judged.

const { Buffer } = require('buffer');
const { setImmediate } = require('internal/immediates');
const { realTick } = require('internal/ticks');
const { faultError } = require('internal/tls/certificate');
const hooks = require('internal/record/hooks');

const EPIPE = -32;
const ENOTCONN = -107;
const ECANCELED = -125;
const WRITE_QUEUED = 1;
const MAX_RECORD_SIZE = 16 * 1024;

const native = () => binding('tls_session');
const readBuffer = new Uint8Array(MAX_RECORD_SIZE);

/**
 * No data moves before OPEN, which only `onSecure` lets happen.
 * @enum {number}
 */
const Stage = { IDLE: 0, HANDSHAKE: 1, WAITING: 2, OPEN: 3, CLOSED: 4 };
const Renegotiation = { STARTED: 1, FINISHED: 2 };

/**
 * @typedef {object} Listeners
 * @property {(hello: ClientHello) => void} onHello must lead to `answerHello`, or close the handle
 * @property {(facts: SessionFacts) => void} onSecure closes the handle to refuse the peer
 * @property {() => void} onHangUp the peer left during the handshake
 */

class TlsHandle {
  /** @type {any} */
  owner = null;
  /** @type {(size: Status) => void} */
  onRead = () => {};
  reading = false;
  bytesRead = 0;
  bytesWritten = 0;
  readBuffer = readBuffer;
  /** What was agreed, once the handshake is over. @type {SessionFacts | undefined} */
  facts = undefined;

  /** @type {KeyRequest | undefined} */
  askForKey = undefined;
  /** What must be done before the last message is sent. @type {((next: () => void) => void) | undefined} */
  beforeOpen = undefined;

  #stage = Stage.IDLE;
  #canRenegotiate = false;
  /** Writes wait meanwhile. */
  #isRenegotiating = false;
  /** The certificate that a renegotiation must leave as it is. @type {Box | undefined} */
  #peerBox;
  #readTarget = readBuffer;
  #hasInputEnded = false;
  #isEndDelivered = false;
  #hasSaidGoodbye = false;
  /** The write or shutdown that waits for the handshake. @type {{ run: () => Status, done: StreamCallback } | null} */
  #held = null;
  #listeners;
  #cause;

  /** @param {any} transport @param {Box} session @param {Listeners} listeners */
  constructor(transport, session, listeners) {
    this.transport = transport;
    this.session = session;
    this.#listeners = listeners;
    this.#cause = hooks.causes?.beginHandle('TLSWRAP', this);
    // Each direction of a session ends by itself.
    transport.allowHalfOpen = true;
    transport.on('error', (/** @type {Error} */ error) => {
      // A peer that has ended need not wait for our goodbye, and nothing is lost with it.
      const isOver = this.#hasSaidGoodbye && (this.#hasInputEnded || this.#isEndDelivered);
      if (!isOver) this.owner.destroy(error);
    });
    transport.on('data', (/** @type {Buffer} */ chunk) => this.#onInput(chunk));
    transport.on('end', () => {
      this.#hasInputEnded = true;
      this.#advance();
    });
    transport.on('close', () => {
      // After an end there may still be data to deliver.
      const hasEnded = this.#hasInputEnded || (this.#hasSaidGoodbye && this.#isEndDelivered);
      if (!hasEnded || this.#stage !== Stage.OPEN) this.owner.destroy();
    });
  }

  /** Node's name for the transport, which http2-wrapper, and so got, reads as it loads. */
  get _parentWrap() {
    return this.transport;
  }

  start() {
    if (this.#stage !== Stage.IDLE) return;
    if (this.transport.destroyed) return this.#listeners.onHangUp();
    this.#stage = Stage.HANDSHAKE;
    this.transport.resume();
    this.#advance();
  }

  /** @param {Uint8Array | undefined} protocol */
  answerHello(protocol) {
    if (this.#stage !== Stage.WAITING) return;
    native().answerHello(this.session, protocol);
    this.#stage = Stage.HANDSHAKE;
    this.transport.resume();
    this.#advance();
  }

  verifyError() {
    return faultError(this.facts ?? native().describe(this.session));
  }

  /** @param {Buffer} chunk */
  #onInput(chunk) {
    if (this.#stage === Stage.CLOSED || this.#isEndDelivered) return;
    if (typeof chunk === 'string') return void this.owner.destroy(textModeError());
    native().feed(this.session, chunk);
    this.#advance();
  }

  /** It has a new user, in whose context it calls back from now on. */
  renewCause() {
    hooks.causes?.end(this.#cause);
    this.#cause = hooks.causes?.beginHandle('TLSWRAP', this);
    this.transport._handle?.renewCause?.();
  }

  /** @template Argument @param {(argument: Argument) => void} callback @param {Argument} argument */
  #inContext(callback, argument) {
    if (hooks.causes === undefined) callback.call(this, argument);
    else hooks.causes.run(this.#cause, callback, this, argument);
  }

  #advance() {
    if (this.#stage === Stage.HANDSHAKE) this.#inContext(this.#shakeHands, undefined);
    if (this.#stage === Stage.OPEN) this.#deliver();
  }

  /** @param {AnyFunction} [done] */
  #flush(done) {
    const output = native().takeOutput(this.session);
    if (!output || this.transport.writableEnded) return false;
    this.transport.write(Buffer.from(output), done);
    return true;
  }

  /** @param {unknown} error */
  #fail(error) {
    // The output holds an alert that tells the peer why.
    this.#flush();
    this.owner.destroy(error);
  }

  /** OpenSSL is on the stack, so an error cannot be thrown. @param {Parameters<KeyRequest>} request */
  #askForKey(...request) {
    try {
      return this.askForKey?.(...request);
    } catch (error) {
      return void this.owner.destroy(error);
    }
  }

  #shakeHands() {
    const logsKeys = this.owner.listenerCount('keylog') > 0;
    if (logsKeys) native().takeKeyLog(this.session);
    let result;
    try {
      result = native().handshake(this.session, this.askForKey && this.#askForKey.bind(this));
    } catch (error) {
      return this.#fail(error);
    }
    if (this.#stage === Stage.CLOSED) return;
    // A transport may answer from within a write, which must not bring us here again.
    if (result !== false) this.#stage = Stage.WAITING;
    if (logsKeys) this.#announceKeys();
    // The last message, which may name this end, is not for a peer that is then refused.
    if (result !== true && this.#stage !== Stage.CLOSED) this.#flush();
    if (this.#stage === Stage.CLOSED) return;
    if (result === true && this.beforeOpen) this.beforeOpen(() => (this.#open(), this.#advance()));
    else if (result === true) this.#open();
    else if (result) {
      this.transport.pause();
      this.#listeners.onHello(result);
    } else if (this.#hasInputEnded) this.#listeners.onHangUp();
  }

  #announceKeys() {
    for (const line of native().takeKeyLog(this.session).match(/.*\n/g) ?? [])
      this.owner.emit('keylog', Buffer.from(line));
  }

  /** @param {number} unread how much of the shared buffer a listener must not spoil */
  #announceSessions(unread) {
    for (let saved; this.#stage === Stage.OPEN && (saved = native().takeResumable(this.session));) {
      const kept = readBuffer.slice(0, unread);
      this.#inContext((bytes) => this.owner.emit('session', bytes), Buffer.from(saved));
      readBuffer.set(kept);
    }
  }

  #open() {
    this.facts = native().describe(this.session);
    this.#canRenegotiate = this.facts.version !== 'TLSv1.3';
    if (this.#canRenegotiate) this.#peerBox = native().peerCertificate(this.session, 0);
    this.#listeners.onSecure(this.facts);
    if (this.#stage === Stage.CLOSED || this.owner.destroyed) return;
    this.#flush();
    if (this.owner.destroyed) return;
    this.#stage = Stage.OPEN;
    this.#announceSessions(0);
    this.#releaseHeld();
  }

  /** @param {number} verifyMode */
  renegotiate(verifyMode) {
    if (!this.facts) throw require('internal/errors').invalidState('The handshake is not over');
    binding('tls_exchanges').renegotiate(this.session, verifyMode);
    // A server may write until its client answers, which it need never do.
    if (!this.owner._tlsOptions.isServer) this.#isRenegotiating = true;
    realTick(() => this.#advance());
  }

  /** @param {number} unread how much of the shared buffer a listener must not spoil */
  #followRenegotiation(unread) {
    const events = binding('tls_exchanges').takeRenegotiation(this.session);
    if (events === 0 && !this.#isRenegotiating) return;
    const { changeOfPeer, refusalOf } = require('internal/tls/renegotiation');
    const isFinished = (events & Renegotiation.FINISHED) !== 0;
    const isStarted = (events & Renegotiation.STARTED) !== 0;
    // With both, one has ended and the next has begun, as none ends without a reply.
    if (events !== 0) this.#isRenegotiating = isStarted;
    // A certificate shows before it is proved, so it is compared as soon as it comes.
    const sent = native().peerCertificate(this.session, 0);
    const peer = isFinished ? sent : (sent ?? this.#peerBox);
    const error = (isStarted && refusalOf(this.owner)) || changeOfPeer(this.#peerBox, peer);
    if (error) return void this.owner.destroy(error);
    if (!isFinished) return;
    this.#peerBox = peer;
    this.facts = native().describe(this.session);
    const kept = readBuffer.slice(0, unread);
    this.#inContext(this.#listeners.onSecure, this.facts);
    this.#releaseHeld();
    readBuffer.set(kept);
  }

  #releaseHeld() {
    const held = this.#held;
    if (!held || this.#isRenegotiating || this.owner.destroyed) return;
    this.#held = null;
    const status = held.run();
    if (status !== WRITE_QUEUED) held.done.call(this, status);
  }

  #deliver() {
    while (this.reading && this.#stage === Stage.OPEN && !this.#isEndDelivered) {
      let size;
      try {
        size = native().decrypt(this.session, this.#readTarget);
      } catch (error) {
        return this.#fail(error);
      }
      if (this.#canRenegotiate) this.#followRenegotiation(Math.max(size, 0));
      this.#announceSessions(Math.max(size, 0));
      if (this.#stage !== Stage.OPEN || (size < 0 && !this.#hasInputEnded)) break;
      this.#isEndDelivered = size <= 0;
      this.bytesRead += Math.max(size, 0);
      this.#inContext(this.onRead, Math.max(size, 0));
    }
    if (this.#isEndDelivered && this.#isRenegotiating) {
      this.#isRenegotiating = false;
      this.#releaseHeld();
    }
    if (this.#stage !== Stage.OPEN) return;
    this.#flush();
    if (this.reading || this.#isEndDelivered) this.transport.resume();
    else this.transport.pause();
  }

  readStart(limit = MAX_RECORD_SIZE) {
    this.#readTarget = limit < MAX_RECORD_SIZE ? readBuffer.subarray(0, limit) : readBuffer;
    this.reading = true;
    if (this.#stage === Stage.OPEN) realTick(() => this.#advance());
    return 0;
  }

  readStop() {
    this.reading = false;
    return 0;
  }

  /** @param {() => Status} run @param {StreamCallback} done */
  #whenOpen(run, done) {
    if (this.#stage === Stage.OPEN && !this.#isRenegotiating) return run();
    this.#held = { run, done };
    if (this.#stage === Stage.IDLE) realTick(() => this.start());
    return WRITE_QUEUED;
  }

  /** @param {Uint8Array} bytes @param {StreamCallback} done */
  #send(bytes, done) {
    try {
      native().encrypt(this.session, bytes);
    } catch (error) {
      this.#fail(error);
      return EPIPE;
    }
    let isQueued = false;
    const hasOutput = this.#flush((error) => {
      if (isQueued) done.call(this, error ? statusOf(error) : 0);
    });
    const { writableLength, errored, destroyed } = this.transport;
    isQueued = hasOutput && Boolean(writableLength !== 0 || errored || destroyed);
    return isQueued ? WRITE_QUEUED : 0;
  }

  /** @param {string | Uint8Array} data @param {string} encoding @param {StreamCallback} done */
  write(data, encoding, done) {
    const bytes = toBytes({ chunk: data, encoding });
    this.bytesWritten += bytes.length;
    const callback = this.#stage === Stage.OPEN ? done : inPresentContext(done);
    return this.#whenOpen(() => this.#send(bytes, callback), callback);
  }

  /** @param {{ chunk: string | Uint8Array, encoding: string }[]} batch @param {StreamCallback} done */
  writev(batch, done) {
    return this.write(Buffer.concat(batch.map(toBytes)), 'buffer', done);
  }

  /** @param {StreamCallback} done */
  shutdown(done) {
    return this.#whenOpen(() => {
      this.#hasSaidGoodbye = true;
      native().sayGoodbye(this.session);
      this.#flush();
      this.transport.end(() => done.call(this, 0));
      return WRITE_QUEUED;
    }, done);
  }

  /** @param {() => void} onClose */
  close(onClose) {
    const { transport } = this;
    const held = this.#held;
    this.#stage = Stage.CLOSED;
    this.#held = null;
    native().destroy(this.session);
    hooks.causes?.end(this.#cause);
    const finish = () => {
      held?.done.call(this, ECANCELED);
      onClose();
    };
    // Only a socket is sure to emit 'close'.
    if (transport._handle) transport.once('close', finish);
    else setImmediate(finish);
    transport.destroy();
  }

  get writeQueueSize() {
    return this.transport._handle?.writeQueueSize ?? this.transport.writableLength;
  }

  /** @param {boolean} peer */
  address(peer) {
    return this.transport._handle?.address?.(peer) ?? ENOTCONN;
  }

  ref() {
    this.transport.ref?.();
  }

  unref() {
    this.transport.unref?.();
  }

  /** @param {boolean} enable */
  setNoDelay(enable) {
    this.transport.setNoDelay?.(enable);
  }

  /** @param {boolean} enable @param {number} idleSeconds @param {number} [intervalSeconds] @param {number} [probeCount] */
  setKeepAlive(enable, idleSeconds, intervalSeconds = 0, probeCount = undefined) {
    this.transport.setKeepAlive?.(enable, idleSeconds * 1000, intervalSeconds * 1000, probeCount);
  }
}

/** @param {{ chunk: string | Uint8Array, encoding: string }} write @returns {Uint8Array} */
const toBytes = ({ chunk, encoding }) =>
  typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;

/** @param {StreamCallback} done @returns {StreamCallback} */
function inPresentContext(done) {
  const context = hooks.causes?.context();
  /** @this {unknown} */
  return function (status) {
    if (hooks.causes === undefined) done.call(this, status);
    else hooks.causes.run(context, done, this, status);
  };
}

/** @param {any} error */
const statusOf = (error) => (error.errno < 0 ? error.errno : EPIPE);

const textModeError = () =>
  require('internal/errors').codedError(
    Error,
    'ERR_STREAM_WRAP',
    'Stream has StringDecoder set or is in objectMode',
  );

module.exports = { TlsHandle };
