'use strict';
// module.register and --experimental-loader.

const { isUrl, pathToHref } = require('internal/file_url');
const { hooked } = require('internal/modules/commonjs');
const { resolvePath } = require('internal/modules/files');
const identity = require('internal/worker/identity');

/** @typedef {{ parentURL?: string | { href: string }, data?: unknown, transferList?: object[] }} Options */

/** @param {string} specifier @param {string} parent @param {Options} [options] */
function addToThread(specifier, parent, { data, transferList = [] } = {}) {
  if (identity.isInternalThread) {
    require('internal/loader_hooks/inside').registerHere(specifier, parent, data);
    return;
  }
  hooked.thread ??= new (require('internal/loader_hooks/thread').HooksThread)();
  hooked.import = require('internal/loader_hooks/import');
  hooked.thread.call('register', [specifier, parent, data], [...transferList]);
  if (transferList.length > 0) hooked.thread.keepInStep();
}

let hasWarned = false;

/** @param {string | { href: string }} specifier @param {string | { href: string } | Options} [parent] @param {Options} [options] */
function register(specifier, parent = undefined, options = undefined) {
  if (!hasWarned) {
    hasWarned = true;
    const message = '`module.register()` is deprecated. Use `module.registerHooks()` instead.';
    require('process').emitWarning(message, 'DeprecationWarning', 'DEP0205');
  }
  if (typeof parent === 'object' && parent !== null && !isUrl(parent)) {
    options = /** @type {Options} */ (parent);
    parent = options.parentURL;
  }
  addToThread(`${specifier}`, `${parent ?? 'data:'}`, options ?? undefined);
}

/** @param {string[]} specifiers */
function registerFromOptions(specifiers) {
  if (!binding('startup').isWorker) {
    const message =
      '`--experimental-loader` may be removed in the future; instead use `--import` with a module that calls `registerHooks()`';
    require('process').emitWarning(message, 'ExperimentalWarning');
  }
  const folder = pathToHref(resolvePath('.')).replace(/\/?$/, '/');
  for (const specifier of specifiers) addToThread(specifier, folder);
}

module.exports = { register, registerFromOptions };
