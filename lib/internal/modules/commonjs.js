'use strict';
// The CommonJS loader. Packages replace Module's underscored members to hook it, so every step is
// called through them. All but the shortest way to a file is in resolve.js.

const { requireBuiltin } = require('internal/builtins');
const { compileFunction } = require('internal/source/pipeline');
const files = require('internal/modules/files');
const { flags } = binding('startup');

const resolver = () => require('internal/modules/resolve');
const formats = () => require('internal/modules/formats');
const failures = () => require('internal/modules/failures');

/** @param {string} request */
const isBuiltin = (request) =>
  request[0] !== '/' && require('internal/modules/node_names').isBuiltin(request);

/** @typedef {{ paths?: string[] }} ResolveOptions */
/** @typedef {(loading: Module, filename: string) => void} Handler */

/** @type {Module | undefined} */
let mainModule;
let isPreloading = false;

/** @constructor @param {string} [id] @param {Module | null} [parent] */
function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = files.folderOf(id);
  /** @type {any} */
  this.exports = {};
  /** @type {string | null} */
  this.filename = null;
  this.loaded = false;
  /** @type {Module[]} */
  this.children = [];
  /** @type {string[] | undefined} */
  this.paths = undefined;
  this.parent = parent;
  Object.defineProperty(this, 'parent', { __proto__: null, enumerable: false });
  parent?.children?.push(this);
}

Object.defineProperty(Module.prototype, 'isPreloading', { get: () => isPreloading });

/** @type {Record<string, Module>} */
Module._cache = Object.create(null);
/** @type {Record<string, string>} */
Module._pathCache = Object.create(null);
/** @type {Record<string, Handler>} */
Module._extensions = Object.create(null);
Module._nodeModulePaths = files.packageFolders;

Module.wrapper = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];
/** @param {string} source */
const wrap = (source) => Module.wrapper[0] + source + Module.wrapper[1];
Module.wrap = wrap;

/** @param {string} path @param {boolean} [isMain] */
const filenameOf = (path, isMain) =>
  flags[isMain ? 'preserve-symlinks-main' : 'preserve-symlinks'] ? path : files.realPath(path);

/** @type {(request: string, folders: string[] | null, isMain?: boolean) => string | false} */
Module._findPath = (request, folders, isMain) => resolver().findPath(request, folders, isMain);

/** @type {(request: string, parent?: Module | null) => string[] | null} */
Module._resolveLookupPaths = (request, parent) => resolver().lookupPaths(request, parent);

/**
 * @param {string} request
 * @param {Module | null} [parent]
 * @param {boolean} [isMain]
 * @param {ResolveOptions} [options]
 * @returns {string}
 */
Module._resolveFilename = function (request, parent, isMain, options) {
  if (isMain && files.isFile(request)) return filenameOf(files.resolvePath(request), true);
  if (isBuiltin(request)) return request;
  return resolver().resolveFilename(request, parent, isMain, options);
};

/** @param {string} filename @param {Module | null | undefined} parent @param {boolean} isMain
 * @param {(loading: Module) => void} [run] */
function loadNew(filename, parent, isMain, run = (loading) => loading.load(filename)) {
  const loading = new Module(filename, parent);
  if (isMain) {
    loading.id = '.';
    mainModule = loading;
  }
  Module._cache[filename] = loading;
  try {
    run(loading);
  } catch (error) {
    delete Module._cache[filename];
    const index = parent?.children?.indexOf(loading) ?? -1;
    if (index >= 0) parent?.children.splice(index, 1);
    throw error;
  }
  return loading.exports;
}

/** Runs JavaScript that `import` has loaded. @param {string} filename @param {string} source @param {boolean} isMain */
function loadGiven(filename, source, isMain) {
  if (Module._cache[filename] !== undefined) return Module._cache[filename].exports;
  return loadNew(filename, undefined, isMain, (loading) => {
    loading.filename = filename;
    loading.paths = Module._nodeModulePaths(files.folderOf(filename));
    loading._compile(source, filename, 'commonjs');
    loading.loaded = true;
  });
}

/** @param {string} request @param {Module | null} [parent] @returns {any} */
Module._load = function (request, parent, isMain = false) {
  const filename = request.startsWith('node:')
    ? request
    : Module._resolveFilename(request, parent, isMain);
  if (filename.startsWith('node:')) {
    if (!isBuiltin(filename)) throw failures().unknownBuiltin(filename);
    return requireBuiltin(filename.slice('node:'.length));
  }
  const cached = Module._cache[filename];
  if (cached === undefined) {
    return isBuiltin(filename) ? requireBuiltin(filename) : loadNew(filename, parent, isMain);
  }
  if (parent?.children?.includes(cached) === false) parent.children.push(cached);
  return cached.exports;
};

