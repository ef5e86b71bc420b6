'use strict';
// The last link of each chain for `import`: our own resolve and load, in the form that hooks see.

const { Buffer } = require('buffer');
const loading = require('internal/esm/load');
const resolving = require('internal/esm/resolve');
const { pathToHref } = require('internal/file_url');
const { isJavaScriptName } = require('internal/modules/commonjs');
const { resolvePath } = require('internal/modules/files');

/** @typedef {import('internal/loader_hooks/results').Step} Step */

const CONDITIONS = /** @type {string[]} */ (Object.freeze([...resolving.CONDITIONS]));

/** @param {unknown} list */
function conditionsIn(list = CONDITIONS) {
  if (!Array.isArray(list))
    throw require('internal/errors').invalidArgValue('conditions', list, 'expected an array');
  return `${list}` === `${CONDITIONS}` ? undefined : new Set(list);
}

/** It is null where the source will tell. @param {string} url */
function formatHint(url) {
  const format = loading.formatOf(url);
  const path = resolving.pathOf(url);
  const isOpen = format === 'typescript' || (!format && path && isJavaScriptName(path));
  return isOpen ? null : format;
}

/** @type {Step} */
function resolve(specifier, { parentURL, conditions }) {
  const parent = `${parentURL ?? pathToHref(resolvePath('[entry]'))}`;
  const url = resolving.resolve(`${specifier}`, parent, conditionsIn(conditions));
  const isAsGiven = url === specifier && !url.startsWith('file:');
  return { url, format: isAsGiven ? undefined : formatHint(url) };
}

/** @param {string} url @param {import('internal/loader_hooks/results').Context} context */
function load(url, context, readsCommonJs = true) {
  const { format, source } = loading.load(`${url}`, context.format);
  loading.checkAttributes(url, format, context.importAttributes ?? {});
  const path = resolving.pathOf(`${url}`);
  const isUnread = source == null && path !== undefined && (readsCommonJs || format !== 'commonjs');
  if (isUnread) return { format, responseURL: url, source: require('fs').readFileSync(path) };
  const bytes = typeof source === 'string' ? Buffer.from(source) : source;
  return { format, responseURL: url, source: bytes };
}

module.exports = { CONDITIONS, load, resolve };
