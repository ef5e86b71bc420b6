'use strict';
// The CommonJS loader. Packages replace Module's underscored members to hook it, so every step is
// called through them. All but the shortest way to a file is in resolve.js.

const { requireBuiltin } = require('internal/builtins');
const { compileFunction } = require('internal/source/pipeline');
const files = require('internal/modules/files');
const hooks = require('internal/record/hooks');
const { flags } = binding('startup');

const resolver = () => require('internal/modules/resolve');
const formats = () => require('internal/modules/formats');
const failures = () => require('internal/modules/failures');

/** @param {string} request */
const isBuiltin = (request) =>
  request[0] !== '/' && require('internal/modules/node_names').isBuiltin(request);

/** @typedef {{ paths?: string[], conditions?: Set<string> }} ResolveOptions */
/** @typedef {(loading: Module, filename: string) => void} Handler */

/**
 * What hooks or `import` know of a module before it is loaded.
 * @typedef {object} Found
 * @property {string} filename
 * @property {string} [url]
 * @property {string} [format]
 * @property {string} [source]
 * @property {Handler} [handler] in place of the one for its ending
 */

/**
 * The parts of internal/loader_hooks/ that are in use.
 * @type {{
 *   require?: typeof import('internal/loader_hooks/require'),
 *   import?: typeof import('internal/loader_hooks/import'),
 *   thread?: InstanceType<typeof import('internal/loader_hooks/thread').HooksThread>,
 *   fetchGraph?: typeof import('internal/loader_hooks/inside').fetchGraph,
 * }}
 */
const hooked = { require: undefined, import: undefined, thread: undefined, fetchGraph: undefined };

/** Of the modules that are loading. @type {Map<Module, Found>} */
const foundFor = new Map();
/** The ES modules that `require` is running. @type {Set<Module>} */
const runningEsModules = new Set();

/** @type {Module | undefined} */
let mainModule;
let isPreloading = false;

/** @type {WeakMap<Module, Module | null | undefined>} */
const parents = new WeakMap();

/** Unlike `parent`, this never warns. @param {Module} child */
const parentOf = (child) => parents.get(child);

/** @param {AnyFunction} accessor */
const deprecateParent = (accessor) =>
  flags['pending-deprecation']
    ? require('internal/util/deprecate').deprecate(
        accessor,
        'module.parent is deprecated. Use require.main to find the entry point.',
        'DEP0144',
      )
    : accessor;

/** @constructor @param {string} [id] @param {Module | null} [parent] */
function Module(id = '', parent = undefined) {
  this.id = id;
  this.path = files.folderOf(id);
  hideInherited(this, 'exports');
  /** @type {any} */
  this.exports = {};
  /** @type {string | null} */
  this.filename = null;
  this.loaded = false;
  /** @type {Module[]} */
  this.children = [];
  /** @type {string[] | undefined} */
  this.paths = undefined;
  parents.set(this, parent);
  parent?.children?.push(this);
}

Object.defineProperty(Module.prototype, 'parent', {
  get: deprecateParent(
    /** @this {Module} */ function () {
      return parentOf(this);
    },
  ),
  set: deprecateParent(
    /** @this {Module} */ function (parent) {
      parents.set(this, parent);
    },
  ),
});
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

/** @type {(request: string, folders: string[] | null, isMain?: boolean, conditions?: Set<string>) => string | false} */
Module._findPath = (request, folders, isMain, conditions) =>
  resolver().findPath(request, folders, isMain, conditions);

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

/** @param {Found} found @param {Module | null | undefined} parent @param {boolean} isMain */
function loadNew(found, parent, isMain) {
  const { filename } = found;
  const loading = new Module(filename, parent);
  if (isMain) {
    loading.id = '.';
    mainModule = loading;
  }
  Module._cache[filename] = loading;
  if (found.url !== undefined) foundFor.set(loading, found);
  try {
    loading.load(filename);
  } catch (error) {
    delete Module._cache[filename];
    const index = parent?.children?.indexOf(loading) ?? -1;
    if (index >= 0) parent?.children.splice(index, 1);
    throw error;
  } finally {
    foundFor.delete(loading);
  }
  return loading.exports;
}

/** @param {string} name @param {Module | null | undefined} parent @returns {unknown} */
function loadBuiltin(name, parent) {
  const id = name.startsWith('node:') ? name.slice('node:'.length) : name;
  const replaced = hooked.require?.load({ filename: `node:${id}`, format: 'builtin' });
  if (replaced?.format !== undefined && replaced.format !== 'builtin')
    return loadFound({ filename: `node:${id}`, url: `node:${id}`, ...replaced }, parent, false);
  if (!isBuiltin(name)) throw failures().unknownBuiltin(name);
  return requireBuiltin(id);
}

/** @param {Found} found @param {Module | null | undefined} parent @param {boolean} isMain */
function loadFound(found, parent, isMain) {
  const { filename } = found;
  const mayBeBuiltin = found.source === undefined;
  if (mayBeBuiltin && filename.startsWith('node:')) return loadBuiltin(filename, parent);
  const cached = Module._cache[filename];
  if (cached === undefined) {
    return mayBeBuiltin && isBuiltin(filename)
      ? loadBuiltin(filename, parent)
      : loadNew(found, parent, isMain);
  }
  if (!cached.loaded && runningEsModules.has(cached))
    throw require('internal/esm/cycles').requiredInCycle(filename, parentOf(cached)?.filename);
  if (parent?.children?.includes(cached) === false) parent.children.push(cached);
  return cached.exports;
}

