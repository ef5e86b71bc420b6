'use strict';
// Plans for the operations on names, owners, modes and times.

const { Call, asIs, thenClose } = require('internal/fs/plan');
const check = require('internal/fs/arguments');
const { validateInteger, validateOneOf } = require('internal/validate');

const { toFd, toMode, toOptions, toPath, toUnixTimestamp } = check;
const stats = () => require('internal/fs/stats');

/** @typedef {(target: any) => FsPath | number} ToTarget */

const ENOENT = -2;
const ENOTDIR = -20;

/** @param {number} errno @param {Call} call */
function allowMissing(errno, call) {
  const isMissing = errno === ENOENT || (errno === ENOTDIR && call.name === 'stat');
  if (!isMissing) throw call.error(errno);
}

/** @param {string} name @param {ToTarget} toTarget */
const statting =
  (name, toTarget) =>
  (/** @type {any} */ target, /** @type {any} */ options = undefined) => {
    const read = options?.bigint ? stats().readBigIntStats : stats().readStats;
    const recover = options?.throwIfNoEntry === false ? allowMissing : undefined;
    const call = new Call(name, [toTarget(target)], read, recover);
    return options?.signal ? check.unlessAborted(call, toOptions(options).signal) : call;
  };

/** @param {string} name @param {ToTarget} toTarget @returns {AnyFunction} */
const changingOwner = (name, toTarget) => (target, uid, gid) => {
  const checked = toTarget(target);
  validateInteger(uid, 'uid', -1, 2 ** 32 - 1);
  validateInteger(gid, 'gid', -1, 2 ** 32 - 1);
  return new Call(name, [checked, uid, gid]);
};

/** @param {string} name @param {ToTarget} toTarget @returns {AnyFunction} */
const changingTimes = (name, toTarget) => (target, atime, mtime) => {
  const [first, second] = name === 'futimes' ? ['atime', 'mtime'] : [];
  const times = [toUnixTimestamp(atime, first), toUnixTimestamp(mtime, second)];
  return new Call(name, [toTarget(target), ...times]);
};

/** @param {string} name @param {FsPath} path @param {any} options */
function returningPath(name, path, options) {
  const { encoding } = toOptions(options);
  return new Call(name, [path, check.wantsText(encoding)], (raw) => check.decode(raw, encoding));
}

/** @param {any} length */
function toLength(length = 0) {
  validateInteger(length, 'len');
  return Math.max(0, length);
}

/** @param {FsPath} path @param {number} length @returns {FsSteps} */
function* truncatePath(path, length) {
  const fd = yield new Call('open', [path, check.toFlags('r+'), 0], asIs);
  yield thenClose(fd, new Call('ftruncate', [fd, length]));
}

/** @type {Record<string, AnyFunction>} */
const plans = {
  access: (path, mode) => new Call('access', [toPath(path), check.toModeBits(mode)]),
  // In Node, the form with a callback is a call of fs.access.
  exists: (path, isSync) =>
    new Call(
      isSync ? 'exists' : 'access',
      [toPath(path), 0],
      () => true,
      () => false,
    ),
  open: (path, flags, mode) =>
    new Call('open', [toPath(path), check.toFlags(flags), toMode(mode, 0o666)], asIs),
  close: (fd) => new Call('close', [toFd(fd)]),
  fsync: (fd) => new Call('fsync', [toFd(fd)]),
  fdatasync: (fd) => new Call('fdatasync', [toFd(fd)]),

  stat: statting('stat', toPath),
  lstat: statting('lstat', toPath),
  fstat: statting('fstat', toFd),
  statfs: (path, options) =>
    new Call('statfs', [toPath(path)], () => stats().readStatFs(options?.bigint)),

  chmod: (path, mode) => new Call('chmod', [toPath(path), toMode(mode)]),
  fchmod: (fd, mode) => new Call('fchmod', [toFd(fd), toMode(mode)]),
  chown: changingOwner('chown', toPath),
  lchown: changingOwner('lchown', toPath),
  fchown: changingOwner('fchown', toFd),
  utimes: changingTimes('utimes', toPath),
  lutimes: changingTimes('lutimes', toPath),
  futimes: changingTimes('futimes', toFd),
  truncate: (path, length) => truncatePath(toPath(path), toLength(length)),
  ftruncate: (fd, length) => new Call('ftruncate', [toFd(fd), toLength(length)]),

  rename: (from, to) => new Call('rename', [toPath(from, 'oldPath'), toPath(to, 'newPath')]),
  link: (from, to) => new Call('link', [toPath(from, 'existingPath'), toPath(to, 'newPath')]),
  unlink: (path) => new Call('unlink', [toPath(path)]),
  symlink(target, path, type) {
    validateOneOf(type, 'type', ['dir', 'file', 'junction', null, undefined]);
    return new Call('symlink', [toPath(target, 'target'), toPath(path)]);
  },
  copyFile: (from, to, mode) =>
    new Call('copyFile', [toPath(from, 'src'), toPath(to, 'dest'), check.toModeBits(mode)]),

  readlink: (path, options) => returningPath('readlink', toPath(path), options),
  realpath: (path, options) => returningPath('realpath', toPath(path), options),
  mkdtemp(prefix, options) {
    const template = check.concatPath(toPath(prefix, 'prefix'), 'XXXXXX');
    return returningPath('mkdtemp', template, options);
  },
};

module.exports = plans;
