'use strict';
// Plans that make, list and remove folders.

const { Call, Together, asIs, runAsPromise, runSync, shown } = require('internal/fs/plan');
const {
  concatPath,
  decode,
  getBuffer,
  toMode,
  toOptions,
  toPath,
  wantsText,
} = require('internal/fs/arguments');
const metadata = require('internal/fs/metadata');
const { makeDirent, typeOfMode } = require('internal/fs/stats');
const validate = require('internal/validate');

/** As in src/bindings/fs/sequences.c. */
const [ALONE, WITH_PARENTS, WITH_PARENTS_SYNC] = [0, 1, 2];
const UNKNOWN_ERRNO = -4094;
const IF_PRESENT = { throwIfNoEntry: false };

/** @param {FsPath} folder @param {FsPath} name @returns {FsPath} */
const childPath = (folder, name) => concatPath(folder, folder.at(-1) === '/' ? '' : '/', name);

/** @param {FsPath} path @param {number} size in bytes */
const startOf = (path, size) =>
  size ? getBuffer().from(path).toString('utf8', 0, size) : undefined;

/** @this {FsForm | void} @param {any} path @param {any} [options] a mode, or an object */
function mkdir(path, options) {
  const isMode = typeof options === 'number' || typeof options === 'string';
  const { recursive = false, mode } = isMode ? { mode: options } : (options ?? {});
  const checked = toPath(path);
  validate.validateBoolean(recursive, 'options.recursive');
  const bits = toMode(mode, 0o777, isMode ? 'mode' : 'options.mode');
  if (!recursive) return new Call('mkdir', [checked, bits, ALONE]);
  const firstMade = (/** @type {number} */ size) => startOf(checked, size);
  if (this === 'sync') return new Call('mkdir', [checked, bits, WITH_PARENTS_SYNC], firstMade);
  return new Call('mkdir', [checked, bits, WITH_PARENTS], firstMade, (errno) => {
    const failed = startOf(checked, binding('fs').failedPathSize()) ?? shown(checked);
    throw require('internal/system_errors').fileError(errno, 'mkdir', failed);
  });
}

/** @param {string | ArrayBuffer} name */
function isDots(name) {
  if (typeof name === 'string') return name === '.' || name === '..';
  return name.byteLength <= 2 && new Uint8Array(name).every((byte) => byte === 0x2e);
}

/** @typedef {{ entry: any, rawName: FsPath }} Listed the raw name is the one to use in a path */

/**
 * @param {any[]} list names and types from the binding
 * @param {FsPath} folder @param {string} [encoding] @returns {FsSteps<Listed[]>}
 */
function* toEntries(list, folder, encoding) {
  const entries = [];
  for (let i = 0; i < list.length; i += 2) {
    if (isDots(list[i])) continue;
    const rawName = decode(list[i], 'buffer');
    // Some file systems do not give types.
    const type = list[i + 1] || typeOfMode((yield metadata.lstat(childPath(folder, rawName))).mode);
    entries.push({ entry: makeDirent(decode(list[i], encoding), type, folder), rawName });
  }
  return entries;
}

/** @param {FsPath} folder @param {string} [encoding] @returns {FsSteps<Listed[]>} */
function* listFolder(folder, encoding) {
  const list = yield new Call('readdir', [folder, wantsText(encoding), 0], asIs);
  return yield* toEntries(list, folder, encoding);
}

/** @param {FsPath} folder @param {FsPath} name @returns {FsPath} */
const joinPath = (folder, name) =>
  typeof folder === 'string' && typeof name === 'string'
    ? require('path').join(folder, name)
    : childPath(folder, name);

/**
 * @param {(any[] | number)[]} lists as in src/bindings/fs/tree_listing.c
 * @param {FsPath} root @param {{ encoding?: string, withFileTypes?: boolean }} options
 */
