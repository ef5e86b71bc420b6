'use strict';
// The plan for cp. Its asynchronous forms make Node's requests, in Node's order, even where one
// could be spared: each takes a turn of the loop.

const { dirname, isAbsolute, join, resolve } = require('path');
const { Call, Together, runSync, shown } = require('internal/fs/plan');
const { toPath } = require('internal/fs/arguments');
const { opendir } = require('internal/fs/dir');
const { leadsToFolder, mkdir } = require('internal/fs/folders');
const metadata = require('internal/fs/metadata');
const { codedError, describeValue } = require('internal/errors');
const { errorName, fileError, systemError } = require('internal/system_errors');
const {
  validateBoolean,
  validateFunction,
  validateInteger,
  validateObject,
} = require('internal/validate');

const SWITCHES = {
  dereference: false,
  errorOnExist: false,
  force: true,
  preserveTimestamps: false,
  recursive: false,
  verbatimSymlinks: false,
};
const SAME_FILE = 'src and dest cannot be the same';
const IF_PRESENT = { bigint: true, throwIfNoEntry: false };
/** As in src/bindings/fs/tree_copy.c. */
const [KEEPS_TIMES, KEEPS_LINK_TEXT] = [1, 2];
const OWNER_MAY_WRITE = 0o200;
const ERRNOS = { EEXIST: 17, ENOTDIR: 20, EISDIR: 21, EINVAL: 22 };

/** @type {Record<string, [summary: string, code: keyof ERRNOS]>} */
const REFUSALS = {
  CP_DIR_TO_NON_DIR: ['Cannot overwrite non-directory with directory', 'EISDIR'],
  CP_EEXIST: ['Target already exists', 'EEXIST'],
  CP_EINVAL: ['Invalid src or dest', 'EINVAL'],
  CP_FIFO_PIPE: ['Cannot copy a FIFO pipe', 'EINVAL'],
  CP_NON_DIR_TO_DIR: ['Cannot overwrite directory with non-directory', 'ENOTDIR'],
  CP_SOCKET: ['Cannot copy a socket file', 'EINVAL'],
  CP_SYMLINK_TO_SUBDIRECTORY: ['Cannot overwrite symlink in subdirectory of self', 'EINVAL'],
  EISDIR: ['Path is a directory', 'EISDIR'],
};

/** @param {string} kind @param {string} path @param {string} message */
function refusal(kind, path, message) {
  const [summary, code] = REFUSALS[kind];
  const context = { message, path, syscall: 'cp', errno: ERRNOS[code], code };
  return systemError(`ERR_FS_${kind}`, summary, context);
}

/** @param {string} from @param {string} to */
const intoItself = (from, to) =>
  refusal('CP_EINVAL', to, `cannot copy ${from} to a subdirectory of self ${to}`);

/** @param {string} from @param {string} to */
const folderOverFile = (from, to) =>
  refusal('CP_DIR_TO_NON_DIR', to, `cannot overwrite non-directory ${to} with directory ${from}`);

/** @param {string} to */
const socketRefusal = (to) => refusal('CP_SOCKET', to, `cannot copy a socket file: ${to}`);

/** @param {string} to */
const fifoRefusal = (to) => refusal('CP_FIFO_PIPE', to, `cannot copy a FIFO pipe: ${to}`);

/** @param {string} path @param {string} folder */
const isWithin = (path, folder) => join(resolve(path), '/').startsWith(join(resolve(folder), '/'));

/** @param {any} a @param {any} b */
const isSameFile = (a, b) => a.ino === b?.ino && a.dev === b.dev;

/** `join` and `resolve` would cancel a `..` against a link, and so name another file. @param {string} path */
const hasDots = (path) => path.split('/').includes('..');

/** @param {string} folder @param {string} name */
const inside = (folder, name) =>
  hasDots(folder) ? `${folder.replace(/\/+$/, '')}/${name}` : join(folder, name);

/** @typedef {{ from: string, to: string, source: any, target: any }} Pair two paths and their stats */

/** @param {{ dereference: boolean }} options */
const statOf = ({ dereference }) => (dereference ? metadata.stat : metadata.lstat);

/** @param {Pair} pair @param {'source' | 'target'} side @param {Call} stat @returns {FsSteps} */
function* fillIn(pair, side, stat) {
  pair[side] = yield stat;
}

/** @param {string} from @param {string} to @param {any} options @returns {FsSteps<Pair>} */
function* examine(from, to, options) {
  const stat = statOf(options);
  /** @type {Pair} */
  const pair = { from, to, source: undefined, target: undefined };
  yield new Together([
    fillIn(pair, 'source', stat(from, { bigint: true })),
    fillIn(pair, 'target', stat(to, IF_PRESENT)),
  ]);
  const { source, target } = pair;
  if (isSameFile(source, target)) throw refusal('CP_EINVAL', to, SAME_FILE);
  if (target && source.isDirectory() && !target.isDirectory()) {
    throw folderOverFile(from, to);
  }
  if (!source.isDirectory() && target?.isDirectory()) {
    const message = `cannot overwrite directory ${to} with non-directory ${from}`;
    throw refusal('CP_NON_DIR_TO_DIR', to, message);
  }
  if (source.isDirectory() && isWithin(to, from) && !hasDots(from) && !hasDots(to))
    throw intoItself(from, to);
  return pair;
}

