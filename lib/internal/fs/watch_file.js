'use strict';
// fs.watchFile, which compares a file's status at intervals.

const EventEmitter = require('events');
const { resolve } = require('path');
const { Handle, Use } = require('internal/handle');
const { toPath } = require('internal/fs/arguments');
const metadata = require('internal/fs/metadata');
const { runWithCallback, shown } = require('internal/fs/plan');
const { emptyStats } = require('internal/fs/stats');
const { nextTick } = require('internal/ticks');
const { validateFunction, validateUint32 } = require('internal/validate');

const DEFAULT_INTERVAL_MS = 5007;
const COMPARED = 'ctimeMs ctimeNs mtimeMs mtimeNs birthtimeMs size mode uid gid ino dev'.split(' ');

class Poller extends Handle {
  #isWaiting = false;
  /** What the last look found: an error's code, or the fields that are compared. @type {string | undefined} */
  #seen;
  #path;
  #bigint;
  #previous;
  #onChange;

  /** @param {string} path @param {any} options @param {(current: object, previous: object) => void} onChange */
  constructor(path, { interval = DEFAULT_INTERVAL_MS, bigint }, onChange) {
    super();
    validateUint32(interval, 'interval');
    this.#path = path;
    this.#bigint = bigint;
    this.#previous = emptyStats(bigint);
    this.#onChange = onChange;
    this.box = binding('fs_watch').createPoller(this, interval);
    this.describe(Use.POLLED_FILE, String(path));
    this.onInterval();
  }

  onInterval() {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    runWithCallback(metadata.stat(this.#path, { bigint: this.#bigint }), (error, stats) => {
      const seen = error ? error.code : COMPARED.map((field) => stats[field]).join();
      // A file that is missing from the start is news; one that is there is not.
      const isNews = this.#seen === undefined ? error : seen !== this.#seen;
      const previous = this.#previous;
      this.#isWaiting = false;
      this.#seen = seen;
      this.#previous = stats ?? previous;
      if (isNews) this.#onChange(stats ?? emptyStats(this.#bigint), previous);
    });
  }
}

/** One for each path, whatever the number of listeners. @type {Map<string, StatWatcher>} */
const watchers = new Map();

class StatWatcher extends EventEmitter {
  /** @type {Poller | undefined} */
  #poller;
  #path;
  /** Each listener holds the loop until it is removed, or `unref` is called for it. */
  #references = 0;

  /** @param {string} path @param {any} options */
  constructor(path, options) {
    super();
    this.#path = path;
    this.#poller = new Poller(path, options, (current, previous) => {
      if (this.#poller) this.emit('change', current, previous);
    });
    this.isPersistent = options.persistent === undefined || Boolean(options.persistent);
    this.#poller.unref();
  }

  stop() {
    if (!this.#poller) return;
    this.#poller.close();
    this.#poller = undefined;
    watchers.delete(this.#path);
    nextTick(() => this.emit('stop'));
  }

  ref() {
    this.#references = Math.min(this.#references + 1, this.listenerCount('change') || 1);
    this.#poller?.ref();
    return this;
  }

  unref() {
    this.#references = Math.max(Math.min(this.#references, this.listenerCount('change')) - 1, 0);
    if (this.#references === 0) this.#poller?.unref();
    return this;
  }
}

/** @param {unknown} file */
const toKey = (file) => resolve(shown(toPath(file)));

/** @param {unknown} file @param {any} options @param {any} [listener] */
function watchFile(file, options, listener) {
  const path = toKey(file);
  if (options === null || typeof options !== 'object') return watchFile(path, {}, options);
  validateFunction(listener, 'listener');
  const watcher = watchers.get(path) ?? new StatWatcher(path, options);
  watchers.set(path, watcher);
  watcher.on('change', listener);
  return watcher.isPersistent ? watcher.ref() : watcher;
}

/** @param {unknown} file @param {any} [listener] */
function unwatchFile(file, listener) {
  const watcher = watchers.get(toKey(file));
  if (!watcher) return;
  if (typeof listener === 'function') watcher.off('change', listener);
  else watcher.removeAllListeners('change');
  if (watcher.listenerCount('change') === 0) watcher.stop();
}

module.exports = { unwatchFile, watchFile };
