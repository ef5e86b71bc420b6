'use strict';
// url.parse(): Node's own lenient reading of a URL, from before the Standard.

const { escapeAscii } = require('internal/url/percent');

/** @typedef {Record<string, any>} Parts */

/** Whether "//" and a path belong to the protocol. @param {string | null | undefined} protocol */
const isSlashed = (protocol) => /^(?:https?|ftp|gopher|file|wss?):?$/.test(protocol ?? '');

/** What a server sees in nearly every request: a path and a query, with nothing to mend. */
const REQUEST_TARGET = /^\/[!"$-?A-[\]-~]*$/;
/** The same, once trimmed, with any other characters but spaces. */
const BARE_PATH = /^\/\/?(?!\/)[^?#@\s]*(?:\?[^#\s]*)?$/;

/** @param {number} code */
const isBlank = (code) => code <= 0x20 || code === 0xa0 || code === 0xfeff;

/** Trims, and reads backslashes before the query as slashes. @param {string} text */
function clean(text) {
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text.charCodeAt(start))) start++;
  while (start < end && isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end).replace(/^[^?#]*/, (head) => head.replaceAll('\\', '/'));
}

/** @param {string} name @param {string} input */
function toHostname(name, input) {
  if (name.length > 255 || name === '') return '';
  const isIpv6 = name[0] === '[' && name.endsWith(']');
  const ascii = isIpv6 ? name.toLowerCase() : require('internal/url/idna').toASCII(name);
  // Mapping to ASCII can produce a delimiter, which would move the end of the host.
  const forbidden = isIpv6 ? /[\0\t\n\r #%/<>?@\\^|]/ : /[\0\t\n\r #%/:<>?@[\\\]^|]/;
  if (!ascii || forbidden.test(ascii)) throw require('internal/url/url').invalidUrl(input);
  return ascii;
}

/** Takes a port off the end of `host`, and sets `hostname`. @param {Parts} url */
function splitHost(url) {
  const match = /:(\d*)$/.exec(url.host);
  if (match?.[1]) url.port = match[1];
  const hostname = match ? url.host.slice(0, match.index) : url.host;
  if (hostname) url.hostname = hostname;
}

/** Returns the text after the host. @param {Parts} url @param {string} text @param {string} input */
function takeAuthority(url, text, input) {
  const end = text.search(/[/?#]|$/);
  const authority = text.slice(0, end).replace(/[\t\n\r]/g, '');
  const at = authority.lastIndexOf('@');
  if (at >= 0) url.auth = decodeURIComponent(authority.slice(0, at));
  const afterAuth = authority.slice(at + 1);
  const hostEnd = afterAuth.search(/[ "%';<>\\^`{|}]|$/);
  url.host = afterAuth.slice(0, hostEnd);
  splitHost(url);

  const name = url.hostname ?? '';
  const isIpv6 = name[0] === '[' && name.endsWith(']');
  if (!isIpv6 && name.includes(':')) {
    throw require('internal/errors').invalidArgValue('url', 'Invalid port in url', input);
  }
  const hostname = toHostname(name, input);
  url.host = url.port ? `${hostname}:${url.port}` : hostname;
  url.hostname = isIpv6 ? hostname.slice(1, -1) : hostname;
  const rest = afterAuth.slice(hostEnd) + text.slice(end);
  return isIpv6 && rest[0] !== '/' ? `/${rest}` : rest;
}

/** @param {Parts} url @param {string} text @param {unknown} parsesQuery */
function takePathAndQuery(url, text, parsesQuery) {
  const mark = text.indexOf('?');
  const query = mark < 0 ? null : text.slice(mark + 1);
  url.pathname = (mark < 0 ? text : text.slice(0, mark)) || null;
  url.search = mark < 0 ? null : text.slice(mark);
  url.query = parsesQuery ? require('querystring').parse(query) : query;
}

/**
 * @param {Parts} url a blank Url to fill
 * @param {string} input
 * @param {unknown} parsesQuery
 * @param {unknown} slashesDenoteHost
 */
function parseInto(url, input, parsesQuery, slashesDenoteHost) {
  const isTarget = REQUEST_TARGET.test(input) && input[1] !== '/';
  let rest = isTarget ? input : clean(input);
  if (!slashesDenoteHost && (isTarget || BARE_PATH.test(rest))) {
    takePathAndQuery(url, rest, parsesQuery);
    url.path = url.href = rest;
    return;
  }

  const protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  url.protocol = protocol;
  rest = rest.slice(protocol?.length);
  if (protocol !== 'javascript:') {
    const mayHaveHost = slashesDenoteHost || protocol || /^\/\/[^@/]+@[^@/]/.test(rest);
    if (mayHaveHost && rest.startsWith('//')) {
      url.slashes = true;
      rest = rest.slice(2);
    }
    if (url.slashes || (protocol && !isSlashed(protocol))) rest = takeAuthority(url, rest, input);
    rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, escapeAscii);
  }

  const mark = rest.indexOf('#');
  if (mark >= 0) url.hash = rest.slice(mark);
  takePathAndQuery(url, mark < 0 ? rest : rest.slice(0, mark), parsesQuery);
  if (isSlashed(protocol) && url.hostname) url.pathname ??= '/';
  url.path = pathOf(url);
  url.href = url.format();
}

/** @param {Parts} url */
const pathOf = ({ pathname, search }) => `${pathname ?? ''}${search ?? ''}` || null;

/** @param {Parts} url */
function authorityOf({ auth, host, hostname, port }) {
  const user = auth ? `${require('querystring').escape(auth).replaceAll('%3A', ':')}@` : '';
  if (host) return user + host;
  if (!hostname) return '';
  const isBare = hostname.includes(':') && !(hostname[0] === '[' && hostname.endsWith(']'));
  return `${user}${isBare ? `[${hostname}]` : hostname}${port ? `:${port}` : ''}`;
}

/** @param {string} mark @param {string} text */
const startingWith = (mark, text) => (text === '' || text[0] === mark ? text : mark + text);

/** @param {Parts} url */
function formatParts(url) {
  let protocol = url.protocol || '';
  if (protocol && !protocol.endsWith(':')) protocol += ':';
  let authority = authorityOf(url);
  let pathname = `${url.pathname || ''}`.replace(/[#?]/g, escapeAscii);
  if (url.slashes || (authority && isSlashed(protocol))) {
    authority = `//${authority}`;
    pathname = startingWith('/', pathname);
  } else if (protocol === 'file:') {
    authority = '//';
  }
  const query = typeof url.query === 'object' ? require('querystring').stringify(url.query) : '';
  const search = `${url.search || (query && `?${query}`)}`.replaceAll('#', '%23');
  const hash = startingWith('#', `${url.hash || ''}`);
  return `${protocol}${authority}${pathname}${startingWith('?', search)}${hash}`;
}

module.exports = { formatParts, isSlashed, parseInto, pathOf, splitHost };