/** @param {string} request @param {Module | null} [parent] @returns {any} */
Module._load = function (request, parent, isMain = false) {
  const found = hooked.require?.find(request, parent, isMain) ?? {
    filename: request.startsWith('node:')
      ? request
      : Module._resolveFilename(request, parent, isMain),
  };
  return loadFound(found, parent, isMain);
};

/** `Module._load`, told to the channel that traces it. @param {string} id @param {Module | null | undefined} parent @param {boolean} isMain */
function loadTraced(id, parent, isMain) {
  const trace = require('internal/diagnostics/tracing').heardTrace('module.require');
  if (trace === undefined) return Module._load(id, parent, isMain);
  const context = Object.assign(Object.create(null), { parentFilename: parent?.filename, id });
  return trace.traceSync(Module._load, context, Module, id, parent, isMain);
}

/** @param {string} [path] */
Module.runMain = function (path = require('process').argv[1]) {
  const isWasm = path.endsWith('.wasm');
  if (hooked.import !== undefined || isWasm) {
    const filename = Module._findPath(files.resolvePath(path), null, true) || path;
    const isImported =
      isWasm ||
      flags.import ||
      flags['experimental-loader'] ||
      declaredTypeOf(filename)?.startsWith('module');
    if (isImported) return require('internal/esm/loader').importMain(filename);
  }
  if (hooks.channels && !declaredTypeOf(path)?.startsWith('module')) loadTraced(path, null, true);
  else Module._load(path, null, true);
};

/** @param {string[]} requests */
Module._preloadModules = function (requests) {
  const parent = new Module('internal/preload', null);
  parent.paths = Module._nodeModulePaths(require('internal/modules/files').workingFolder());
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
  const handler = foundFor.get(this)?.handler;
  if (handler !== undefined) handler(this, filename);
  else Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
  hooks.origins?.noteModule(filename, () => this.exports);
};

/** @param {string} id */
Module.prototype.require = function (id) {
  if (typeof id !== 'string' || id === '') throw failures().invalidId(id);
  return hooks.channels ? loadTraced(id, this, false) : Module._load(id, this, false);
};

/** So that a setter on Object.prototype does not take the value. @param {object} object @param {string} key */
function hideInherited(object, key) {
  if (key in Object.prototype)
    Object.defineProperty(object, key, { writable: true, enumerable: true, configurable: true });
}

/** The `require` that a module's code sees. @param {Module} owner */
function requireOf(owner) {
  /** @param {string} id */
  const require = (id) => owner.require(id);
  /** @param {string} request @param {ResolveOptions} [options] */
  const resolve = (request, options) =>
    hooked.require === undefined
      ? Module._resolveFilename(checkedRequest(request), owner, false, options)
      : hooked.require.resolveName(checkedRequest(request), owner, options);
  /** @param {string} request */
  const paths = (request) => Module._resolveLookupPaths(checkedRequest(request), owner);
  resolve.paths = paths;
  require.resolve = resolve;
  hideInherited(require, 'main');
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
    if (flags['no-require-module']) throw failures().requiredEsModule(filename, parentOf(loading));
    runningEsModules.add(loading);
    try {
      loading.exports = loader.requireModule(filename, source, parentOf(loading)?.filename);
    } finally {
      runningEsModules.delete(loading);
    }
    return;
  }
  mainModule = undefined;
  delete Module._cache[filename];
  if (hooked.import === undefined) loader.runMainModule(filename, source);
  else loader.importMain(filename);
}

/** @param {string} source @param {string} filename @param {string} [format] found out if not given */
Module.prototype._compile = function (source, filename, format) {
  if (format !== undefined && format !== 'commonjs' && format !== 'module')
    ({ source, format } = formats().toJavaScript(source, filename, format));
  if (format === 'module') return loadEsModule(this, source, filename);
  const detects =
    !flags[this === mainModule ? 'no-experimental-detect-module' : 'no-require-module'];
  const body =
    Module.wrap === wrap
      ? compileFunction(
          source,
          filename,
          [Module.wrapper[0], Module.wrapper[1]],
          format === undefined && detects,
        )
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

/** @param {Module} loading @param {string} filename @param {string | undefined} declared */
function loadSource(loading, filename, declared) {
  const found = foundFor.get(loading);
  const format = found?.format ?? declared;
  if (found?.source !== undefined) return { source: found.source, format };
  if (hooked.require === undefined) return { source: files.readText(filename), format };
  return hooked.require.load({ filename, url: found?.url, format });
}

/** @type {Handler} */
Module._extensions['.js'] = (loading, filename) => {
  const { source, format } = loadSource(loading, filename, declaredTypeOf(filename));
  if (format === 'json' && !filename.endsWith('.json')) loading.exports = JSON.parse(source);
  else loading._compile(source, filename, format);
};

/** @type {Handler} */
Module._extensions['.json'] = (loading, filename) => {
  const text = loadSource(loading, filename, 'json').source;
  try {
    loading.exports = JSON.parse(text);
  } catch (error) {
    throw new SyntaxError(`${filename}: ${error.message}`);
  }
};

/** @type {Handler} */
Module._extensions['.node'] = (loading, filename) => require('process').dlopen(loading, filename);

module.exports = {
  Module,
  declaredTypeOf,
  filenameOf,
  getMainModule: () => mainModule,
  hooked,
  isJavaScriptName,
  loadFound,
  loadTraced,
  parentOf,
  requireOf,
};
