'use strict';
// mock.module: what `require` and `import` give in place of a module, until it is restored.

const { invalidArgValue, invalidState } = require('internal/errors');
const { addRecord, keyOf, moduleAt, resolveUrl } = require('internal/esm/graph');
const { load } = require('internal/esm/load');
const { ValueRecord } = require('internal/esm/records');
const { pathToHref } = require('internal/file_url');
const { registerHooks } = require('internal/loader_hooks/sync_chain');
const { Module } = require('internal/modules/commonjs');
const { isBuiltin } = require('internal/modules/node_names');
const check = require('internal/validate');

/** @typedef {Record<string, unknown>} Exports */
/** @typedef {{ cache?: boolean, exports?: Exports, namedExports?: Exports, defaultExport?: unknown }} Options */

/** By the URL of the real module. @type {Map<string, ModuleMock>} */
const mocks = new Map();
/** Registered while there are mocks. @type {ReturnType<typeof registerHooks> | undefined} */
let hooks;
let isFindingReal = false;
let lastId = 0;

/** Unlike a CommonJS module's record, it has a default export only if it is given one. */
class MockRecord extends ValueRecord {
  #exports;

  /** @param {string} url @param {Exports} exports */
  constructor(url, exports) {
    super(
      url,
      () => exports,
      () => [],
    );
    this.#exports = exports;
  }

  ownNames() {
    return new Set(Object.keys(this.#exports));
  }

  /** @param {string} name */
  findExport(name) {
    return Object.hasOwn(this.#exports, name) ? () => this.#exports[name] : undefined;
  }
}

/** @param {object} target @param {object} source whose getters stay getters */
const copyProperties = (target, source) =>
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(source));

/** @param {Options} options @returns {Exports} */
function exportsIn(options) {
  const { exports, namedExports } = options;
  if (exports !== undefined) {
    check.validateObject(exports, 'options.exports');
    const older = ['namedExports', 'defaultExport'].find((name) => name in options);
    if (older)
      throw invalidArgValue('options.exports', exports, `cannot be used with 'options.${older}'`);
  } else if (namedExports !== undefined) check.validateObject(namedExports, 'options.namedExports');
  const given = 'defaultExport' in options ? { default: options.defaultExport } : {};
  return /** @type {Exports} */ (copyProperties(given, exports ?? namedExports ?? {}));
}

class ModuleMock {
  #url;
  #exports;
  #isCached;
  #id = ++lastId;
  /** @type {unknown} */
  #required;

  /** @param {string} url @param {Exports} exports @param {boolean} isCached */
  constructor(url, exports, isCached) {
    this.#url = url;
    this.#exports = exports;
    this.#isCached = isCached;
  }

  /** The named exports become properties of the default one. @param {ModuleMock} mock */
  static required(mock) {
    if (mock.#isCached && mock.#required !== undefined) return mock.#required;
    const { default: main, ...named } = Object.getOwnPropertyDescriptors(mock.#exports);
    const value = main ? mock.#exports.default : {};
    if (Object(value) === value) Object.defineProperties(value, named);
    else if (Object.keys(named).length > 0)
      throw new Error('Cannot create mock: named exports need a default export that is an object');
    return (mock.#required = value);
  }

  /**
   * Puts it in the graph under a URL of its own, so that the real module stays as it was.
   * @param {ModuleMock} mock @param {import('internal/esm/load').Attributes} attributes
   */
  static imported(mock, attributes) {
    const real = mock.#url;
    const id = mock.#isCached ? mock.#id : ++lastId;
    const url = `${real}${real.includes('?') ? '&' : '?'}node-test-mock=${id}`;
    const key = keyOf(url, attributes);
    if (moduleAt(key)) return url;
    let exports = mock.#exports;
    if (isCommonJs(real)) {
      const value = ModuleMock.required(mock);
      exports = { ...exports, default: value, 'module.exports': value };
    }
    addRecord(key, new MockRecord(url, exports), 'module');
    return url;
  }

  restore() {
    if (mocks.get(this.#url) !== this) return;
    mocks.delete(this.#url);
    if (mocks.size > 0) return;
    hooks?.deregister();
    hooks = undefined;
  }
}

/** @param {string} url */
function isCommonJs(url) {
  if (!url.startsWith('file:')) return url.startsWith('node:');
  return Boolean(load(url).format?.startsWith('commonjs'));
}

/** @type {import('internal/loader_hooks/sync_chain').Hook} */
function resolve(specifier, context, next) {
  const found = next(specifier, context);
  const mock = mocks.get(`${found.url}`);
  // `require` has no attributes, and meets its mocks in Module._load.
  if (!mock || isFindingReal || !context.importAttributes) return found;
  const attributes = found.importAttributes ?? context.importAttributes;
  return { ...found, url: ModuleMock.imported(mock, attributes) };
}

// It comes before the cache, and stays, as others may wrap it in turn.
const loadReal = Module._load;
Module._load = function (request, parent, isMain) {
  const mock = mocks.size > 0 && mocks.get(requiredUrl(request, parent));
  return mock ? ModuleMock.required(mock) : loadReal.call(this, request, parent, isMain);
};

/** @param {string} request @param {Parameters<typeof Module._load>[1]} parent */
function requiredUrl(request, parent) {
  if (isBuiltin(request)) return request.startsWith('node:') ? request : `node:${request}`;
  try {
    return pathToHref(Module._resolveFilename(request, parent));
  } catch {
    // A hook may yet find it, and if none does, the real load says so.
    return '';
  }
}

/** @param {string} specifier */
function findReal(specifier) {
  const [site] = require('internal/util/call_sites').getCallSites(1, { sourceMap: false });
  const caller = site?.scriptName ?? '[eval]';
  const parent = caller.startsWith('file:') ? caller : pathToHref(require('path').resolve(caller));
  isFindingReal = true;
  try {
    return resolveUrl(specifier, parent);
  } finally {
    isFindingReal = false;
  }
}

/** @param {string | { href: string }} specifier @param {Options} [options] */
function mockModule(specifier, options = {}) {
  if (!(specifier instanceof require('internal/url/url').URL))
    check.validateString(specifier, 'specifier');
  check.validateObject(options, 'options');
  const { cache = false } = options;
  check.validateBoolean(cache, 'options.cache');
  const exports = exportsIn(options);
  const url = findReal(`${specifier}`);
  if (mocks.has(url))
    throw invalidState(`Cannot mock '${specifier}'. The module is already mocked.`);
  const mock = new ModuleMock(url, exports, cache);
  mocks.set(url, mock);
  hooks ??= registerHooks({ resolve });
  return mock;
}

module.exports = { mockModule };
