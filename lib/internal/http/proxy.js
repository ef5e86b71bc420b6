'use strict';
// The proxy that an environment names, which hosts go round it, and a request as it is told to one.

const { Buffer } = require('buffer');
const { codedError, invalidArgValue } = require('internal/errors');
const { isIPv4 } = require('internal/net/ip');
const { URL } = require('internal/url/url');

/** @typedef {Record<string, string | undefined>} Environment */
/** @typedef {{ host?: string, port?: number | string, socketPath?: string }} Target */

/** @param {Environment} env @param {string} name */
const variable = (env, name) => env[name] || env[name.toUpperCase()];

/** @param {string} text */
function parseProxyUrl(text) {
  if (!/[\r\n]/.test(text) && URL.canParse(text)) return new URL(text);
  const shown = text.replace(/\/\/.*@/s, '//');
  throw codedError(Error, 'ERR_PROXY_INVALID_CONFIG', `Invalid proxy URL: ${shown}`);
}

/** @param {string} address */
const numberOf = (address) => address.split('.').reduce((sum, part) => sum * 256 + Number(part), 0);

/** Whether an entry of NO_PROXY covers a server. @param {string} entry @param {string} host @param {Target['port']} port */
function covers(entry, host, port) {
  if (['*', host, `${host}:${port}`, `.${host}`].includes(entry)) return true;
  if (/^\*?\./.test(entry)) return host.endsWith(entry.replace('*', ''));
  const range = entry.split('-').map((end) => end.trim());
  if (range.length !== 2 || ![host, ...range].every((address) => isIPv4(address))) return false;
  return numberOf(range[0]) <= numberOf(host) && numberOf(host) <= numberOf(range[1]);
}

class HttpProxy {
  #url;
  #exceptions;
  /** @type {Record<string, string>} */
  #credentials = {};

  /** @param {string} text @param {string} [exceptions] */
  constructor(text, exceptions = '') {
    const url = (this.#url = parseProxyUrl(text));
    this.#exceptions = exceptions.split(',').map((entry) => entry.trim().toLowerCase());
    this.name = text;
    if (!url.username && !url.password) return;
    const pair = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`));
    this.#credentials['proxy-authorization'] = `Basic ${pair.toString('base64')}`;
    url.username = url.password = '';
    this.name = url.href;
  }

  /** @param {Target} target */
  serves({ host, port, socketPath }) {
    const name = (host || 'localhost').toLowerCase();
    return !socketPath && !this.#exceptions.some((entry) => covers(entry, name, port));
  }

  /** @param {AnyFunction} [onConnect] */
  connect(onConnect) {
    const isSecure = this.#url.protocol === 'https:';
    const host = this.#url.hostname.replace(/^\[|\]$/g, '');
    const port = Number(this.#url.port || (isSecure ? 443 : 80));
    /** @type {any} */
    const transport = isSecure ? require('tls') : require('net');
    return transport.connect({ host, port }, onConnect);
  }

  /** @param {boolean} keepAlive */
  headers(keepAlive) {
    return { ...this.#credentials, 'proxy-connection': keepAlive ? 'keep-alive' : 'close' };
  }

  /**
   * Makes a request's path a whole URL, and gives the headers to add.
   * @param {any} request @param {string} authority @param {unknown[]} hostHeaders
   */
  address(request, authority, hostHeaders) {
    const { method, path } = request;
    if (method !== 'CONNECT' && !(method === 'OPTIONS' && path === '*')) {
      request.path = absoluteTarget(`${path}`, new URL(`http://${authority}`), hostHeaders);
    }
    return this.headers(request.shouldKeepAlive);
  }
}

/** The proxy obeys the URL, so all that names a server must agree. @param {string} path @param {InstanceType<typeof URL>} server @param {unknown[]} hostHeaders */
function absoluteTarget(path, server, hostHeaders) {
  const mismatch = `must match the request authority (${server.host})`;
  for (const host of hostHeaders) {
    if (URL.parse(`http://${host}`)?.href !== server.href)
      throw invalidArgValue('Host in options.headers', host, mismatch);
  }
  const url = URL.parse(path[0] === '/' ? server.origin + path : path);
  if (!url) throw invalidArgValue('options.path', path, 'must be in absolute-form or start with /');
  if (url.username || url.password)
    throw invalidArgValue('options.path', url.origin, 'must not contain userinfo');
  if (url.origin !== server.origin) throw invalidArgValue('options.path', path, mismatch);
  return url.href;
}

/** As in Node, a proxy of another kind, such as SOCKS, is left to packages. @param {Environment} env @param {string} protocol */
function proxyFor(env, protocol) {
  const text = /^https?:$/.test(protocol) && variable(env, `${protocol.slice(0, -1)}_proxy`);
  if (!text || !/^https?:\/\/|[\r\n]/.test(text)) return undefined;
  return new HttpProxy(text, variable(env, 'no_proxy'));
}

module.exports = { parseProxyUrl, proxyFor, variable };