/** @param {string} [path] */
Module.runMain = function (path = require('process').argv[1]) {
  Module._load(path, null, true);
};

/** @param {string[]} requests */
Module._preloadModules = function (requests) {
  const parent = new Module('internal/preload', null);
  parent.paths = Module._nodeModulePaths('.');
  isPreloading = true;
  try {
    for (const request of requests) parent.require(request);
  } finally {
    isPreloading = false;
  }
};

/** The longest ending that has a handler: ".test.js" before ".js". @param {string} filename */
function extensionOf(filename) {
  let dot = filename.lastIndexOf('/') + 1;
  while ((dot = filename.indexOf('.', dot + 1)) >= 0) {
    if (Module._extensions[filename.slice(dot)]) return filename.slice(dot);
  }
  return '.js';
}

/** @param {string} filename */
Module.prototype.load = function (filename) {
  this.filename = filename;
  this.paths = Module._nodeModulePaths(files.folderOf(filename));
  Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
};

/** @param {string} id */
Module.prototype.require = function (id) {
  if (typeof id !== 'string' || id === '') throw failures().invalidId(id);
  return Module._load(id, this, false);
};

/** The `require` that a module's code sees. @param {Module} owner */
function requireOf(owner) {
  /** @param {string} id */
  const require = (id) => owner.require(id);
  /** @param {string} request @param {ResolveOptions} [options] */
  const resolve = (request, options) =>
    Module._resolveFilename(checkedRequest(request), owner, false, options);
  /** @param {string} request */
  const paths = (request) => Module._resolveLookupPaths(checkedRequest(request), owner);
  resolve.paths = paths;
  require.resolve = resolve;
  require.main = mainModule;
  require.extensions = Module._extensions;
  require.cache = Module._cache;
  return require;
}

/** @param {string} request */
function checkedRequest(request) {
  require('internal/validate').validateString(request, 'request');
  return request;
}

/** @param {Module} loading @param {string} source @param {string} filename */
function loadEsModule(loading, source, filename) {
  const loader = require('internal/esm/loader');
  if (loading !== mainModule) {
    loading.exports = loader.requireModule(filename, source);
    return;
  }
  mainModule = undefined;
  delete Module._cache[filename];
  loader.runMainModule(filename, source);
}

/** @param {string} source @param {string} filename @param {string} [format] found out if not given */
Module.prototype._compile = function (source, filename, format) {
  if (format !== undefined && format !== 'commonjs' && format !== 'module')
    ({ source, format } = formats().toJavaScript(source, filename, format));
  if (format === 'module') return loadEsModule(this, source, filename);
  const body =
    Module.wrap === wrap
      ? compileFunction(source, filename, Module.wrapper, format === undefined)
      : compileFunction(Module.wrap(source), filename, ['', '']);
  if (body === undefined) return loadEsModule(this, source, filename);
  // The engine shows this name in stacks.
  Object.defineProperty(body, 'displayName', { __proto__: null, value: 'Object.<anonymous>' });
  const { exports } = this;
  return body.call(exports, exports, requireOf(this), this, filename, files.folderOf(filename));
};

/** @param {string} filename */
function packageTypeOf(filename) {
  if (files.packageScopeOf(filename) === undefined) return undefined;
  const type = require('internal/modules/package_json').packageOf(filename)?.type;
  return type === 'module' || type === 'commonjs' ? type : undefined;
}

/** Whether it ends in ".js", or has no ending. @param {string} filename */
const isJavaScriptName = (filename) =>
  filename.endsWith('.js') || !filename.includes('.', filename.lastIndexOf('/') + 2);

/** What a file's ending or its package says that it is. @param {string} filename @returns {string | undefined} */
function declaredTypeOf(filename) {
  if (filename.endsWith('.mjs')) return 'module';
  if (filename.endsWith('.cjs')) return 'commonjs';
  if (isJavaScriptName(filename)) return packageTypeOf(filename);
  const ending = filename.slice(filename.lastIndexOf('.'));
  return formats().formatOfEnding(ending, () => packageTypeOf(filename));
}

/** @type {Handler} */
Module._extensions['.js'] = (loading, filename) => {
  loading._compile(files.readText(filename), filename, declaredTypeOf(filename));
};

/** @type {Handler} */
Module._extensions['.json'] = (loading, filename) => {
  const text = files.readText(filename);
  try {
    loading.exports = JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`${filename}: ${error.message}`);
  }
};

/** @type {Handler} */
Module._extensions['.node'] = (_loading, filename) => {
  throw require('internal/errors').notImplemented('native addons', filename);
};

module.exports = {
  Module,
  declaredTypeOf,
  filenameOf,
  getMainModule: () => mainModule,
  isJavaScriptName,
  loadGiven,
  requireOf,
};
