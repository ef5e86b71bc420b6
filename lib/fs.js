'use strict';
// The synchronous and callback forms of the operations in internal/fs/.

const { runSync, runWithCallback } = require('internal/fs/plan');
const { forEachOperation, named, planner } = require('internal/fs/operations');
const { defineLazy } = require('internal/lazy');
const { validateFunction } = require('internal/validate');

/** @type {Record<string, any>} */
const fs = {};

/** Removes the callback, which ends the arguments. @param {any[]} args @param {number} fewest @param {number} most */
function takeCallback(args, fewest, most) {
  let index = typeof args[most] === 'function' ? most : fewest;
  while (index < most && typeof args[index] !== 'function') index++;
  const callback = args[index];
  // The engine compiles `pop`, but not a change of `length`.
  while (args.length > index) args.pop();
  return callback;
}

/** @param {string} name @param {AnyFunction} plan @param {number} most */
const syncForm = (name, plan, most) =>
  named(`${name}Sync`, most, (...args) => runSync(plan.apply('sync', args)));

/** @param {string} name @param {AnyFunction} plan @param {number} fewest @param {number} most */
const callbackForm = (name, plan, fewest, most) =>
  named(name, most + 1, (...args) => {
    const callback = takeCallback(args, fewest, most);
    const planned = plan.apply('callback', args);
    validateFunction(callback, 'cb');
    runWithCallback(planned, callback, name === 'cp' || name === 'stat');
  });

forEachOperation((name, plan, fewest, most) => {
  fs[name] = callbackForm(name, plan, fewest, most);
  fs[`${name}Sync`] = syncForm(name, plan, most);
});

/** These call back with a count and the data. @param {string} name @param {number} most @param {string[]} resultNames */
function defineTransfer(name, most, resultNames) {
  const plan = planner('transfers', name);
  fs[name] = named(name, most + 1, (...args) => {
    const callback = takeCallback(args, 1, most);
    const transfer = plan(...args);
    validateFunction(callback, 'cb');
    runWithCallback(transfer.plan, (error, count = 0) => callback(error, count, transfer.data));
  });
  fs[`${name}Sync`] = named(`${name}Sync`, most, (...args) => {
    if (name === 'read') require('internal/validate').validateBytes(args[1], 'buffer');
    return runSync(plan(...args).plan);
  });
  Object.defineProperty(fs[name], Symbol.for('nodejs.util.promisify.customArgs'), {
    value: resultNames,
  });
}
defineTransfer('read', 5, ['bytesRead', 'buffer']);
defineTransfer('readv', 3, ['bytesRead', 'buffers']);
defineTransfer('write', 5, ['bytesWritten', 'buffer']);
defineTransfer('writev', 3, ['bytesWritten', 'buffer']);

// The system's realpath is the `native` one. The plain one removes ".." before it follows links.
const resolveLinks = planner('links', 'realpath');
fs.realpath = Object.assign(callbackForm('realpath', resolveLinks, 1, 2), { native: fs.realpath });
fs.realpathSync = Object.assign(syncForm('realpath', resolveLinks, 2), { native: fs.realpathSync });

/** @param {unknown} error */
function throwIfFailed(error) {
  if (error) throw error;
}
const closeThen = fs.close;
const planExists = planner('metadata', 'exists');

Object.assign(fs, {
  /** @param {number} fd */
  close: (fd, callback = throwIfFailed) => closeThen(fd, callback),

  /** @param {unknown} path @param {(exists: boolean) => void} callback */
  exists(path, callback) {
    validateFunction(callback, 'cb');
    let plan;
    try {
      plan = planExists(path);
    } catch {
      return callback(false);
    }
    runWithCallback(plan, (_, exists) => callback(exists));
  },

  /** @param {unknown} path */
  existsSync(path) {
    try {
      return runSync(planExists(path, true));
    } catch {
      return false;
    }
  },

  mkdtempDisposableSync: syncForm('mkdtempDisposable', planner('folders', 'mkdtempDisposable'), 2),
  lchmod: undefined,
  lchmodSync: undefined,
});
Object.defineProperty(fs.exists, Symbol.for('nodejs.util.promisify.custom'), {
  value: named('exists', 1, (path) => new Promise((resolve) => fs.exists(path, resolve))),
});

// A program may replace either class, and the function that makes one then follows.
for (const kind of ['ReadStream', 'WriteStream']) {
  // No arrow, as programs also call it with `new`.
  fs[`create${kind}`] = named(`create${kind}`, 2, function (path, options) {
    return new fs[kind](path, options);
  });
}
fs.openAsBlob = named('openAsBlob', 1, planner('blob', 'openAsBlob'));
fs.openAsBlobSync = named('openAsBlobSync', 1, planner('blob', 'openAsBlobSync'));
fs.watch = named('watch', 3, planner('watch', 'watch'));
fs.watchFile = named('watchFile', 3, planner('watch_file', 'watchFile'));
fs.unwatchFile = named('unwatchFile', 2, planner('watch_file', 'unwatchFile'));
defineLazy(fs, 'Utf8Stream', () => require('internal/fs/utf8_stream').Utf8Stream);

for (const prefix of ['', 'File']) {
  defineLazy(fs, `${prefix}ReadStream`, () => require('internal/fs/read_stream').ReadStream);
  defineLazy(fs, `${prefix}WriteStream`, () => require('internal/fs/write_stream').WriteStream);
}
defineLazy(fs, 'Dir', () => require('internal/fs/dir').Dir);
defineLazy(fs, 'Dirent', () => require('internal/fs/stats').Dirent);
defineLazy(fs, 'Stats', () => require('internal/fs/stats').Stats);
defineLazy(fs, '_toUnixTimestamp', () => require('internal/fs/arguments').toUnixTimestamp);
defineLazy(fs, 'constants', () => require('internal/fs/constants'));
defineLazy(fs, 'promises', () => require('fs/promises'));

module.exports = fs;
