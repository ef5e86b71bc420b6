'use strict';
// The promise form of the operations in internal/fs/.

const { runAsPromise } = require('internal/fs/plan');
const { forEachOperation, named, planner } = require('internal/fs/operations');
const { isLoaded } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');

/** @type {Record<string, any>} */
const promises = {};
const errors = () => require('internal/errors');

/** @param {string} name @param {AnyFunction} plan @param {number} length */
const promiseForm = (name, plan, length) =>
  named(name, length, (...args) => runAsPromise(() => plan.apply('promise', args)));

// What takes a descriptor is a method of FileHandle instead.
forEachOperation((name, plan, _, most) => {
  if (name !== 'close' && !name.startsWith('f')) promises[name] = promiseForm(name, plan, most);
});

/** @param {unknown} file */
const isHandle = (file) =>
  isLoaded('internal/fs/file_handle') &&
  file instanceof require('internal/fs/file_handle').FileHandle;

for (const name of ['appendFile', 'readFile', 'writeFile']) {
  const byPath = promises[name];
  promises[name] = named(name, byPath.length, (file, ...rest) => {
    if (isHandle(file)) return file[name](...rest);
    if (typeof file !== 'number') return byPath(file, ...rest);
    return Promise.reject(errors().invalidArgType('path', ['string', 'Buffer', 'URL'], file));
  });
}

const findMatches = promises.glob;

Object.assign(promises, {
  open: promiseForm('open', planner('file_handle', 'open'), 3),
  mkdtempDisposable: promiseForm('mkdtempDisposable', planner('folders', 'mkdtempDisposable'), 2),

  /** @param {unknown} pattern @param {unknown} options */
  async *glob(pattern, options) {
    yield* await findMatches(pattern, options);
  },

  async lchmod() {
    const message = 'The lchmod() method is not implemented';
    throw errors().codedError(Error, 'ERR_METHOD_NOT_IMPLEMENTED', message);
  },

  watch: named('watch', 1, planner('watch', 'watchChanges')),
});
defineLazy(promises, 'constants', () => require('internal/fs/constants'));

module.exports = promises;