/** The real path of `path`, or else of the nearest folder above it that exists. @param {string} path @returns {FsSteps<string>} */
function* nearestRealPath(path) {
  while (path !== dirname(path) && !(yield leadsToFolder(path))) path = dirname(path);
  return yield metadata.realpath(path);
}

/** cpSync judges a link that is in the way by what it leads to. @param {Pair} pair @returns {FsSteps} */
function* refuseCopyOverLink({ from, to, source, target }) {
  const behind = target?.isSymbolicLink() && (yield metadata.stat(to, IF_PRESENT));
  if (!behind || behind.isDirectory()) return;
  if (isSameFile(source, behind)) throw refusal('CP_EINVAL', to, SAME_FILE);
  if (yield leadsToFolder(from)) throw folderOverFile(from, to);
}

/** Compares files and not names, as a link may lead back into the source. @param {Pair} pair @returns {FsSteps} */
function* refuseCopyIntoItself({ from, to, source }) {
  if (!source.isDirectory()) return;
  for (let above = yield nearestRealPath(to); ; above = dirname(above)) {
    if (isSameFile(source, yield metadata.stat(above, IF_PRESENT))) throw intoItself(from, to);
    if (above === '/') return;
  }
}

/** Node's own check of the same, which stops at the first folder that is missing. @param {Pair} pair @returns {FsSteps} */
function* examineParents({ from, to, source }) {
  const home = resolve(dirname(from));
  for (let above = resolve(dirname(to)); above !== home && above !== '/'; above = dirname(above)) {
    const stats = yield metadata.stat(above, IF_PRESENT);
    if (stats === undefined) return;
    if (source.isDirectory() && isSameFile(source, stats)) throw intoItself(from, to);
  }
}

/** @param {string} from @param {string} to @returns {FsSteps} */
function* copyTimes(from, to) {
  const { atime, mtime } = yield metadata.stat(from);
  yield metadata.utimes(to, atime, mtime);
}

/** @param {string} to */
const alreadyThere = (to) => refusal('CP_EEXIST', to, `${to} already exists`);

/** @param {Pair} pair @param {any} options @returns {FsSteps} */
function* copyFile({ from, to, source, target }, options) {
  if (target && !options.force) {
    if (options.errorOnExist) throw alreadyThere(to);
    return;
  }
  if (target) yield metadata.unlink(to);
  yield metadata.copyFile(from, to, options.mode);
  const mode = Number(source.mode);
  if (options.preserveTimestamps) {
    if (!(mode & OWNER_MAY_WRITE)) yield metadata.chmod(to, mode | OWNER_MAY_WRITE);
    yield copyTimes(from, to);
  }
  yield metadata.chmod(to, mode);
}

/** How Node words some failures of a folder's copy. @param {number} errno @param {string} path */
function folderError(errno, path) {
  const code = errorName(errno);
  const message = `${code}, ${binding('fs').errorText(-errno)} '${path}'`;
  return Object.assign(new Error(message), { errno: -errno, code, path, syscall: 'cp' });
}

/** With no filter or mode, cpSync words every failure within a folder so.
 * @param {Pair} pair @param {any} options @param {Call | FsSteps} plan @returns {FsSteps} */
function* blamingFolder({ from, to, source }, { filter, isSync, mode }, plan) {
  try {
    yield plan;
  } catch (error) {
    if (!isSync || filter || mode || !source.isDirectory() || !(error.errno < 0)) throw error;
    throw folderError(error.errno, error.syscall === 'opendir' ? from : to);
  }
}

/** @param {0 | [errno: number, syscall: string, path: string]} failure */
function checkTreeCopy(failure) {
  if (failure === 0) return;
  const [errno, syscall, path] = failure;
  if (syscall === 'socket') throw socketRefusal(path);
  if (syscall === 'opendir') throw folderError(errno, path);
  throw syscall === 'mkfifo' ? fifoRefusal(path) : fileError(errno, syscall, path);
}

/** @param {string} from @param {string} to @param {any} options */
function copyTree(from, to, { mode, preserveTimestamps, verbatimSymlinks }) {
  const kept = (preserveTimestamps ? KEEPS_TIMES : 0) | (verbatimSymlinks ? KEEPS_LINK_TEXT : 0);
  return new Call('copyTree', [from, to, mode ?? 0, kept], checkTreeCopy);
}

/** @param {string} from @param {string} to @param {any} options @returns {FsSteps} */
function* copyEntries(from, to, options) {
  const { isSync } = options;
  const folder = yield opendir(from);
  try {
    for (let entry; (entry = isSync ? folder.readSync() : yield folder.read()) !== null;) {
      const paths = /** @type {const} */ ([inside(from, entry.name), inside(to, entry.name)]);
      if (yield isWanted(...paths, options))
        yield copyPair(yield examine(...paths, options), options);
    }
  } finally {
    if (isSync) folder.closeSync();
    else yield folder.close();
  }
}

