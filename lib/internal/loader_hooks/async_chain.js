'use strict';
// The hooks of module.register, on their own thread. The newest runs first.

const { codedError, invalidArgValue } = require('internal/errors');
const defaults = require('internal/loader_hooks/default_steps');
const results = require('internal/loader_hooks/results');
const { URL } = require('internal/url/url');
const { validateObject, validateString } = require('internal/validate');

/** @typedef {import('internal/loader_hooks/results').Context} Context */
/** @typedef {import('internal/loader_hooks/results').Result} Result */
/** @typedef {import('internal/loader_hooks/results').StepName} StepName */
/** @typedef {(subject: string, context?: Context) => Promise<Result>} Next */
/** @typedef {(subject: string, context: Context, next: Next) => Result | Promise<Result>} Hook */

/** @type {Record<StepName, { hook: Hook, url: string }[]>} */
const chains = {
  resolve: [{ hook: defaults.resolve, url: 'node:internal/modules/esm/resolve' }],
  load: [
    {
      hook: (url, context) => defaults.load(url, context, false),
      url: 'node:internal/modules/esm/load',
    },
  ],
};

/** @param {string} url @param {{ resolve?: Hook, load?: Hook }} exports */
function addHooks(url, { resolve, load }) {
  if (resolve) chains.resolve = [{ hook: resolve, url }, ...chains.resolve];
  if (load) chains.load = [{ hook: load, url }, ...chains.load];
}

/** @param {StepName} name @param {string} place @param {string} subject @param {unknown} context */
function checkArguments(name, place, subject, context) {
  validateString(subject, `${place} ${name === 'load' ? 'url' : 'specifier'}`);
  if (name === 'load' && !URL.canParse(subject))
    throw invalidArgValue(`${place} url`, subject, 'should be a URL string');
  if (context) validateObject(context, `${place} context`);
}

/** @param {string} hook */
const incomplete = (hook) =>
  codedError(
    Error,
    'ERR_LOADER_CHAIN_INCOMPLETE',
    `"${hook}" did not call the next hook in its chain and did not explicitly signal a short circuit. If this is intentional, include \`shortCircuit: true\` in the hook's return.`,
  );

/** @param {StepName} name @param {string} subject @param {Context} context which all the hooks share */
async function runChain(name, subject, context) {
  const chain = chains[name];
  let deepest = 0;
  let isComplete = false;
  /** @param {number} index @returns {Next} */
  const stepAt = (index) => async (given, changes) => {
    const { hook, url } = chain[index];
    const place = `${url} '${name}' hook's ${name === 'load' ? 'nextLoad' : 'nextResolve'}()`;
    checkArguments(name, place, given, changes);
    deepest = index;
    isComplete ||= index === chain.length - 1;
    const result = await hook(given, Object.assign(context, changes), stepAt(index + 1));
    if (typeof result !== 'object' || result === null) throw results.noObject(place, result);
    isComplete ||= result.shortCircuit === true;
    return result;
  };
  const result = await stepAt(0)(subject);
  const hook = `${chain[deepest].url} '${name}'`;
  if (!isComplete) throw incomplete(hook);
  if (name === 'load') return results.checkLoaded(hook, result, false);
  if (!URL.canParse(result.url))
    throw results.wrongProperty('a URL string', hook, 'url', result.url);
  return results.checkResolved(hook, result);
}

module.exports = { addHooks, runChain };
