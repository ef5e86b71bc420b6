'use strict';

const { defineLazy } = require('internal/lazy');
const { currentActivity } = require('internal/test/activity');
const { customAssertions } = require('internal/test/context');
const { getHarness } = require('internal/test/harness');
const { HOOK_NAMES } = require('internal/test/test');
const { validateFunction, validateString } = require('internal/validate');

/** @param {'test' | 'suite'} type @returns {any} */
function declarer(type) {
  /** @param {object} [marks] */
  const marked =
    (marks) =>
    (/** @type {any[]} */ ...args) =>
      getHarness().currentParent().declare(type, args, marks);
  const variants = ['expectFailure', 'skip', 'todo', 'only'].map((mark) => [
    mark,
    marked({ [mark]: true }),
  ]);
  return Object.assign(marked(), Object.fromEntries(variants));
}

const test = declarer('test');
const suite = declarer('suite');

for (const name of HOOK_NAMES) {
  test[name] = (/** @type {AnyFunction} */ fn, /** @type {any} */ options) =>
    getHarness().currentParent().addHook(name, fn, options);
}

Object.assign(test, {
  describe: suite,
  getTestContext: () => currentActivity()?.test.context,
  it: test,
  run: (/** @type {any} */ options) => require('internal/test/run').run(options),
  suite,
  test,
  snapshot: {},
  assert: {
    /** @param {string} name @param {AnyFunction} fn */
    register(name, fn) {
      validateString(name, 'name');
      validateFunction(fn, 'fn');
      customAssertions.set(name, fn);
    },
  },
});
defineLazy(test, 'mock', () => new (require('internal/test/mock').MockTracker)());
for (const name of /** @type {const} */ ([
  'setDefaultSnapshotSerializers',
  'setResolveSnapshotPath',
]))
  defineLazy(test.snapshot, name, () => require('internal/test/snapshots')[name]);

module.exports = test;
