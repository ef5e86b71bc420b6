'use strict';
// ES modules by a browser's rules: a specifier is an address, and any script is a module.

const {
  fileUrlOf,
  pageFileUrl,
  placeOfScript,
  readSource,
} = require('internal/browser/dom/places');
const { queueTask } = require('internal/browser/tasks');
const { evaluate } = require('internal/esm/evaluate');
const { findModule, link } = require('internal/esm/graph');
const { SourceRecord } = require('internal/esm/records');
const { hooked } = require('internal/modules/commonjs');
const { compileModule } = require('internal/source/pipeline');
const runtime = require('internal/source/runtime');

/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */
/** @typedef {import('internal/esm/load').Attributes} Attributes */

/** From the page's import maps, longest first. @type {[string, string][]} */
const mappings = [];
/** What reading a file threw. Its script gets an `error` event, and the window none. */
const failedFetches = new WeakSet();

/** @param {string} json */
function addImportMap(json) {
  const { imports = {}, scopes } = JSON.parse(json);
  if (scopes) throw new Error(`rondo's pages do not have the "scopes" of an import map`);
  mappings.push(...Object.entries(imports));
  mappings.sort(([a], [b]) => b.length - a.length);
}

/** @param {string} specifier @param {string | undefined} parent @param {Attributes} attributes */
function resolve(specifier, parent, attributes) {
  const [key, address] =
    mappings.find(([it]) => it === specifier || (it.endsWith('/') && specifier.startsWith(it))) ??
    [];
  if (key) return { url: fileUrlOf(address + specifier.slice(key.length)), attributes };
  if (!/^(\.{0,2}\/|[a-z][a-z\d+.-]*:)/i.test(specifier)) {
    throw new TypeError(
      `Failed to resolve module specifier "${specifier}". ` +
        'Relative references must start with either "/", "./", or "../".',
    );
  }
  return { url: fileUrlOf(specifier, parent), attributes };
}

/** @param {{ url: string, attributes: Attributes }} resolved */
function load({ url, attributes }) {
  if (url.startsWith('data:')) return require('internal/esm/load').load(url);
  try {
    return { format: attributes.type === 'json' ? 'json' : 'module', ...readSource(url) };
  } catch (cause) {
    const error = new TypeError(`Failed to fetch module ${url}: ${cause.message}`);
    failedFetches.add(error);
    throw error;
  }
}

Object.assign(hooked, {
  import: { resolve, load },
  /** import() waits for a task. @param {Parameters<typeof findModule>} request */
  async fetchGraph(...request) {
    await new Promise((arrive) => queueTask('module', () => arrive(undefined)));
    return findModule(...request);
  },
});

/** @param {import('internal/browser/dom/library').Impl} script */
function inlineModule(script) {
  const { name, ...place } = placeOfScript(script);
  const url = pageFileUrl();
  const { generator, shape } = compileModule(script.text, name, place);
  const host = runtime.$rondo$.addHost(url, runtime.importerFor(url));
  const resolveHere = (/** @type {unknown} */ specifier) => resolve(`${specifier}`, url, {}).url;
  Object.assign(host.import, { meta: { __proto__: null, url, resolve: resolveHere } });
  return link(new SourceRecord(url, shape, generator, host));
}

/** @param {string} url */
const externalModule = (url) => link(findModule(url, url, {}));

/** @param {ModuleRecord} record */
function runModule(record) {
  evaluate(record)?.catch((error) => require('internal/browser/errors').reportException(error));
}

module.exports = { addImportMap, externalModule, failedFetches, inlineModule, runModule };
