'use strict';
// Between POSIX paths and file URLs, without the URL parser, which start-up cannot afford.

const { isPlainPath } = binding('loader');

/** @typedef {{ protocol: string, hostname: string, pathname: string }} FileUrl */

/** A URL of any implementation, but not a result of url.parse(). @param {any} value */
const isUrl = (value) =>
  Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

/** @param {string} code @param {string} message @param {object} [properties] */
const invalid = (code, message, properties) =>
  require('internal/errors').codedError(TypeError, `ERR_INVALID_${code}`, message, properties);

/** @param {FileUrl} url @param {string} reason */
const invalidPath = (url, reason) =>
  invalid('FILE_URL_PATH', `File URL path ${reason}`, { input: url });

/** @param {FileUrl} url */
function requireFileScheme(url) {
  if (url.protocol !== 'file:') throw invalid('URL_SCHEME', 'The URL must be of scheme file');
}

/** @param {FileUrl} url */
function requireLocalFile(url) {
  requireFileScheme(url);
  if (url.hostname === '') return;
  throw invalid('FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
}

/** @param {FileUrl} url */
function urlToPath(url) {
  requireLocalFile(url);
  if (/%2f/i.test(url.pathname)) throw invalidPath(url, 'must not include encoded / characters');
  return decodeURIComponent(url.pathname);
}

/** @param {string} href */
const needsParser = (href) =>
  // It is no file URL, or has a host, a drive or an odd character.
  !/^file:\/\/\/[\w./%@+,=~$!&'()*;-]*$/.test(href) ||
  // Dot segments, which the parser removes, and escapes that might make one or hide a slash.
  /\/\.\.?\/|\/\.\.?$|%2[ef]/i.test(href);

/** @param {string} href */
function hrefToPath(href) {
  const path = href.slice('file://'.length);
  if (href.startsWith('file:///') && isPlainPath(path) && !path.includes('/.')) return path;
  if (needsParser(href)) return urlToPath(new (require('internal/url/url').URL)(href));
  return path.includes('%') ? decodeURIComponent(path) : path;
}

/** @param {string} path */
const escapePath = (path) =>
  path.replace(/[^\w!$&'()*+,./:;=@-]+/g, (run) =>
    encodeURIComponent(run.toWellFormed()).replaceAll('~', '%7E'),
  );

/** @param {string} path absolute and normalized */
const pathToHref = (path) => `file://${isPlainPath(path) ? path : escapePath(path)}`;

/** @param {string} file a path or a URL */
const isInPackage = (file) => /[/\\]node_modules[/\\]/.test(file);

module.exports = {
  isInPackage,
  escapePath,
  hrefToPath,
  invalidPath,
  isUrl,
  pathToHref,
  requireFileScheme,
  requireLocalFile,
  urlToPath,
};
