'use strict';
// Turns a connection's bytes into IncomingMessages, for the server and the client alike.

const { Buffer } = require('buffer');
const { splitHead } = require('internal/http/incoming_headers');
const { IncomingMessage } = require('internal/http/incoming_message');
const { settings } = require('internal/http/settings');
const hooks = require('internal/record/hooks');

const debug = require('internal/util/debuglog').debuglog('http');
const native = binding('http_parser');
const details = new Int32Array(native.details);

// These three are mirrored in src/bindings/http_parser.c.
const [NONE, BODY, END, UPGRADE] = [0, 1, 2, 3];
const [AT_OFFSET, AT_BODY_START, AT_BODY_END, AT_CODE, AT_MAJOR, AT_MINOR, AT_FLAGS, AT_BEGAN] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];
const HeadFlag = {
  KEEP_ALIVE: 1,
  UPGRADE: 2,
  HAS_HOST: 4,
  HAS_EXPECT: 8,
  HAS_BODY_HEADER: 16,
  ENDED: 32,
};

/** What `onIncoming` answers. */
const Proceed = { NORMALLY: 0, WITHOUT_BODY: 1, BY_UPGRADE: 2 };

const DEFAULT_MAX_HEADERS = 1000;

/** By llhttp's number. @type {string[]} */
const methodNames = [];

/**
 * @typedef {object} ParserOptions
 * @property {number} [maxHeaderSize]
 * @property {boolean} [insecureHTTPParser]
 * @property {string} [httpValidation]
 * @property {number | null} [maxHeadersCount] 0 for no limit
 * @property {boolean} [joinDuplicateHeaders]
 */

/** @param {ParserOptions} options */
function leniencyOf({ httpValidation, insecureHTTPParser = settings.insecureParser }) {
  if (httpValidation) return ['strict', 'relaxed', 'insecure'].indexOf(httpValidation);
  return insecureHTTPParser ? 2 : 0;
}

/**
 * Give it bytes by `execute`, and subclass it or assign `onIncoming`. It pushes the body and the
 * trailers into each message, and pauses the socket while the message is full.
 */
class Parser {
  /** The latest message. @type {any} */
  incoming = null;
  /** The client's request. @type {any} */
  outgoing = null;
  /** The HeadFlags of `incoming`. */
  headFlags = 0;
  /** Set it if `onIncoming` always answers NORMALLY, so that the parser may look past a head. */
  proceedsNormally = false;
  /** Whether the last `execute` stopped where another protocol begins. */
  upgraded = false;
  /** Bytes given by a listener while others are being parsed. @type {Uint8Array[] | null} */
  #backlog = null;
  #busy = false;
  #freed = false;
  #threw = false;
  /** Only an upgrade can follow a message's end with no more bytes. */
  #mayUpgrade = false;
  #box;
  #cause;

