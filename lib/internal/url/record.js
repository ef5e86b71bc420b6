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
 * @property {string | string[] | null} path a string if it is opaque; null until it is split
 * @property {string} [pathname] the path before it is split
 * @property {string | null} query
 * @property {string | null} fragment
 */

/** @type {any} */
let loaded;
const machine = () => (loaded ??= require('npm:whatwg-url/lib/url-state-machine.js'));

const DEFAULT_PORTS = new Map(Object.entries({ http: 80, https: 443, ws: 80, wss: 443 }));
const LOCAL_FILE = { scheme: 'file', username: '', password: '', host: '', port: null };

// The engine compiles these to machine code only while no group in them is optional or repeated.
const PLAIN_START = /^([a-z]+):\/\/([a-z\d.-]*):?(\d*)/;
const ENDS_IN_NAME = /^[a-z][^.]*$|\.[a-z][^.]*$/;
const BYTE = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]\\d|\\d)';
const PLAIN_IPV4 = new RegExp(`^${BYTE}\\.${BYTE}\\.${BYTE}\\.${BYTE}$`);
const ODD_IN_PATH = /[^\w!$%&'()*+,./:;=@~-]|\/\.|\/%2[eE]/;
const ODD_IN_QUERY = /[^!$-&(-;=?-~]/;
const ODD_IN_FRAGMENT = /[^!#-;=?-_a-~]/;

/** @param {string} host */
const isPlainHost = (host) =>
  PLAIN_IPV4.test(host) || (ENDS_IN_NAME.test(host) && !host.includes('xn--'));

/**
 * @param {Omit<UrlRecord, 'path' | 'query' | 'fragment'>} start
 * @param {string} rest the text from the path on
 * @returns {UrlRecord | undefined}
 */
function withPlainRest({ scheme, username, password, host, port }, rest) {
  const hash = rest.indexOf('#');
  const fragment = hash < 0 ? null : rest.slice(hash + 1);
  const target = hash < 0 ? rest : rest.slice(0, hash);
  const mark = target.indexOf('?');
  const query = mark < 0 ? null : target.slice(mark + 1);
  const pathname = (mark < 0 ? target : target.slice(0, mark)) || '/';
  if (pathname[0] !== '/' || ODD_IN_PATH.test(pathname)) return undefined;
  if (query !== null && ODD_IN_QUERY.test(query)) return undefined;
  if (fragment !== null && ODD_IN_FRAGMENT.test(fragment)) return undefined;
  return { scheme, username, password, host, port, path: null, pathname, query, fragment };
}

/** As the state machine needs it. Most plain URLs never pay for this split. @param {UrlRecord} url */
function withSegments(url) {
  url.path ??= pathnameOf(url).slice(1).split('/');
  return url;
}

/** @param {string} input @param {UrlRecord} [base] */
function parsePlain(input, base) {
  if (input[0] === '/') {
    const keepsHost = base !== undefined && input[1] !== '/' && DEFAULT_PORTS.has(base.scheme);
    return keepsHost ? withPlainRest(base, input) : undefined;
  }
  if (input.startsWith('file:///')) return withPlainRest(LOCAL_FILE, input.slice('file://'.length));
  const match = PLAIN_START.exec(input);
  if (match === null) return undefined;
  const scheme = match[1];
  const host = match[2];
  const defaultPort = DEFAULT_PORTS.get(scheme);
  if (defaultPort === undefined || !isPlainHost(host)) return undefined;
  const given = match[3] === '' ? defaultPort : Number(match[3]);
  if (given > 0xffff) return undefined;
  const port = given === defaultPort ? null : given;
  const start = { scheme, username: '', password: '', host, port };
  return withPlainRest(start, input.slice(match[0].length));
}

/** @param {string} input @param {UrlRecord} [baseURL] @returns {UrlRecord | null} */
const parseAgainst = (input, baseURL) =>
  parsePlain(input, baseURL) ??
  machine().basicURLParse(input.toWellFormed(), { baseURL: baseURL && withSegments(baseURL) });

/** Null if either is invalid. @param {string} input @param {string} [base] */
function parse(input, base) {
  const baseRecord = base === undefined ? undefined : parseAgainst(base);
  return baseRecord === null ? null : parseAgainst(input, baseRecord);
}

/** Parses one part of a URL into it. @param {UrlRecord} url @param {string} stateOverride @param {string} text */
function parsePart(url, stateOverride, text) {
  machine().basicURLParse(text, { url: withSegments(url), stateOverride });
}

/** The usual ones are constants, which are quick to compare. @param {UrlRecord} url */
function protocolOf({ scheme }) {
  if (scheme === 'http') return 'http:';
  return scheme === 'https' ? 'https:' : `${scheme}:`;
}

/** @param {UrlRecord} url @returns {string} */
const hostnameOf = ({ host }) =>
  host === null || typeof host === 'string' ? (host ?? '') : machine().serializeHost(host);

/** @param {UrlRecord} url */
const hostOf = (url) => (url.port === null ? hostnameOf(url) : `${hostnameOf(url)}:${url.port}`);

/** @param {UrlRecord} url */
function pathnameOf({ path, pathname = '' }) {
  if (path === null) return pathname;
  if (typeof path === 'string') return path;
  return path.length === 0 ? '' : `/${path.join('/')}`;
}

/** @param {UrlRecord} url @returns {string} */
const originOf = (url) =>
  DEFAULT_PORTS.has(url.scheme)
    ? `${url.scheme}://${hostOf(url)}`
    : machine().serializeURLOrigin(url);

/** @param {UrlRecord} url @returns {string} */
function hrefOf(url) {
  if (url.host === null || url.username !== '' || url.password !== '') {
    return machine().serializeURL(withSegments(url));
  }
  const query = url.query === null ? '' : `?${url.query}`;
  const fragment = url.fragment === null ? '' : `#${url.fragment}`;
  return `${url.scheme}://${hostOf(url)}${pathnameOf(url)}${query}${fragment}`;
}

module.exports = {
  hostnameOf,
  hostOf,
  hrefOf,
  machine,
  originOf,
  parse,
  parsePart,
  pathnameOf,
  protocolOf,
};