function flattenTree(lists, root, { encoding, withFileTypes }) {
  const results = [];
  /** @type {{ folder: FsPath, prefix: FsPath }[]} */
  const queue = [{ folder: root, prefix: '' }];
  for (const [index, list] of lists.entries()) {
    const { folder, prefix } = queue[index];
    if (typeof list === 'number')
      throw require('internal/system_errors').fileError(list, 'scandir', shown(folder));
    for (let i = 0; i < list.length; i += 3) {
      const rawName = decode(list[i], 'buffer');
      results.push(
        withFileTypes
          ? makeDirent(decode(list[i], encoding), list[i + 1], folder)
          : decode(concatPath(prefix, rawName), encoding),
      );
      if (list[i + 2])
        queue.push({ folder: joinPath(folder, rawName), prefix: concatPath(prefix, rawName, '/') });
    }
  }
  return results;
}

/** @param {FsPath} folder @param {string} [encoding] @returns {FsSteps} */
function* listDirents(folder, encoding) {
  return (yield* listFolder(folder, encoding)).map(({ entry }) => entry);
}

/** @param {FsPath} path @returns {FsSteps<boolean>} */
function* leadsToFolder(path) {
  try {
    return (yield metadata.stat(path)).isDirectory();
  } catch {
    return false;
  }
}

/** @param {any} path @param {any} [rawOptions] */
function readdir(path, rawOptions) {
  const options = toOptions(rawOptions);
  const { encoding, recursive, withFileTypes } = options;
  const folder = toPath(path);
  validate.validateBoolean(recursive ?? false, 'options.recursive');
  if (recursive) {
    const args = [folder, wantsText(encoding), 1];
    return new Call('readdir', args, (lists) => flattenTree(lists, folder, options));
  }
  if (withFileTypes) return listDirents(folder, encoding);
  return new Call('readdir', [folder, wantsText(encoding), 0], (/** @type {any[]} */ list) =>
    list.filter((name, i) => i % 2 === 0 && !isDots(name)).map((name) => decode(name, encoding)),
  );
}

/** @param {any} path @param {any} [options] */
function rmdir(path, options = {}) {
  const checked = toPath(path);
  validate.validateObject(options, 'options');
  if (options.recursive === undefined) return new Call('rmdir', [checked]);
  const { invalidArgValue } = require('internal/errors');
  throw invalidArgValue('options.recursive', options.recursive, 'is no longer supported');
}

/**
 * Only rmSync empties a folder that it cannot remove, such as `link/` or `folder/.`, as in Node.
 * @param {FsForm} form @param {FsPath} path @returns {FsSteps<boolean>} whether to empty it first
 */
function* tryRemoveFolder(form, path) {
  try {
    yield new Call('rmdir', [path]);
    return false;
  } catch (error) {
    if (form === 'sync' || /^(ENOTEMPTY|EEXIST|EPERM)$/.test(error.code)) return true;
    if (error.code === 'ENOTDIR') return false;
    throw error;
  }
}

/**
 * What another process removes first is no failure.
 * @param {FsForm} form @param {FsPath} path
 * @param {boolean} [isFolder] left out where Node makes a request to learn it @returns {FsSteps}
 */
function* removeTree(form, path, isFolder) {
  try {
    if (!(isFolder ?? (yield metadata.lstat(path)).isDirectory())) {
      yield new Call('unlink', [path]);
    } else if (yield tryRemoveFolder(form, path)) {
      // Names are kept as bytes, since not all are UTF-8.
      /** @type {Listed[]} */
      const listed = yield listFolder(path, 'buffer');
      const removals = listed.map(({ entry, rawName }) =>
        removeTree(
          form,
          childPath(path, rawName),
          form === 'sync' ? entry.isDirectory() : undefined,
        ),
      );
      yield new Together(removals);
      yield new Call('rmdir', [path]);
    }
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
  }
}

/** The C library's words, where they differ from ours. @type {Record<string, string>} */
const SYSTEM_WORDS = {
  EBUSY: 'Device or resource busy',
  EIO: 'Input/output error',
  ELOOP: 'Too many levels of symbolic links',
  ENAMETOOLONG: 'File name too long',
};

