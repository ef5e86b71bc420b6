'use strict';
// The URL Standard's record of a URL. whatwg-url's state machine does the parsing, except for URLs
// that are in normal form already. Most are, so most programs never load it.

/**
 * @typedef {object} UrlRecord
 * @property {string} scheme
 * @property {string} username
 * @property {string} password
 * @property {string | number | number[] | null} host a name, an IPv4 address or an IPv6 address
 * @property {number | null} port
 * @property {string | string[]} path a string if it is opaque
 * @property {string | null} query
 * @property {string | null} fragment
 */

/** @type {any} */
let loaded;
const machine = () => (loaded ??= require('npm:whatwg-url/lib/url-state-machine.js'));

/** @type {Record<string, number | undefined>} */
const DEFAULT_PORTS = { http: 80, https: 443, ws: 80, wss: 443 };

const PLAIN_START = /^(?:(https?|wss?):\/\/([a-z\d.-]+)(?::(\d{1,5}))?(?=[/?#]|$)|file:\/\/(?=\/))/;
const PLAIN_NAME = /^(?!.*xn--)(?:.*\.)?[a-z][^.]*$/;
const PLAIN_IPV4 =
  /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.){3}(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;
const PLAIN_REST = /^(\/[\w!$%&'()*+,./:;=@~-]*)?(?:\?([!$-&(-;=?-~]*))?(?:#([!#-;=?-_a-~]*))?$/;
const DOT_SEGMENT = /\/(?:\.|%2e){1,2}(?:\/|$)/i;

/**
 * @param {Omit<UrlRecord, 'path' | 'query' | 'fragment'>} start
 * @param {string} rest the text from the path on
 * @returns {UrlRecord | undefined}
 */
function withPlainRest({ scheme, username, password, host, port }, rest) {
  const match = PLAIN_REST.exec(rest);
  if (match === null) return undefined;
  const pathname = match[1] ?? '/';
  if (DOT_SEGMENT.test(pathname)) return undefined;
  const path = pathname.slice(1).split('/');
  const query = match[2] ?? null;
  return { scheme, username, password, host, port, path, query, fragment: match[3] ?? null };
}

/** @param {string} input @param {UrlRecord} [base] */
function parsePlain(input, base) {
  if (input[0] === '/') {
    const keepsHost = input[1] !== '/' && typeof DEFAULT_PORTS[base?.scheme ?? ''] === 'number';
    return base && keepsHost ? withPlainRest(base, input) : undefined;
  }
  const match = PLAIN_START.exec(input);
  if (match === null) return undefined;
  const scheme = match[1] ?? 'file';
  const host = match[2] ?? '';
  if (host !== '' && !PLAIN_NAME.test(host) && !PLAIN_IPV4.test(host)) return undefined;
  const given = match[3] === undefined ? null : Number(match[3]);
  if (given !== null && given > 0xffff) return undefined;
  const port = given === DEFAULT_PORTS[scheme] ? null : given;
  const start = { scheme, username: '', password: '', host, port };
  return withPlainRest(start, input.slice(match[0].length));
}

/** @param {string} input @param {UrlRecord} [baseURL] @returns {UrlRecord | null} */
const parseAgainst = (input, baseURL) =>
  parsePlain(input, baseURL) ?? machine().basicURLParse(input.toWellFormed(), { baseURL });

/** Null if either is invalid. @param {string} input @param {string} [base] */
function parse(input, base) {
  const baseRecord = base === undefined ? undefined : parseAgainst(base);
  return baseRecord === null ? null : parseAgainst(input, baseRecord);
}

/** Parses one part of a URL into it. @param {UrlRecord} url @param {string} stateOverride @param {string} text */
function parsePart(url, stateOverride, text) {
  machine().basicURLParse(text, { url, stateOverride });
}

/** @param {UrlRecord} url @returns {string} */
const hostnameOf = ({ host }) =>
  host === null || typeof host === 'string' ? (host ?? '') : machine().serializeHost(host);

/** @param {UrlRecord} url */
const hostOf = (url) => (url.port === null ? hostnameOf(url) : `${hostnameOf(url)}:${url.port}`);

/** @param {UrlRecord} url */
function pathnameOf({ path }) {
  if (typeof path === 'string') return path;
  return path.length === 0 ? '' : `/${path.join('/')}`;
}

/** @param {UrlRecord} url @returns {string} */
const originOf = (url) =>
  typeof DEFAULT_PORTS[url.scheme] === 'number'
    ? `${url.scheme}://${hostOf(url)}`
    : machine().serializeURLOrigin(url);

/** @param {UrlRecord} url @returns {string} */
function hrefOf(url) {
  if (url.host === null || url.username !== '' || url.password !== '') {
    return machine().serializeURL(url);
  }
  const query = url.query === null ? '' : `?${url.query}`;
  const fragment = url.fragment === null ? '' : `#${url.fragment}`;
  return `${url.scheme}://${hostOf(url)}${pathnameOf(url)}${query}${fragment}`;
}

module.exports = { hostnameOf, hostOf, hrefOf, machine, originOf, parse, parsePart, pathnameOf };
