'use strict';
// The hooks' thread, from the inside: it answers calls, and its own imports pass the hooks so far.

const { addModule, keyOf, link, moduleAt } = require('internal/esm/graph');
const { evaluate } = require('internal/esm/evaluate');
const { SourceRecord } = require('internal/esm/records');
const { addHooks, runChain } = require('internal/loader_hooks/async_chain');
const { CONDITIONS: conditions } = require('internal/loader_hooks/default_steps');
const { asLoaded } = require('internal/loader_hooks/import');
const { hooked } = require('internal/modules/commonjs');
const { setImmediate } = require('timers/promises');

/** @typedef {import('internal/esm/load').Attributes} Attributes */
/** @typedef {import('internal/loader_hooks/results').Context} Context */

/** @param {string} specifier @param {string} parentURL @param {Attributes} attributes */
async function fetchModule(specifier, parentURL, attributes) {
  const context = { conditions, importAttributes: attributes, parentURL };
  const { url = '', format, ...more } = await runChain('resolve', specifier, context);
  const importAttributes = more.importAttributes ?? attributes;
  const key = keyOf(url, importAttributes);
  const known = moduleAt(key);
  if (known !== undefined) return known;
  const loaded = asLoaded(url, await runChain('load', url, { format, importAttributes }));
  // Another import may have been quicker.
  return moduleAt(key) ?? addModule(url, loaded, false, key);
}

/** Finds all that `link` will need. @param {string} specifier @param {string} parent @param {Attributes} attributes */
async function fetchGraph(specifier, parent, attributes) {
  const root = await fetchModule(specifier, parent, attributes);
  const graph = new Set([root]);
  for (const record of graph) {
    if (!(record instanceof SourceRecord) || record.status !== 'new') continue;
    const requested = await Promise.all(
      record.shape.requests.map((each) => fetchModule(each.specifier, record.url, each.attributes)),
    );
    record.setDependencies(requested);
    for (const dependency of record.dependencies) graph.add(dependency);
  }
  return root;
}

/** @param {string} specifier @param {string} parent @param {unknown} data */
async function register(specifier, parent, data) {
  const record = link(await fetchGraph(specifier, parent, {}));
  await evaluate(record);
  /** @type {Parameters<typeof addHooks>[1] & { initialize?: (data: unknown) => unknown }} */
  const exports = record.getNamespace();
  addHooks(specifier, exports);
  await exports.initialize?.(data);
}

/** Those of code on this thread, which cannot block for them. @type {Promise<void>[]} */
const ownRegistrations = [];

/** @param {string} specifier @param {string} parent @param {unknown} data */
function registerHere(specifier, parent, data) {
  const earlier = ownRegistrations.at(-1) ?? Promise.resolve();
  ownRegistrations.push(earlier.then(() => register(specifier, parent, data)));
}

/** @type {Record<string, AnyFunction>} */
const methods = {
  catchUp() {},
  register,
  /** @param {string} specifier @param {Context} context */
  resolve: (specifier, context) => runChain('resolve', specifier, context),
  /** @param {string} url @param {Context} context */
  load: (url, context) => runChain('load', url, context),
};

/** @param {InstanceType<typeof import('internal/worker/control').Control>} control
 * @param {Int32Array} bell counts the replies, so that the caller can sleep */
function serve(control, bell) {
  /** @type {Set<number>} */
  const unanswered = new Set();

  /** @param {number} id @param {'value' | 'error' | 'never'} outcome @param {unknown} [value] */
  function reply(id, outcome, value) {
    if (!unanswered.has(id)) return;
    control.send(['reply', id, outcome, value]);
    unanswered.delete(id);
    control.setReferenced(unanswered.size === 0);
    Atomics.add(bell, 0, 1);
    binding('waiters').notify(new Uint8Array(bell.buffer), Infinity);
  }

  // During a call only the hooks' own work keeps the loop alive, so its end means no answer.
  require('process').on('beforeExit', () => unanswered.forEach((id) => reply(id, 'never')));
  control.setReferenced(true);

  /** @param {number} id @param {string} method @param {unknown[]} args */
  return async (id, method, args) => {
    unanswered.add(id);
    control.setReferenced(false);
    try {
      // One more poll delivers what the caller posted to the hooks' ports before it called.
      await setImmediate();
      await setImmediate();
      while (ownRegistrations.length > 0) await ownRegistrations.shift();
      reply(id, 'value', await methods[method](...args));
    } catch (error) {
      reply(id, 'error', require('internal/worker/thrown').packThrown(error));
    }
  };
}

hooked.fetchGraph = fetchGraph;

module.exports = { fetchGraph, registerHere, serve };
