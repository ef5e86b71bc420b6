'use strict';

const { http2Error } = require('internal/http2/errors');

/** These would spoil the framing. @type {Set<PropertyKey>} */
const FORBIDDEN = new Set(
  'destroy emit end pause read resume write setEncoding setKeepAlive setNoDelay'.split(' '),
);
/** @type {Set<PropertyKey>} */
const OF_SESSION = new Set(['setTimeout', 'ref', 'unref']);

/**
 * What a program gets as `session.socket`.
 * @param {object} session
 * @param {() => object | undefined} socketOf
 */
function proxySocket(session, socketOf) {
  /** @param {PropertyKey} [key] */
  function holderOf(key) {
    if (key !== undefined && OF_SESSION.has(key)) return session;
    if (key !== undefined && FORBIDDEN.has(key)) throw http2Error('NO_SOCKET_MANIPULATION');
    const socket = socketOf();
    if (socket === undefined) throw http2Error('SOCKET_UNBOUND');
    return socket;
  }
  return new Proxy(session, {
    get(_, key) {
      const holder = holderOf(key);
      const value = Reflect.get(holder, key);
      return typeof value === 'function' ? value.bind(holder) : value;
    },
    set: (_, key, value) => Reflect.set(holderOf(key), key, value),
    has: (_, key) => key in (socketOf() ?? session),
    getPrototypeOf: () => Reflect.getPrototypeOf(holderOf()),
  });
}

module.exports = { proxySocket };
