'use strict';
// The plan for glob. It reads only the folders that a pattern can lead into.

const { GLOBSTAR, Minimatch } = require('npm:minimatch');
const { basename, dirname, join, relative, resolve } = require('path');
const { shown } = require('internal/fs/plan');
const { toPath } = require('internal/fs/arguments');
const { leadsToFolder, listFolder } = require('internal/fs/folders');
const metadata = require('internal/fs/metadata');
const { makeDirent, typeOfMode } = require('internal/fs/stats');
const { invalidArgType } = require('internal/errors');
const {
  validateBoolean,
  validateInteger,
  validateObject,
  validateString,
} = require('internal/validate');

const SYNTAX = {
  windowsPathsNoEscape: true,
  nonegate: true,
  nocomment: true,
  optimizationLevel: 2,
};

/** @param {any} patterns @param {string} name @returns {string[]} */
function toList(patterns, name) {
  if (!Array.isArray(patterns)) validateString(patterns, name);
  else patterns.forEach((pattern, i) => validateString(pattern, `${name}[${i}]`));
  return [patterns].flat();
}

/** What cannot be read has no matches. @param {any} plan @returns {FsSteps} */
function* ifReadable(plan) {
  try {
    return yield plan;
  } catch (error) {
    if (error.syscall === undefined) throw error;
  }
}

class Search {
  /** Entries by the path that matched. @type {Map<string, any>} */
  #matches = new Map();
  /** @type {Map<string, any[]>} */
  #listings = new Map();
  #root;
  #withFileTypes;
  #followsLinks;
  #maxDepth;
  /** By a list of patterns. @type {(path: string, entry: any) => boolean} */
  #isExcluded = () => false;
  /**
   * By a function. Node gives it the name of each entry that `**` meets, and the path of each
   * folder that it is about to search.
   * @type {(text: string, entry: any) => boolean}
   */
  #isRejected = () => false;
  /** What `**` has met and the pattern at hand may not enter. @type {Set<string>} */
  #closed = new Set();

