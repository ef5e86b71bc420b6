'use strict';

const { codedError, invalidArgType, outOfRange } = require('internal/errors');
const { http2Error } = require('internal/http2/errors');
const { ServerHttp2Stream } = require('internal/http2/server_stream');
const { Http2Session, liveLinkOf } = require('internal/http2/session');
const { kLink } = require('internal/http2/stream');
const { validateString } = require('internal/validate');

/** @import { SessionLink, Socket } from 'internal/http2/session_link' */
/** @import { Headers } from 'internal/http2/headers' */

const native = binding('http2');

/** The least frame size that every peer takes, less the two bytes of a length. */
const MAX_ORIGINS_LENGTH = 16382;

/** @param {SessionLink} session @param {Headers} headers */
function openRequest(session, headers) {
  const link = new ServerHttp2Stream(session)[kLink];
  link.scheme = headers[':scheme'];
  link.authority = headers[':authority'] ?? headers.host;
  link.isHeadRequest = headers[':method'] === 'HEAD';
  return link;
}

/** @param {unknown} given a URL, as text or an object */
function originOf(given) {
  if (typeof given === 'string') return new (require('internal/url/url').URL)(given).origin;
  return typeof given === 'object' && given !== null ? Reflect.get(given, 'origin') : given;
}

class ServerHttp2Session extends Http2Session {
  #server;

  /** @param {Record<string, any>} options @param {Socket} socket @param {object} [server] */
  constructor(options, socket, server) {
    super(true, options, socket, openRequest);
    this.#server = server;
    if (Array.isArray(options.origins)) this.origin(...options.origins);
  }

  get server() {
    return this.#server;
  }

  /** @param {string} alt @param {unknown} originOrStream */
  altsvc(alt, originOrStream) {
    const link = liveLinkOf(this);
    let id = 0;
    let origin = '';
    if (typeof originOrStream === 'number') {
      id = originOrStream;
      if (id >>> 0 !== id || id === 0)
        throw outOfRange('originOrStream', `> 0 && < ${2 ** 32}`, id);
    } else if (originOrStream !== undefined) {
      origin = originOf(originOrStream);
      if (typeof origin !== 'string') {
        const kinds = ['string', 'number', 'URL', 'object'];
        throw invalidArgType('originOrStream', kinds, originOrStream);
      }
      if (origin === 'null' || origin === '') throw http2Error('ALTSVC_INVALID_ORIGIN');
    }
    validateString(alt, 'alt');
    if (!/^[\t\x20-\x5b\x5d-\x7e\x80-\xff]*$/.test(alt)) {
      throw codedError(TypeError, 'ERR_INVALID_CHAR', 'Invalid character in alt');
    }
    if (alt.length + origin.length > MAX_ORIGINS_LENGTH) throw http2Error('ALTSVC_LENGTH');
    link.submit(native.altsvc, id, origin, alt);
  }

  /** @param {unknown[]} given */
  origin(...given) {
    const link = liveLinkOf(this);
    if (given.length === 0) return;
    const origins = given.map(originOf);
    for (const origin of origins) {
      validateString(origin, 'origin');
      if (origin === 'null') throw http2Error('INVALID_ORIGIN');
    }
    // Each has two bytes for its length.
    if (origins.join('..').length > MAX_ORIGINS_LENGTH) throw http2Error('ORIGIN_LENGTH');
    link.submit(native.origin, origins);
  }
}

module.exports = { ServerHttp2Session };