  /**
   * @param {'request' | 'response'} kind
   * @param {any} socket
   * @param {ParserOptions} options
   */
  constructor(kind, socket, options) {
    debug('new connection, reading each %s', kind);
    this.socket = socket;
    this.options = options;
    this.forRequests = kind === 'request';
    const maxHeaderSize = options.maxHeaderSize || settings.maxHeaderSize;
    const maxCount = this.forRequests ? (options.maxHeadersCount ?? DEFAULT_MAX_HEADERS) : 0;
    this.#box = native.create(this.forRequests, maxHeaderSize, leniencyOf(options), maxCount);
    const type = this.forRequests ? 'HTTPINCOMINGMESSAGE' : 'HTTPCLIENTREQUEST';
    this.#cause = hooks.causes?.begin(
      type,
      this.forRequests ? { type, socket } : { type, req: options },
    );
  }

  /**
   * Each part of a message starts from the context in which the parser was made, so that a store
   * entered for one request does not reach the next.
   * @template Argument
   * @param {(argument: Argument) => void} method @param {Argument} argument
   */
  inContext(method, argument) {
    if (hooks.causes === undefined) method.call(this, argument);
    else hooks.causes.run(this.#cause, method, this, argument);
  }

  /** @returns {any} */
  createMessage() {
    return new /** @type {any} */ (IncomingMessage)(this.socket);
  }

  /** The first byte of a message has come. */
  onBegin() {}

  /**
   * A head has come. To refuse an upgrade and read on as HTTP, clear `message.upgrade`.
   * @param {any} _message
   * @param {boolean} _keepAlive
   * @returns {number} a Proceed
   */
  onIncoming(_message, _keepAlive) {
    return Proceed.NORMALLY;
  }

  /** A piece of the body has been pushed. */
  onBody() {}

  /** `incoming` is whole. */
  onComplete() {}

  /**
   * Returns how many bytes were used, which is all of them unless `upgraded` is set or the parser
   * was freed, or else an error with Node's `code`, `reason`, `bytesParsed` and `rawPacket`.
   * @param {Uint8Array} bytes may be reused afterwards
   * @returns {number | CodedError}
   */
  execute(bytes, size = bytes.length) {
    if (this.#threw) return parseError({ code: 'HPE_JS_EXCEPTION', reason: 'JS Exception' }, 0);
    if (this.#busy) {
      (this.#backlog ??= []).push(Buffer.copyBytesFrom(bytes, 0, size));
      return size;
    }
    this.#busy = true;
    try {
      const result = this.#parse(bytes, size);
      return this.#backlog === null ? result : this.#parseBacklog(result);
    } catch (error) {
      // The rest of the bytes are lost, so what follows them cannot be framed.
      this.#threw = true;
      throw error;
    } finally {
      this.#busy = false;
    }
  }

  /**
   * Tells of the end of input, which completes a body that has no length.
   * @returns {CodedError | undefined} if a message was cut short
   */
  finish() {
    if (this.#freed || this.#busy) return undefined;
    const event = native.finish(this.#box);
    if (event === END) this.inContext(this.#end, details[AT_FLAGS] !== 0);
    return event > UPGRADE ? parseError(native.describeError(this.#box), 0) : undefined;
  }

  /** Parts the parser from its socket and request. It may be called from a listener. */
  free() {
    this.close();
  }

  /** Node's name for the last step of `free`. */
  close() {
    this.#freed = true;
    hooks.causes?.end(this.#cause);
    if (this.socket?.parser === this) this.socket.parser = null;
    if (this.outgoing?.parser === this) this.outgoing.parser = null;
    this.socket = this.incoming = this.outgoing = null;
  }

  /** @param {Uint8Array} bytes @param {number} size @returns {number | CodedError} */
  #parse(bytes, size) {
    this.upgraded = false;
    let offset = 0;
    while (!this.#freed) {
      const event = native.next(this.#box, bytes, offset, size, this.proceedsNormally);
      offset = details[AT_OFFSET];
      if (details[AT_BEGAN]) this.onBegin();
      if (event === NONE) break;
      if (typeof event === 'string') {
        this.inContext(this.#head, event);
        if (!(this.headFlags & HeadFlag.ENDED) || this.#freed) continue;
        this.inContext(this.#end, false);
        if (offset === size) break;
      } else if (event === END) this.inContext(this.#end, details[AT_FLAGS] !== 0);
      else if (event === BODY) this.inContext(this.#body, bytes);
      else if (event === UPGRADE) {
        this.upgraded = true;
        break;
      } else {
        const error = parseError(native.describeError(this.#box), offset);
        return Object.assign(error, { rawPacket: Buffer.copyBytesFrom(bytes, 0, size) });
      }
      if (event === END && offset === size && !this.#mayUpgrade) break;
    }
    return offset;
  }

  /** @param {number | CodedError} result of the bytes before */
  #parseBacklog(result) {
    while (this.#backlog !== null && typeof result === 'number' && !this.upgraded) {
      const bytes = Buffer.concat(this.#backlog);
      this.#backlog = null;
      const next = this.#parse(bytes, bytes.length);
      if (typeof next !== 'number') return next;
    }
    return result;
  }

  /** @param {string} text */
  #head(text) {
    const code = details[AT_CODE];
    const major = details[AT_MAJOR];
    const minor = details[AT_MINOR];
    const flags = (this.headFlags = details[AT_FLAGS]);
    const lineEnd = text.indexOf('\n');
    const firstLine = lineEnd < 0 ? text : text.slice(0, lineEnd);

    const message = (this.incoming = this.createMessage());
    message.httpVersionMajor = major;
    message.httpVersionMinor = minor;
    message.httpVersion = major === 1 && minor === 1 ? '1.1' : `${major}.${minor}`;
    message.joinDuplicateHeaders = this.options.joinDuplicateHeaders;
    message.upgrade = (flags & HeadFlag.UPGRADE) !== 0;
    const maxCount = this.options.maxHeadersCount ?? DEFAULT_MAX_HEADERS;
    message.rawHeaders = splitHead(text, lineEnd + 1, maxCount);
    if (this.forRequests) {
      message.url = firstLine;
      message.method = methodNames[code] ??= native.methodName(code);
    } else {
      message.statusCode = code;
      message.statusMessage = firstLine;
    }

    const proceed = this.onIncoming(message, (flags & HeadFlag.KEEP_ALIVE) !== 0);
    this.#mayUpgrade = proceed > 0 || (flags & HeadFlag.UPGRADE) !== 0;
    if (this.#mayUpgrade) {
      native.steer(this.#box, proceed > 0, proceed === Proceed.BY_UPGRADE || !!message.upgrade);
    }
  }

  /** @param {Uint8Array} bytes */
  #body(bytes) {
    const message = this.incoming;
    if (message === null || message._dumped) return;
    const piece = bytes.subarray(details[AT_BODY_START], details[AT_BODY_END]);
    const chunk = Buffer.allocUnsafe(piece.length);
    chunk.set(piece);
    if (!message.push(chunk)) this.socket?.pause();
    this.onBody();
  }

  /** @param {boolean} hasTrailers */
  #end(hasTrailers) {
    const trailers = hasTrailers ? native.takeTrailers(this.#box) : undefined;
    const { incoming: message, socket } = this;
    if (message !== null) {
      message.complete = true;
      if (trailers !== undefined) message.rawTrailers = trailers.slice(0, -1).split('\n');
      message.push(null);
    }
    this.onComplete();
    if (!socket._paused && socket.readable) socket.resume();
  }
}

/**
 * @param {{ code: string, reason: string }} fault
 * @param {number} bytesParsed
 * @returns {CodedError}
 */
function parseError({ code, reason }, bytesParsed) {
  return Object.assign(new Error(`Parse Error: ${reason}`), { bytesParsed, code, reason });
}

module.exports = { HeadFlag, Parser, Proceed };
