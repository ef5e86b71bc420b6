'use strict';
// The two steps of `require`, through the hooks of module.registerHooks.

const { hrefToPath, pathToHref } = require('internal/file_url');
const { runChain } = require('internal/loader_hooks/sync_chain');
const { Module } = require('internal/modules/commonjs');
const { folderOf, readText } = require('internal/modules/files');
const { isBuiltin } = require('internal/modules/node_names');
const { CONDITIONS } = require('internal/modules/resolve');

/** @typedef {InstanceType<typeof Module>} LoadedModule */
/** @typedef {import('internal/modules/commonjs').Found} Found */

const conditions = [...CONDITIONS];

/** @param {string} filename */
function urlOf(filename) {
  if (filename[0] === '/') return pathToHref(filename);
  return isBuiltin(filename) && !filename.startsWith('node:') ? `node:${filename}` : filename;
}

/** @param {string} url */
const filenameOf = (url) => (url.startsWith('file:') ? hrefToPath(url) : url);

/**
 * @param {string} request
 * @param {LoadedModule | null | undefined} parent
 * @param {boolean} isMain
 * @param {import('internal/modules/commonjs').ResolveOptions} [options]
 * @returns {Found}
 */
function resolve(request, parent, isMain, options) {
  const parentURL = parent?.filename ? urlOf(parent.filename) : undefined;
  /** What tools that replace _resolveFilename return need not survive as a URL. @type {Map<string, string>} */
  const filenames = new Map();
  const context = { parentURL, importAttributes: undefined, conditions };
  const { url = '', format } = runChain('resolve', request, context, (specifier, now) => {
    if (specifier.startsWith('node:')) return { url: specifier, format: 'builtin' };
    if (now.conditions !== undefined && !Array.isArray(now.conditions)) {
      const { invalidArgValue } = require('internal/errors');
      throw invalidArgValue('context.conditions', now.conditions, 'expected an array');
    }
    const isUsual = now.conditions === undefined || now.conditions === conditions;
    const chosen = isUsual ? options : { ...options, conditions: new Set(now.conditions) };
    const filename = Module._resolveFilename(specifier, parent, isMain, chosen);
    filenames.set(urlOf(filename), filename);
    return { url: urlOf(filename) };
  });
  return { filename: filenames.get(url) ?? filenameOf(url), url, format: format ?? undefined };
}

/** For require.resolve.
 * @param {string} request @param {LoadedModule} parent
 * @param {import('internal/modules/commonjs').ResolveOptions} [options] */
const resolveName = (request, parent, options) => resolve(request, parent, false, options).filename;

/** By folder and request. @type {Map<string, Found>} */
const earlier = new Map();

/** The hooks are not asked again for what a folder has required, while that is in the cache.
 * @param {string} request @param {LoadedModule | null | undefined} parent @param {boolean} isMain */
function find(request, parent, isMain) {
  const key = `${folderOf(parent?.filename ?? '')}\0${request}`;
  const known = earlier.get(key);
  if (known !== undefined && Module._cache[known.filename] !== undefined) return known;
  const found = resolve(request, parent, isMain);
  earlier.set(key, found);
  return found;
}

/** @param {Found} found @returns {{ source: string, format: string | undefined }} */
function load({ filename, url = urlOf(filename), format }) {
  const context = { format, importAttributes: undefined, conditions };
  const loaded = runChain('load', url, context, (given, now) => {
    if (given.startsWith('node:')) return { source: null, format: 'builtin' };
    return { source: readText(given === url ? filename : filenameOf(given)), format: now.format };
  });
  const source = loaded.source ?? '';
  return {
    source:
      typeof source === 'string' ? source : require('internal/esm/translate').textOf(source, url),
    format: loaded.format ?? undefined,
  };
}

module.exports = { find, load, resolveName };
