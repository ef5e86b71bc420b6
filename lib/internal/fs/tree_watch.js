'use strict';
// Recursive watching. inotify sees one folder deep, so each folder has a watch of its own, and a
// new one is listed for what it gained before its watch began. As in Node, a change to what a
// link leads to is told as a rename of the link, and the tree behind a link is not entered.

const { join } = require('path');
const { listFolder } = require('internal/fs/folders');
const metadata = require('internal/fs/metadata');
const { EVENTS, PathWatch } = require('internal/fs/path_watch');
const { runSync } = require('internal/fs/plan');

/**
 * @typedef {object} Folder
 * @property {string} path from the root
 * @property {PathWatch} [watch]
 * @property {Map<string, PathWatch>} [links] watches on what its links lead to
 * @property {Map<string, Folder | null>} entries null for what is no folder
 */

/** What may befall one entry without harm to the rest of the tree. */
const OUT_OF_REACH = ['ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP'];

class TreeWatch {
  #root;
  #listener;
  /** @type {Folder} */
  #top = { path: '', entries: new Map() };
  #isReferenced = true;
  /** Told once the tree is up to date, as a listener may close the watch. @type {string[]} */
  #renamed = [];

  /**
   * @param {string} root
   * @param {{ onChange(type: string, path: string): void, onError(error: Error): void,
   *   isIgnored(path: string): boolean }} listener
   */
  constructor(root, listener) {
    this.#root = root;
    this.#listener = listener;
    try {
      this.#enter(this.#top);
    } catch (error) {
      this.close();
      throw error;
    }
    this.#renamed = [];
  }

  /** Watches what is now at the folder's path, and brings its entries up to date. @param {Folder} folder */
  #enter(folder) {
    const full = join(this.#root, folder.path);
    const earlier = folder.watch;
    const onChange = this.#onEvent.bind(this, folder);
    folder.watch = new PathWatch(full, 'utf8', onChange, this.#listener.onError);
    earlier?.close();
    if (!this.#isReferenced) folder.watch.unref();
    const missing = new Set(folder.entries.keys());
    for (const { entry } of runSync(listFolder(full))) {
      missing.delete(entry.name);
      this.#update(folder, entry.name, entry);
    }
    for (const name of missing) this.#update(folder, name, undefined);
  }

  /** @param {Folder} folder @param {string} name @param {any} found its Stats or Dirent, if it exists */
  #update(folder, name, found) {
    const path = join(folder.path, name);
    if (this.#listener.isIgnored(path)) return;
    const known = folder.entries.get(name);
    const isFolder = found?.isDirectory();
    if (known && !isFolder) this.#visit(known, (watch) => watch.close());
    this.#updateLink(folder, name, found?.isSymbolicLink());
    if (!found) {
      if (folder.entries.delete(name)) this.#renamed.push(path);
      return;
    }
    if (known === undefined || isFolder !== (known !== null)) this.#renamed.push(path);
    const inner = isFolder ? (known ?? { path, entries: new Map() }) : null;
    folder.entries.set(name, inner);
    if (inner) ifReachable(() => this.#enter(inner));
  }

  /** @param {Folder} folder @param {string} name @param {boolean | undefined} isLink */
  #updateLink(folder, name, isLink) {
    folder.links?.get(name)?.close();
    folder.links?.delete(name);
    if (!isLink) return;
    const path = join(folder.path, name);
    const onChange = () => this.#listener.onChange('rename', path);
    const full = join(this.#root, path);
    const watch = ifReachable(() => new PathWatch(full, 'utf8', onChange, this.#listener.onError));
    if (!watch) return;
    if (!this.#isReferenced) watch.unref();
    (folder.links ??= new Map()).set(name, watch);
  }

  /** @param {Folder} folder @param {number} events @param {string} name */
  #onEvent(folder, events, name) {
    const path = join(folder.path, name);
    const known = folder.entries.get(name);
    try {
      if (events & EVENTS.SELF) this.#updateTop(folder, events);
      else if (events & EVENTS.RENAMED) this.#update(folder, name, this.#find(path));
    } catch (error) {
      this.#listener.onError(error);
    }
    const renamed = this.#renamed;
    this.#renamed = [];
    for (const each of renamed) this.#listener.onChange('rename', each);
    const isSameFile = known === null && folder.entries.get(name) === null;
    if (isSameFile && !(events & EVENTS.SELF)) this.#listener.onChange('change', path);
  }

  /** Any other folder is looked after by the one above it. @param {Folder} folder @param {number} events */
  #updateTop(folder, events) {
    if (folder !== this.#top) return;
    if (events & EVENTS.OVERFLOW) {
      ifReachable(() => this.#enter(folder));
    } else if (events & EVENTS.RENAMED && !this.#find('')) {
      this.close();
      this.#renamed.push('');
    }
  }

  /** @param {string} path */
  #find = (path) => ifReachable(() => runSync(metadata.lstat(join(this.#root, path))));

  /** @param {Folder} folder @param {(watch: PathWatch) => void} action */
  #visit(folder, action) {
    if (folder.watch) action(folder.watch);
    folder.links?.forEach((watch) => action(watch));
    for (const inner of folder.entries.values()) if (inner) this.#visit(inner, action);
  }

  close() {
    this.#visit(this.#top, (watch) => watch.close());
  }

  ref() {
    this.#isReferenced = true;
    this.#visit(this.#top, (watch) => watch.ref());
  }

  unref() {
    this.#isReferenced = false;
    this.#visit(this.#top, (watch) => watch.unref());
  }
}

/** @param {() => any} action */
function ifReachable(action) {
  try {
    return action();
  } catch (error) {
    if (!OUT_OF_REACH.includes(error.code)) throw error;
  }
}

module.exports = { TreeWatch };
