'use strict';

const { invalidArgValue, notImplemented } = require('internal/errors');
const { hrefToPath, isUrl } = require('internal/file_url');
const { defineLazy } = require('internal/lazy');
const { Module, requireOf } = require('internal/modules/commonjs');
const { folderOf, isFile, isFolder } = require('internal/modules/files');
const { builtinModules, isBuiltin } = require('internal/modules/node_names');
const { globalPaths, readGlobalPaths } = require('internal/modules/resolve');

/** @param {any} location an absolute path, or a file URL as an object or a string */
function pathOf(location) {
  if (typeof location === 'string' && location[0] === '/') return location;
  try {
    return hrefToPath(isUrl(location) ? location.href : location);
  } catch {
    const reason = 'must be a file URL object, file URL string, or absolute path string';
    throw invalidArgValue('filename', location, reason);
  }
}

/** @param {unknown} location */
function createRequire(location) {
  const path = pathOf(location);
  const owner = new Module(path.endsWith('/') ? `${path}noop.js` : path);
  owner.filename = owner.id;
  owner.paths = Module._nodeModulePaths(folderOf(owner.id));
  return requireOf(owner);
}

/** @param {string} path */
function stat(path) {
  if (isFile(path)) return 0;
  return isFolder(path) ? 1 : -require('os').constants.errno.ENOENT;
}

/** @param {string} folder */
function readPackage(folder) {
  const pjsonPath = require('path').resolve(folder, 'package.json');
  const found = require('internal/modules/package_json').packageIn(folderOf(pjsonPath));
  if (found === undefined) return { __proto__: null, type: 'none', exists: false, pjsonPath };
  const { name, main, type = 'none', exports, imports } = found;
  const texts = Object.entries({ name, main }).filter(([, text]) => typeof text === 'string');
  const named = Object.fromEntries(texts);
  return { __proto__: null, ...named, type, exports, imports, exists: true, pjsonPath };
}

// Resolving does not go through these, so a replacement could have no effect.
for (const [name, member] of Object.entries({ _stat: stat, _readPackage: readPackage })) {
  const set = () => {
    throw notImplemented(`replacing module.${name}`);
  };
  Object.defineProperty(Module, name, { get: () => member, set, configurable: true });
}

const compileCacheStatus = Object.freeze({
  FAILED: 0,
  ENABLED: 1,
  ALREADY_ENABLED: 2,
  DISABLED: 3,
});

Object.assign(Module, {
  Module,
  _initPaths: readGlobalPaths,
  builtinModules: Object.freeze([...builtinModules]),
  createRequire,
  globalPaths,
  isBuiltin,
  stripTypeScriptTypes: require('internal/source/typescript').stripTypeScriptTypes,
  syncBuiltinESMExports: () => require('internal/esm/graph').syncBuiltinExports(),

  // Tools ask for the cache as they start, and Node's way to say that there is none is a status.
  constants: Object.freeze({ compileCacheStatus }),
  enableCompileCache() {
    const directory = binding('cache').codeFolder();
    if (directory !== undefined) return { status: compileCacheStatus.ALREADY_ENABLED, directory };
    return require('process').env.NODE_DISABLE_COMPILE_CACHE === undefined
      ? { status: compileCacheStatus.FAILED, message: 'rondo can keep no bytecode on this system' }
      : { status: compileCacheStatus.DISABLED, message: 'Disabled by NODE_DISABLE_COMPILE_CACHE' };
  },
  getCompileCacheDir: () => binding('cache').codeFolder(),
  flushCompileCache: () => binding('cache').flushCode(),
});
for (const name of ['findSourceMap', 'getSourceMapsSupport', 'setSourceMapsSupport'])
  defineLazy(Module, name, () => Reflect.get(require('internal/source/map_support'), name));
defineLazy(Module, 'SourceMap', () => require('internal/source/source_map').SourceMap);

defineLazy(
  Module,
  'findPackageJSON',
  () => require('internal/modules/find_package').findPackageJSON,
);
defineLazy(Module, 'register', () => require('internal/loader_hooks/register').register);
defineLazy(
  Module,
  'registerHooks',
  () => require('internal/loader_hooks/sync_chain').registerHooks,
);

module.exports = Module;
