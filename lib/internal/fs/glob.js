'use strict';
// The plan for glob. It reads only the folders that a pattern can lead into.

const { GLOBSTAR, Minimatch } = require('npm:minimatch');
const { basename, dirname, join, resolve } = require('path');
const { shown } = require('internal/fs/plan');
const { toPath } = require('internal/fs/arguments');
const { leadsToFolder, listFolder } = require('internal/fs/folders');
const metadata = require('internal/fs/metadata');
const { makeDirent, typeOfMode } = require('internal/fs/stats');
const { invalidArgType } = require('internal/errors');
const { validateObject, validateString } = require('internal/validate');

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
  /** @type {(path: string, entry: any) => boolean} */
  #isExcluded = () => false;

  /** @param {any} options */
  constructor({ cwd, exclude, withFileTypes }) {
    this.#root = cwd == null ? '.' : shown(toPath(cwd, 'options.cwd'));
    this.#withFileTypes = withFileTypes;
    if (typeof exclude === 'function') {
      this.#isExcluded = (path, entry) => exclude(withFileTypes ? entry : path);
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

  /** @param {string} path @returns {FsSteps<any[]>} */
  *#children(path) {
    /** @type {import('internal/fs/folders').Listed[]} */
    const listing =
      this.#listings.get(path) ?? (yield ifReadable(listFolder(this.#locate(path)))) ?? [];
    this.#listings.set(path, listing);
    return listing.map(({ entry }) => entry);
  }

  /** @param {string} path @param {any} entry @param {any[]} parts @returns {FsSteps} */
  *#enter(path, entry, parts) {
    if (entry && !this.#isExcluded(path, entry)) yield* this.#visit(path, entry, parts);
  }

  /** @param {string} path @param {any} entry @param {any[]} parts what is left to match below it @returns {FsSteps} */
  *#visit(path, entry, parts) {
    if (parts.length === 0) {
      this.#matches.set(path, entry);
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
    if (part === GLOBSTAR) yield this.#visit(path, entry, rest);
    for (const child of yield this.#children(path)) {
      // A wildcard does not lead through links, which may form a loop.
      if (rest.length > 0 && !child.isDirectory()) continue;
      const next = join(path, child.name);
      if (part !== GLOBSTAR) {
        if (part.test(child.name)) yield this.#enter(next, child, rest);
      } else if (!child.name.startsWith('.')) {
        yield this.#enter(next, child, child.isDirectory() ? parts : rest);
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