  /** @param {any} options */
  constructor({ cwd, exclude, followSymlinks, maxDepth, withFileTypes }) {
    this.#root = cwd == null ? '.' : shown(toPath(cwd, 'options.cwd'));
    this.#withFileTypes = withFileTypes;
    this.#followsLinks = followSymlinks ?? false;
    validateBoolean(this.#followsLinks, 'options.followSymlinks');
    this.#maxDepth = maxDepth ?? Infinity;
    if (this.#maxDepth !== Infinity) validateInteger(maxDepth, 'options.maxDepth', 0);
    if (typeof exclude === 'function') {
      this.#isRejected = (text, entry) => exclude(withFileTypes ? entry : text);
    } else if (Array.isArray(exclude)) {
      const matchers = toList(exclude, 'options.exclude').map(
        (pattern) => new Minimatch(resolve(this.#root, pattern), SYNTAX),
      );
      this.#isExcluded = (path, entry) => {
        const full = resolve(this.#root, path) + (entry.isDirectory() ? '/' : '');
        return matchers.some((matcher) => matcher.match(full));
      };
    } else if (exclude != null) {
      throw invalidArgType('options.exclude', ['string[]', 'function'], exclude);
    }
  }

  /** @param {string[]} patterns @returns {FsSteps} */
  *run(patterns) {
    for (const parts of patterns.flatMap((pattern) => new Minimatch(pattern, SYNTAX).set)) {
      this.#closed.clear();
      const isAbsolute = parts[0] === '' && parts.length > 1;
      const start = isAbsolute ? '/' : '.';
      const entry = yield ifReadable(this.#entryAt(start));
      if (entry) yield this.#visit(start, entry, parts.slice(isAbsolute ? 1 : 0));
    }
    return [...(this.#withFileTypes ? this.#matches.values() : this.#matches.keys())];
  }

  /** @param {string} path */
  #locate = (path) => (path.startsWith('/') ? path : join(this.#root, path));

  /** @param {string} path @returns {FsSteps} */
  *#entryAt(path) {
    const full = this.#locate(path);
    return makeDirent(basename(full), typeOfMode((yield metadata.lstat(full)).mode), dirname(full));
  }

  /** The way from the root. @param {string} path */
  #stepsTo = (path) => relative(this.#root, this.#locate(path)).split('/').filter(Boolean);

  /** @param {string} path */
  #isTooDeep = (path) => this.#maxDepth < Infinity && this.#stepsTo(path).length > this.#maxDepth;

  /** Whether all that is in a folder is too deep. @param {string} path */
  #isDeepest(path) {
    if (this.#maxDepth === Infinity) return false;
    const steps = this.#stepsTo(path);
    return steps.length >= this.#maxDepth && steps.at(-1) !== '..';
  }

  /** Whether a link leads to a folder on the way to itself. @param {string} path @returns {FsSteps<boolean>} */
  *#isLoop(path) {
    const target = yield ifReadable(metadata.realpath(this.#locate(path)));
    for (let above = path; above !== dirname(above);) {
      above = dirname(above);
      if (target === (yield ifReadable(metadata.realpath(this.#locate(above))))) return true;
    }
    return false;
  }

  /** @param {string} path @returns {FsSteps<any[]>} */
  *#children(path) {
    if (this.#isDeepest(path)) return [];
    /** @type {import('internal/fs/folders').Listed[]} */
    const listing =
      this.#listings.get(path) ?? (yield ifReadable(listFolder(this.#locate(path)))) ?? [];
    this.#listings.set(path, listing);
    return listing.map(({ entry }) => entry);
  }

  /** @param {string} path @param {any} entry @param {any[]} parts @returns {FsSteps} */
  *#enter(path, entry, parts) {
    if (!entry || this.#closed.has(path) || this.#isExcluded(path, entry)) return;
    if (parts.length > 0 && this.#isRejected(path, entry)) return;
    yield* this.#visit(path, entry, parts);
  }

  /** @param {string} path @param {any} entry @param {any[]} parts what is left to match below it @returns {FsSteps} */
  *#visit(path, entry, parts) {
    if (parts.length === 0) {
      if (!this.#isTooDeep(path)) this.#matches.set(path, entry);
      return;
    }
    if (
      !entry.isDirectory() &&
      !(entry.isSymbolicLink() && (yield leadsToFolder(this.#locate(path))))
    )
      return;
    const [part, ...rest] = parts;
    if (typeof part === 'string') {
      const next = join(path, part);
      yield this.#enter(next, yield ifReadable(this.#entryAt(next)), rest);
      return;
    }
    if (part === GLOBSTAR) {
      yield this.#descend(path, entry, parts);
      return;
    }
    for (const child of yield this.#children(path)) {
      if (!part.test(child.name)) continue;
      const next = join(path, child.name);
      if (rest.length === 0 || child.isDirectory() || (yield this.#isFollowed(next, child))) {
        yield this.#enter(next, child, rest);
      }
    }
  }

  /** A wildcard leads through a link only on request. @param {string} path @param {any} entry @returns {FsSteps<boolean>} */
  *#isFollowed(path, entry) {
    return (
      this.#followsLinks && entry.isSymbolicLink() && (yield leadsToFolder(this.#locate(path)))
    );
  }

  /** @param {string} path @param {any} entry @param {any[]} parts which begin with `**` @returns {FsSteps} */
  *#descend(path, entry, parts) {
    const rest = parts.slice(1);
    /** @type {any[]} */
    const children = yield this.#children(path);
    for (const child of children) {
      const isBarred = rest.length > 1 && child.isSymbolicLink() && !this.#followsLinks;
      if (this.#isRejected(child.name, child) || isBarred) this.#closed.add(join(path, child.name));
    }
    yield this.#visit(path, entry, rest);
    for (const child of children) {
      if (child.name.startsWith('.')) continue;
      const next = join(path, child.name);
      const isFollowed = this.#followsLinks && (yield this.#isFollowed(next, child));
      if (child.isDirectory() || (isFollowed && !(yield this.#isLoop(next)))) {
        yield this.#enter(next, child, parts);
      } else if (rest.length === 0 || (isFollowed && rest[0] === '')) {
        yield this.#enter(next, child, []);
      }
    }
  }
}

/** @param {any} patterns @param {any} [options] */
function glob(patterns, options = {}) {
  validateObject(options, 'options');
  return new Search(options).run(toList(patterns, 'patterns'));
}

module.exports = { glob };