/** @param {Pair} pair @param {any} options @returns {FsSteps} */
function* copyFolder({ from, to, source, target }, options) {
  if (!options.recursive) throw refusal('EISDIR', from, `${from} is a directory (not copied)`);
  if (target && options.errorOnExist && !options.force && !options.isSync) throw alreadyThere(to);
  if (!target && !options.filter && !options.dereference && !options.isSync)
    return yield copyTree(from, to, options);
  if (!target) yield mkdir(to);
  yield copyEntries(from, to, options);
  if (options.preserveTimestamps) yield copyTimes(from, to);
  // Last, as the mode may forbid writing.
  if (!target) yield metadata.chmod(to, Number(source.mode));
}

/** @param {Pair} pair @param {any} options @returns {FsSteps} */
function* copyLink({ from, to, target }, options) {
  let wanted = yield metadata.readlink(from);
  if (!options.verbatimSymlinks && !isAbsolute(wanted)) wanted = resolve(dirname(from), wanted);
  if (target?.isSymbolicLink()) {
    const present = resolve(dirname(to), yield metadata.readlink(to));
    if (options.isSync ? yield leadsToFolder(from) : (yield metadata.stat(from)).isDirectory()) {
      if (isWithin(present, wanted)) throw intoItself(wanted, present);
      if (isWithin(wanted, present)) {
        throw refusal(
          'CP_SYMLINK_TO_SUBDIRECTORY',
          to,
          `cannot overwrite ${present} with ${wanted}`,
        );
      }
    }
    yield metadata.unlink(to);
  } else if (target) {
    // The link cannot be made, which Node learns only after trying to read what is in its way.
    yield new Call('readlink', [to, true], undefined, () => {});
  }
  yield metadata.symlink(wanted, to);
}

/** @param {Pair} pair @param {any} options @returns {FsSteps} */
function* copyPair(pair, options) {
  if (!options.isSync) pair.source = yield statOf(options)(pair.from);
  const { source, to } = pair;
  if (source.isSocket()) throw socketRefusal(to);
  if (source.isFIFO()) throw fifoRefusal(to);
  if (source.isSymbolicLink()) yield copyLink(pair, options);
  else if (source.isDirectory()) yield blamingFolder(pair, options, copyFolder(pair, options));
  else yield copyFile(pair, options);
}

/** @param {string} from @param {string} to @param {any} options @returns {FsSteps<boolean>} */
function* isWanted(from, to, { filter, isSync }) {
  if (!filter) return true;
  const verdict = filter(from, to);
  if (!isSync) return yield Promise.resolve(verdict);
  if (!(verdict instanceof Promise)) return verdict;
  const message = `Expected boolean to be returned from the "filter" function but got ${describeValue(verdict)}.`;
  throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @param {string} from @param {string} to @param {any} options @returns {FsSteps} */
function* copy(from, to, options) {
  if (!(yield isWanted(from, to, options))) return;
  const pair = yield examine(from, to, options);
  yield options.isSync ? refuseCopyOverLink(pair) : examineParents(pair);
  // Node lacks this check, so it may take no turn.
  runSync(refuseCopyIntoItself(pair));
  if (options.isSync || !(yield metadata.stat(dirname(to), IF_PRESENT)))
    yield blamingFolder(pair, options, mkdir(dirname(to), { recursive: true }));
  yield copyPair(pair, options);
}

/** cpSync's refusals are plain errors, in words of their own. @param {any} refused */
function syncWording({ code, info: { message, path } }) {
  if (code === 'ERR_FS_EISDIR') {
    return `Recursive option not enabled, cannot copy a directory: ${join(path, '/')}`;
  }
  if (message === SAME_FILE) return `${message} ${path}`;
  return `C${message.slice(1)}`.replace(/(?<!\/)(?= to a subdirectory of self)/, '/');
}

/** @param {FsSteps} plan @returns {FsSteps} */
function* withSyncWording(plan) {
  try {
    yield plan;
  } catch (error) {
    if (error?.info?.syscall !== 'cp' || error.code === 'ERR_FS_CP_EEXIST') throw error;
    throw Object.assign(new Error(syncWording(error)), { code: error.code });
  }
}

/** @this {FsForm} @param {any} from @param {any} to @param {any} [rawOptions] */
function cp(from, to, rawOptions = {}) {
  validateObject(rawOptions, 'options');
  const options = { ...SWITCHES, ...rawOptions, isSync: this === 'sync' };
  for (const name of Object.keys(SWITCHES)) validateBoolean(options[name], `options.${name}`);
  validateInteger(options.mode ?? 0, 'mode', 0, 7);
  if (options.dereference && options.verbatimSymlinks) {
    const message =
      'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  if (options.filter !== undefined) validateFunction(options.filter, 'options.filter');
  const plan = copy(shown(toPath(from, 'src')), shown(toPath(to, 'dest')), options);
  return options.isSync ? withSyncWording(plan) : plan;
}

module.exports = { cp };
