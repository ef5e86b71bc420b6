'use strict';
// url.resolve(): RFC 3986's merging of a reference with a base, which may itself be relative.

const { isSlashed, pathOf } = require('internal/url/legacy_parse');

/** @typedef {import('internal/url/legacy_parse').Parts} Parts */

/** @param {string} path @param {boolean} isRooted if not, a ".." with nothing to undo stays */
function removeDotSegments(path, isRooted) {
  const segments = path.split('/');
  if (path[0] === '/') segments.shift();
  /** @type {string[]} */
  const kept = [];
  for (const segment of segments) {
    if (segment !== '..') {
      if (segment !== '.') kept.push(segment);
    } else if (kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (!isRooted) kept.push(segment);
  }
  if (/^\.\.?$/.test(segments.at(-1) ?? '') && kept.at(-1) !== '') kept.push('');
  return (isRooted ? '/' : '') + kept.join('/');
}

/** @param {string} base @param {string} reference */
const mergePaths = (base, reference) =>
  reference[0] === '/' ? reference : base.slice(0, base.lastIndexOf('/') + 1) + reference;

/** @param {Parts} url @param {Parts} reference */
function switchProtocol(url, reference) {
  const { slashes } = url;
  Object.assign(url, reference);
  if (!isSlashed(url.protocol)) return;
  url.slashes ||= slashes;
  if (url.host || url.protocol === 'file:') return;
  // With no host of its own, as in "https:a/b", its first segment serves as one.
  const [host, ...segments] = (url.pathname ?? '').replace(/^\/+/, '').split('/');
  Object.assign(url, { host, hostname: host, pathname: `/${segments.join('/')}` });
}

/** @param {Parts} url @param {Parts} reference */
function followHierarchy(url, reference) {
  let path = url.pathname ?? '';
  if (reference.host) {
    if (reference.host !== url.host || reference.auth) url.auth = reference.auth;
    const { host, hostname, port } = reference;
    Object.assign(url, { host, hostname, port });
    path = reference.pathname ?? '';
  } else if (reference.pathname) {
    if (reference.host === '' && url.host) url.host = url.hostname = '';
    path = mergePaths(path, reference.pathname);
  }
  url.pathname = (path && removeDotSegments(path, Boolean(url.host) || path[0] === '/')) || null;
}

/** In "mailto:a@b/c" and the like, the host is only the first segment of the path. @param {Parts} url @param {Parts} reference */
function followOpaque(url, reference) {
  /** @param {Parts} parts */
  const wholePath = ({ host, pathname }) => `${host ?? ''}${pathname ?? ''}`;
  const own = wholePath(reference);
  if (own === '') return;
  const hasAuthority = reference.protocol || reference.slashes;
  const merged = hasAuthority ? own : mergePaths(wholePath(url), own);
  const path = removeDotSegments(merged, merged[0] === '/').replace(/^(\.\.\/)+/, '');
  const [, auth, host, pathname] = /^(?:([^/@]+)@)?([^/]*)(.*)$/s.exec(path) ?? [];
  if (auth || reference.auth || (hasAuthority && host !== url.host))
    url.auth = auth ?? reference.auth;
  Object.assign(url, { host, hostname: host, port: null, pathname: pathname || null });
}

/** @param {Parts} url a copy of the base, to change @param {Parts} reference */
function resolveInto(url, reference) {
  url.hash = reference.hash;
  if (reference.slashes && !reference.protocol) {
    Object.assign(url, reference, { protocol: url.protocol });
    if (isSlashed(url.protocol) && url.hostname) url.pathname ??= '/';
  } else if (reference.protocol && reference.protocol !== url.protocol) {
    switchProtocol(url, reference);
  } else if (reference.host || reference.pathname || reference.search) {
    if (url.protocol && !isSlashed(url.protocol)) followOpaque(url, reference);
    else followHierarchy(url, reference);
    url.slashes ||= reference.slashes;
    url.search = reference.search;
    url.query = reference.query;
  }
  url.path = pathOf(url);
  url.href = url.format();
}

module.exports = { resolveInto };