/** rmSync names the path that it was given, and only four codes. @param {CodedError} cause @param {string} path */
function syncRemovalError(cause, path) {
  const { errorMessage } = require('internal/system_errors');
  const [name, number] = [String(cause.code), Number(cause.errno)];
  const words = SYSTEM_WORDS[name] ?? errorMessage(number).replace(/^./, (c) => c.toUpperCase());
  const [code, errno, text] = /^(EACCES|ENOTDIR|ENOTEMPTY|EPERM)$/.test(name)
    ? [name, -number, `${words}:`]
    : ['', UNKNOWN_ERRNO, `Unknown error: ${words}`];
  return Object.assign(new Error(`${code}, ${text} '${path}'`), {
    errno,
    code,
    path,
    syscall: 'rm',
  });
}

/** @param {FsForm} form @param {number} delayMs @returns {FsSteps} */
function* pause(form, delayMs) {
  if (form === 'sync') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs);
  else yield new Promise((resolve) => require('internal/timers').setTimeout(resolve, delayMs));
}

/** @param {FsForm} form @param {FsPath} path @param {any} options @returns {FsSteps} */
function* remove(form, path, { force, recursive, maxRetries, retryDelay }) {
  let stats;
  try {
    stats = yield metadata.lstat(path, force ? IF_PRESENT : undefined);
  } catch (error) {
    if (form !== 'sync' || !force || !recursive) throw error;
    if (error.code === 'ENOTDIR') return;
    // Node tells why the removal fails, not why the look did.
    stats = { isDirectory: () => false };
  }
  if (stats === undefined && form === 'sync') return;
  // Node looks once more. What has appeared meanwhile is left, as `recursive` was not checked for it.
  if (stats === undefined) return void (yield metadata.lstat(path, IF_PRESENT));
  if (stats.isDirectory() && !recursive) {
    const context = { code: 'EISDIR', message: 'is a directory', path, syscall: 'rm', errno: 21 };
    const { systemError } = require('internal/system_errors');
    throw systemError('ERR_FS_EISDIR', 'Path is a directory', context);
  }
  for (let attempt = 1; ; attempt++) {
    try {
      return yield removeTree(form, path, form === 'sync' ? stats.isDirectory() : undefined);
    } catch (error) {
      const mayPass = /^(EBUSY|EMFILE|ENFILE|ENOTEMPTY|EPERM)$/.test(error.code);
      if (!mayPass || attempt > maxRetries)
        throw form === 'sync' ? syncRemovalError(error, shown(path)) : error;
      yield pause(form, attempt * retryDelay);
    }
  }
}

/** @this {FsForm} @param {any} path @param {any} [rawOptions] */
function rm(path, rawOptions = {}) {
  const checked = toPath(path);
  validate.validateObject(rawOptions, 'options');
  const options = { force: false, recursive: false, maxRetries: 0, retryDelay: 100, ...rawOptions };
  validate.validateBoolean(options.force, 'options.force');
  validate.validateBoolean(options.recursive, 'options.recursive');
  validate.validateInt32(options.retryDelay, 'options.retryDelay', 0);
  validate.validateUint32(options.maxRetries, 'options.maxRetries');
  return remove(this, checked, options);
}

/** @this {FsForm} @param {any} prefix @param {any} options @returns {FsSteps} */
function* mkdtempDisposable(prefix, options) {
  const { resolve } = require('path');
  const cwd = resolve();
  const path = yield metadata.mkdtemp(prefix, options);
  const plan = () => rm.call(this, resolve(cwd, shown(path)), { recursive: true, force: true });
  const isSync = this === 'sync';
  const dispose = isSync ? () => runSync(plan()) : () => runAsPromise(plan);
  return { path, remove: dispose, [isSync ? Symbol.dispose : Symbol.asyncDispose]: dispose };
}

module.exports = {
  joinPath,
  leadsToFolder,
  listFolder,
  mkdir,
  mkdtempDisposable,
  readdir,
  rm,
  rmdir,
  toEntries,
};
