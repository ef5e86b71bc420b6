'use strict';
// fs.watch and fs.promises.watch.

const EventEmitter = require('events');
const check = require('internal/fs/arguments');
const { EVENTS, PathWatch } = require('internal/fs/path_watch');
const { runSync, shown } = require('internal/fs/plan');
const { nextTick } = require('internal/ticks');
const { validateBoolean, validateInteger, validateOneOf } = require('internal/validate');

const errors = () => require('internal/errors');

const DEFAULT_MAX_QUEUE = 2048;
const GLOB_SYNTAX = { matchBase: true, nocomment: true, nonegate: true };

/** @param {any} signal @param {AnyFunction} listener @returns {Disposable | undefined} */
const onAbort = (signal, listener) =>
  signal && require('internal/events/abort_listener').addAbortListener(signal, listener);

/** @param {any} rule @param {string} name @returns {(path: string) => boolean} */
function toMatcher(rule, name) {
  if (typeof rule === 'function') return rule;
  if (rule instanceof RegExp) return (path) => path.search(rule) >= 0;
  if (typeof rule !== 'string') {
    throw errors().invalidArgType(name, ['string', 'RegExp', 'Function'], rule);
  }
  if (rule === '') throw errors().invalidArgValue(name, rule, 'must be a non-empty string');
  const pattern = new (require('npm:minimatch').Minimatch)(rule, GLOB_SYNTAX);
  return (path) => pattern.match(path);
}

/** @param {any} ignore @returns {(path: FsPath) => boolean} */
function toIgnoreTest(ignore) {
  if (ignore == null) return () => false;
  const matchers = Array.isArray(ignore)
    ? ignore.map((rule, i) => toMatcher(rule, `options.ignore[${i}]`))
    : [toMatcher(ignore, 'options.ignore')];
  return (path) => matchers.some((matches) => matches(shown(path)));
}

class FSWatcher extends EventEmitter {
  /** Unset once it is closed. @type {Pick<PathWatch, 'close' | 'ref' | 'unref'> | undefined} */
  #source;

  /** @param {FsPath} path @param {any} options */
  constructor(path, { encoding, ignore, persistent = true, recursive, throwIfNoEntry }) {
    super();
    const isIgnored = toIgnoreTest(ignore);
    try {
      const isTree = recursive && runSync(require('internal/fs/metadata').stat(path)).isDirectory();
      this.#source = isTree
        ? this.#watchTree(path, encoding, isIgnored)
        : this.#watchPath(path, encoding, isIgnored);
    } catch (error) {
      if (error.code !== 'ENOENT' || throwIfNoEntry !== false) throw error;
    }
    if (!persistent) this.unref();
  }

  /** @param {FsPath} path @param {string} encoding @param {(name: FsPath) => boolean} isIgnored */
  #watchPath(path, encoding, isIgnored) {
    /** @param {number} events @param {any} name */
    const onChange = (events, name) => {
      if (events & EVENTS.OVERFLOW || isIgnored(name)) return;
      // Node calls every event of a folder a rename.
      this.emit('change', events & (EVENTS.RENAMED | EVENTS.FOLDER) ? 'rename' : 'change', name);
    };
    return new PathWatch(path, encoding, onChange, (error) => {
      this.#source?.close();
      this.#source = undefined;
      this.emit('error', error);
    });
  }

  /** @param {FsPath} path @param {string} encoding @param {(name: FsPath) => boolean} isIgnored */
  #watchTree(path, encoding, isIgnored) {
    const { TreeWatch } = require('internal/fs/tree_watch');
    /** @param {string} name */
    const encode = (name) =>
      check.wantsText(encoding) ? name : check.decode(check.getBuffer().from(name), encoding);
    return new TreeWatch(require('path').resolve(shown(path)), {
      isIgnored,
      onChange: (type, name) => this.#source && this.emit('change', type, encode(name)),
      onError: (error) => this.emit('error', error),
    });
  }

  close() {
    if (!this.#source) return;
    this.#source.close();
    this.#source = undefined;
    nextTick(() => this.emit('close'));
  }

  ref() {
    this.#source?.ref();
    return this;
  }

  unref() {
    this.#source?.unref();
    return this;
  }
}

/** @param {unknown} file @param {any} [rawOptions] @param {AnyFunction} [listener] */
function watch(file, rawOptions, listener) {
  const options = check.toOptions(rawOptions);
  validateBoolean(options.recursive ?? false, 'options.recursive');
  const watcher = new FSWatcher(check.toPath(file, 'filename'), options);
  const onChange = typeof rawOptions === 'function' ? rawOptions : listener;
  if (onChange) watcher.on('change', onChange);
  if (options.signal?.aborted) {
    nextTick(() => watcher.close());
  } else if (options.signal) {
    const subscription = onAbort(options.signal, () => watcher.close());
    watcher.once('close', () => subscription?.[Symbol.dispose]());
  }
  return watcher;
}

/** @param {any} rawOptions */
function toQueueOptions(rawOptions) {
  const options = check.toOptions(rawOptions);
  const { persistent = true, recursive = false, signal } = options;
  const { maxQueue = DEFAULT_MAX_QUEUE, overflow = 'ignore' } = options;
  validateBoolean(persistent, 'options.persistent');
  validateBoolean(recursive, 'options.recursive');
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  return { options, signal, maxQueue, overflow };
}

/** @param {unknown} file @param {any} [rawOptions] */
async function* watchChanges(file, rawOptions) {
  const path = check.toPath(file, 'filename');
  const { options, signal, maxQueue, overflow } = toQueueOptions(rawOptions);
  check.throwIfAborted(signal);
  /** Changes, and errors to throw when their turn comes. @type {object[]} */
  const queue = [];
  let wake = () => {};
  /** @param {object} item */
  const enqueue = (item) => {
    queue.push(item);
    wake();
  };

  const watcher = new FSWatcher(path, options);
  watcher.on('error', enqueue);
  watcher.on('change', (/** @type {string} */ eventType, /** @type {FsPath} */ filename) => {
    if (queue.length < maxQueue) return enqueue({ __proto__: null, eventType, filename });
    if (overflow === 'ignore') return require('process').emitWarning('fs.watch maxQueue exceeded');
    const message = `fs.watch() queued more than ${maxQueue} events`;
    queue.length = 0;
    enqueue(errors().codedError(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', message));
  });
  const subscription = onAbort(signal, () => {
    watcher.close();
    wake();
  });
  try {
    for (;;) {
      check.throwIfAborted(signal);
      const item = queue.shift();
      if (item instanceof Error) throw item;
      if (item) yield item;
      else await new Promise((resolve) => (wake = () => resolve(undefined)));
    }
  } finally {
    subscription?.[Symbol.dispose]();
    watcher.close();
  }
}

module.exports = { watch, watchChanges };
