'use strict';
// What POSIX and Windows paths share: everything but their roots and separators.

const { validateObject, validateString } = require('internal/validate');

const DOT = 46;

/** @typedef {{ root: string, dir: string, base: string, ext: string, name: string }} ParsedPath */

/**
 * Drops empty and "." components, and lets each ".." cancel the one before it.
 * @param {string} path with no root, and no separator but `sep`
 * @param {string} sep
 * @param {boolean} mayClimb whether a ".." with nothing to cancel stays
 */
function collapse(path, sep, mayClimb) {
  /** @type {string[]} */
  const kept = [];
  for (const name of path.split(sep)) {
    if (name === '' || name === '.') continue;
    if (name !== '..') kept.push(name);
    else if (kept.length > 0 && kept[kept.length - 1] !== '..') kept.pop();
    else if (mayClimb) kept.push(name);
  }
  return kept.join(sep);
}

/** @param {string[]} paths @param {string} sep */
function joinNonEmpty(paths, sep) {
  let joined = '';
  for (const path of paths) {
    validateString(path, 'path');
    if (path !== '') joined = joined === '' ? path : joined + sep + path;
  }
  return joined;
}

/** @param {string[]} left @param {string[]} right */
function countShared(left, right) {
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared++;
  return shared;
}

/** The way between two lists of components that begin with `shared` equal ones.
 * @param {string[]} from @param {string[]} to @param {number} shared */
const route = (from, to, shared) => [...from.slice(shared).fill('..'), ...to.slice(shared)];

/** @param {string} base */
function extensionOf(base) {
  const dot = base.lastIndexOf('.');
  return dot <= 0 || base === '..' ? '' : base.slice(dot);
}

/**
 * Makes the functions that take a path apart or put one together.
 * @param {object} syntax
 * @param {string} syntax.sep
 * @param {string} syntax.platform
 * @param {(code: number) => boolean} syntax.isSeparator
 * @param {(path: string) => number} syntax.rootLength
 * @param {(path: string) => number} syntax.driveLength
 */
function componentFunctions({ sep, platform, isSeparator, rootLength, driveLength }) {
  /** @param {string} path @param {number} floor */
  function endOfLast(path, floor) {
    let end = path.length;
    while (end > floor && isSeparator(path.charCodeAt(end - 1))) end--;
    return end;
  }

  /** @param {string} path @param {number} floor @param {number} end */
  function startOfLast(path, floor, end) {
    let start = end;
    while (start > floor && !isSeparator(path.charCodeAt(start - 1))) start--;
    return start;
  }

  /** @param {string} path @param {number} floor */
  function lastComponent(path, floor) {
    const end = endOfLast(path, floor);
    return path.slice(startOfLast(path, floor, end), end);
  }

  /** @param {string} path */
  function dirname(path) {
    validateString(path, 'path');
    const root = rootLength(path);
    const start = startOfLast(path, root, endOfLast(path, root));
    if (start === root) return root === 0 ? '.' : path.slice(0, root);
    // POSIX lets a system give two leading slashes a meaning of their own.
    if (sep === '/' && root === 1 && start === 2) return '//';
    return path.slice(0, start - 1);
  }

  /** @param {string} path @param {string} [suffix] */
  function basename(path, suffix) {
    if (suffix !== undefined) validateString(suffix, 'suffix');
    validateString(path, 'path');
    if (suffix === path) return '';
    const base = lastComponent(path, driveLength(path));
    return suffix && base !== suffix && base.endsWith(suffix)
      ? base.slice(0, -suffix.length)
      : base;
  }

  /** @param {string} path */
  function extname(path) {
    validateString(path, 'path');
    return extensionOf(lastComponent(path, driveLength(path)));
  }

  /** @param {Partial<ParsedPath>} pathObject */
  function format(pathObject) {
    validateObject(pathObject, 'pathObject');
    const { root, name, ext } = pathObject;
    const dir = pathObject.dir || root;
    const dot = ext && `${ext}`.charCodeAt(0) !== DOT ? '.' : '';
    const base = pathObject.base || `${name || ''}${dot}${ext || ''}`;
    if (!dir) return base;
    return dir === root ? `${dir}${base}` : `${dir}${sep}${base}`;
  }

  /** @param {string} path @returns {ParsedPath} */
  function parse(path) {
    validateString(path, 'path');
    const root = path.slice(0, rootLength(path));
    const end = endOfLast(path, root.length);
    const start = startOfLast(path, root.length, end);
    const dir = start === root.length ? root : path.slice(0, start - 1);
    const base = path.slice(start, end);
    const ext = extensionOf(base);
    return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
  }

  /** @param {string} path @param {string} pattern @returns {boolean} */
  function matchesGlob(path, pattern) {
    validateString(path, 'path');
    validateString(pattern, 'pattern');
    return require('npm:minimatch').minimatch(path, pattern, {
      platform,
      nocomment: true,
      nonegate: true,
      optimizationLevel: 2,
      windowsPathsNoEscape: true,
    });
  }

  return { dirname, basename, extname, format, parse, matchesGlob };
}

module.exports = { collapse, componentFunctions, countShared, joinNonEmpty, route };
