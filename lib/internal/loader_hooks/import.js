'use strict';
// The two steps of `import` once there are hooks: this thread's, then the hooks' thread's or our own.

const defaults = require('internal/loader_hooks/default_steps');
const { runChain } = require('internal/loader_hooks/sync_chain');
const { hooked } = require('internal/modules/commonjs');

/** @typedef {import('internal/esm/load').Attributes} Attributes */

const conditions = defaults.CONDITIONS;

/** The URLs whose source the hooks' thread gave. @type {Set<string>} */
const loadedByThread = new Set();

/** @param {Attributes} attributes @returns {Attributes} */
const copyOf = (attributes) => ({ __proto__: null, ...attributes });

/** @param {string} specifier @param {string | undefined} parentURL @param {Attributes} attributes */
function resolve(specifier, parentURL, attributes) {
  const context = { parentURL, importAttributes: copyOf(attributes), conditions };
  const found = runChain('resolve', specifier, context, (hooked.thread ?? defaults).resolve);
  const url = `${found.url}`;
  // This throws for what is no URL.
  if (!/^[a-z][a-z\d+.-]*:/i.test(url)) new (require('internal/url/url').URL)(url);
  return { url, format: found.format, attributes: found.importAttributes ?? attributes };
}

/** @param {string} url @param {import('internal/loader_hooks/results').Result} result
 * @returns {import('internal/esm/load').Loaded} */
function asLoaded(url, { format, source, responseURL }) {
  if (format == null) throw require('internal/esm/failures').unknownFormat(`${format}`, url);
  if (source == null && !['builtin', 'commonjs', 'addon'].includes(format)) {
    const { wrongProperty } = require('internal/loader_hooks/results');
    throw wrongProperty('string, array buffer, or typed array', 'load', 'source', source);
  }
  return { format, source, responseURL };
}

/** @param {ReturnType<typeof resolve>} resolved */
function load({ url, format, attributes }) {
  const context = { format, importAttributes: copyOf(attributes), conditions };
  const result = runChain('load', url, context, (given, now) => {
    if (hooked.thread === undefined) return defaults.load(given, now);
    const loaded = hooked.thread.load(given, now);
    if (loaded.source != null) loadedByThread.add(loaded.responseURL ?? url);
    return loaded;
  });
  return asLoaded(url, result);
}

module.exports = { asLoaded, load, loadedByThread, resolve };
