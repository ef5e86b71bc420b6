'use strict';
// module.registerHooks: hooks that run on the thread that loads, the newest first.

const { checkLoaded, checkResolved, wrongProperty } = require('internal/loader_hooks/results');
const { hooked } = require('internal/modules/commonjs');
const { validateFunction } = require('internal/validate');

/** @typedef {import('internal/loader_hooks/results').Context} Context */
/** @typedef {import('internal/loader_hooks/results').Result} Result */
/** @typedef {import('internal/loader_hooks/results').Step} Step */
/** @typedef {(subject: string, context: Context, next: Step) => Result} Hook */

/** It is replaced and never changed, so a hook may deregister as it runs. @type {ModuleHooks[]} */
let registered = [];

/** @param {ModuleHooks[]} list */
function setRegistered(list) {
  registered = list;
  hooked.require = list.length > 0 ? require('internal/loader_hooks/require') : undefined;
  // It stays, for the modules that hooks have made.
  hooked.import = require('internal/loader_hooks/import');
}

class ModuleHooks {
  /** @param {Hook} [resolve] @param {Hook} [load] */
  constructor(resolve, load) {
    this.resolve = resolve;
    this.load = load;
  }

  deregister() {
    setRegistered(registered.filter((hooks) => hooks !== this));
  }

  [Symbol.dispose]() {
    this.deregister();
  }
}

/** @param {{ resolve?: Hook, load?: Hook }} hooks */
function registerHooks({ resolve, load }) {
  if (resolve !== undefined) validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validateFunction(load, 'hooks.load');
  const hooks = Object.freeze(new ModuleHooks(resolve, load));
  setRegistered([hooks, ...registered]);
  return hooks;
}

/** @param {string} url @param {Result} result */
const needsSource = (url, { format }) =>
  !url.startsWith('node:') &&
  format !== 'addon' &&
  // The hooks' thread leaves CommonJS for `require` to read.
  !(hooked.thread !== undefined && format === 'commonjs');

/**
 * @param {import('internal/loader_hooks/results').StepName} name
 * @param {string} subject a specifier or a URL
 * @param {Context} context which all the hooks share
 * @param {Step} last
 */
function runChain(name, subject, context, last) {
  const hooks = registered.flatMap((each) => each[name] ?? []);
  let hasReachedLast = false;
  /** @param {number} index @returns {Step} */
  const stepAt = (index) => (given, changes) => {
    Object.assign(context, changes);
    if (index === hooks.length) {
      hasReachedLast = true;
      return last(given, context);
    }
    const hook = hooks[index];
    const result = hook(given, context, stepAt(index + 1));
    if (result.shortCircuit) hasReachedLast = true;
    if (!hasReachedLast) throw wrongProperty('true', name, 'shortCircuit', result.shortCircuit);
    return name === 'resolve'
      ? checkResolved(name, result)
      : checkLoaded(name, result, needsSource(given, result));
  };
  return stepAt(0)(subject, context);
}

module.exports = { registerHooks, runChain };
