'use strict';
// POSIX paths, which are the host's.

const { defineLazy } = require('internal/lazy');
const {
  collapse,
  componentFunctions,
  countShared,
  joinNonEmpty,
  route,
} = require('internal/path/components');
const { validateString } = require('internal/validate');

const SLASH = 47;

/** Most paths have no empty, "." or ".." component, and need not be taken apart. */
const UNTIDY = /\/\/|(?:^|\/)\.\.?(?:\/|$)/;

/** @param {string} path */
const isRooted = (path) => path !== '' && path.charCodeAt(0) === SLASH;

/** @param {...string} paths @returns {string} */
function resolve(...paths) {
  let resolved = '';
  for (let i = paths.length - 1; !isRooted(resolved) && i >= -1; i--) {
    const path = i >= 0 ? paths[i] : require('process').cwd();
    if (typeof path !== 'string') validateString(path, `paths[${i}]`);
    if (path !== '') resolved = resolved === '' ? path : `${path}/${resolved}`;
  }
  if (!isRooted(resolved)) return collapse(resolved, '/', true) || '.';
  if (!UNTIDY.test(resolved) && !resolved.endsWith('/')) return resolved;
  return `/${collapse(resolved, '/', false)}`;
}

/** @param {string} path */
function normalize(path) {
  validateString(path, 'path');
  if (!UNTIDY.test(path)) return path || '.';
  const rooted = isRooted(path);
  const body = collapse(path, '/', !rooted);
  const trailer = path.endsWith('/') ? '/' : '';
  if (!rooted) return (body || '.') + trailer;
  return body === '' ? '/' : `/${body}${trailer}`;
}

/** @param {string} path */
function isAbsolute(path) {
  validateString(path, 'path');
  return isRooted(path);
}

/** @param {...string} paths */
function join(...paths) {
  return normalize(joinNonEmpty(paths, '/'));
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  if (from === to) return '';
  const [start, goal] = [from, to].map((path) => resolve(path).split('/').filter(Boolean));
  return route(start, goal, countShared(start, goal)).join('/');
}

/** @param {string} path */
function toNamespacedPath(path) {
  return path;
}

const { dirname, basename, extname, format, parse, matchesGlob } = componentFunctions({
  sep: '/',
  platform: 'posix',
  isSeparator: (code) => code === SLASH,
  rootLength: (path) => (isRooted(path) ? 1 : 0),
  driveLength: () => 0,
});

const posix = {
  resolve,
  normalize,
  isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname,
  basename,
  extname,
  format,
  parse,
  matchesGlob,
  sep: '/',
  delimiter: ':',
};
defineLazy(posix, 'win32', () => require('path/win32'));
Object.assign(posix, { posix, _makeLong: toNamespacedPath });

module.exports = posix;
