'use strict';
// From a URL to a path, request options or text, and from a path to a URL.

const fileUrl = require('internal/file_url');
const { toUnicode } = require('internal/url/idna');
const { decodeToBytes } = require('internal/url/percent');
const records = require('internal/url/record');
const { URL } = require('internal/url/url');
const { validateObject, validateString } = require('internal/validate');
const { requireArguments } = require('internal/web/interface');

/** @typedef {{ windows?: boolean }} PathOptions */

const errors = () => require('internal/errors');

/** @param {any} path */
function toUrl(path) {
  if (typeof path === 'string') return new URL(path);
  if (fileUrl.isUrl(path)) return path;
  throw errors().invalidArgType('path', ['string', 'URL'], path);
}

/** With its escapes still in it. @param {URL} url */
function windowsPathOf(url) {
  const path = url.pathname.replaceAll('/', '\\');
  if (url.hostname !== '') return `\\\\${toUnicode(url.hostname)}${path}`;
  if (/^\\[a-z](:|%3a)/i.test(path)) return path.slice(1);
  throw fileUrl.invalidPath(url, 'must be absolute');
}

/** @param {unknown} path @param {PathOptions} [options] */
function fileURLToPath(path, options = undefined) {
  const url = toUrl(path);
  if (!options?.windows) return fileUrl.urlToPath(url);
  fileUrl.requireFileScheme(url);
  if (/%2f|%5c/i.test(url.pathname)) {
    throw fileUrl.invalidPath(url, 'must not include encoded \\ or / characters');
  }
  return decodeURIComponent(windowsPathOf(url));
}

/** @param {unknown} path @param {PathOptions} [options] */
function fileURLToPathBuffer(path, options = undefined) {
  const url = toUrl(path);
  if (options?.windows) fileUrl.requireFileScheme(url);
  else fileUrl.requireLocalFile(url);
  return decodeToBytes(options?.windows ? windowsPathOf(url) : url.pathname);
}

/** @param {string} path */
function windowsHrefOf(path) {
  const escape = (/** @type {string} */ text) => fileUrl.escapePath(text.replaceAll('\\', '/'));
  const share = /^\\\\(?:\?\\UNC\\|(?!\?\\))([^\\]*)(.*)$/s.exec(path);
  if (share === null) {
    const resolved = require('path/win32').resolve(path.replace(/^\\\\\?\\/, ''));
    const end = /[\\/]$/.test(path) && !resolved.endsWith('\\') ? '/' : '';
    return `file:///${escape(resolved.replace(/^\\/, ''))}${end}`;
  }
  const [, server, rest] = share;
  if (rest === '') throw errors().invalidArgValue('path', path, 'Missing UNC resource path');
  if (server === '') throw errors().invalidArgValue('path', path, 'Empty UNC servername');
  return `file://${server}${escape(rest)}`;
}

/** @param {string} path @param {PathOptions} [options] */
function pathToFileURL(path, options = undefined) {
  validateString(path, 'path');
  if (options?.windows) return new URL(windowsHrefOf(path));
  const resolved = require('path').resolve(path);
  const end = path.endsWith('/') && resolved !== '/' ? '/' : '';
  return new URL(fileUrl.pathToHref(resolved + end));
}

/** @param {any} url @returns {Record<string, any>} */
function urlToHttpOptions(url) {
  if (url === null || typeof url !== 'object') throw errors().invalidArgType('url', 'object', url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = Object.assign(Object.create(null), url, {
    protocol,
    hostname: hostname?.[0] === '[' ? hostname.slice(1, -1) : hostname,
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
  });
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = [username, password].map(decodeURIComponent).join(':');
  return options;
}

/** @param {unknown} domain */
function domainToASCII(domain) {
  requireArguments(arguments.length, 'domain');
  const record = /** @type {records.UrlRecord} */ (records.parse('ws://x'));
  record.host = null;
  records.parsePart(record, 'hostname', `${domain}`.toWellFormed());
  return records.hostnameOf(record);
}

/** @param {unknown} domain */
function domainToUnicode(domain) {
  requireArguments(arguments.length, 'domain');
  return toUnicode(domainToASCII(domain));
}

/** @param {URL} url @param {any} [options] */
function formatUrl(url, options) {
  if (options) validateObject(options, 'options');
  /** @param {string} name @param {boolean} byDefault */
  const wants = (name, byDefault) => options?.[name] ?? byDefault;
  const record = /** @type {records.UrlRecord} */ (records.parse(url.href));
  if (!wants('fragment', true)) record.fragment = null;
  if (!wants('search', true)) record.query = null;
  if (!wants('auth', true)) record.username = record.password = '';
  if (wants('unicode', false) && url.hostname) record.host = toUnicode(url.hostname);
  return records.hrefOf(record);
}

module.exports = {
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  fileURLToPathBuffer,
  formatUrl,
  pathToFileURL,
  urlToHttpOptions,
};
