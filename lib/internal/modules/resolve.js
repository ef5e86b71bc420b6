'use strict';
// From what `require` is given to the name of a file.

const { Module, filenameOf } = require('internal/modules/commonjs');
const { folderOf, isFile, isFolder, resolvePath } = require('internal/modules/files');
const { isBuiltin } = require('internal/modules/node_names');
const { packageIn, packageOf } = require('internal/modules/package_json');
const { flags } = binding('startup');
const { realPath, variable } = binding('loader');

const failures = () => require('internal/modules/failures');
const packageMaps = () => require('internal/modules/package_maps');

/** @typedef {import('internal/modules/package_json').Package} Package */
/** @typedef {InstanceType<typeof Module>} LoadedModule */

const CONDITIONS = new Set([
  'require',
  'node',
  ...(flags['no-addons'] ? [] : ['node-addons']),
  ...(flags.conditions ?? []),
  ...(flags['no-require-module'] ? [] : ['module-sync']),
]);

/** Searched after every node_modules. @type {string[]} */
const globalPaths = [];

function readGlobalPaths() {
  const home = variable('HOME');
  const program = realPath('/proc/self/exe');
  globalPaths.length = 0;
  globalPaths.push(...(variable('NODE_PATH') ?? '').split(':').filter(Boolean));
  if (home) globalPaths.push(`${home}/.node_modules`, `${home}/.node_libraries`);
  if (typeof program === 'string') globalPaths.push(resolvePath('../../lib/node', program));
}
readGlobalPaths();

/** @param {string} request */
const isRelative = (request) =>
  request === '.' || request === '..' || request.startsWith('./') || request.startsWith('../');

/** @param {string} request */
const namesFolder = (request) =>
  ['', '.', '..'].includes(request.slice(request.lastIndexOf('/') + 1));

/** @param {string} path */
const withExtension = (path) =>
  Object.keys(Module._extensions)
    .map((extension) => path + extension)
    .find(isFile);

/** @param {string} path */
const asFile = (path) => (isFile(path) ? path : withExtension(path));

/** @param {string} folder @param {string} request */
function asFolder(folder, request) {
  const found = packageIn(folder);
  if (typeof found?.main !== 'string' || found.main === '') return withExtension(`${folder}/index`);
  const main = resolvePath(found.main, folder);
  const file = asFile(main) ?? withExtension(`${main}/index`) ?? withExtension(`${folder}/index`);
  if (file !== undefined) return file;
  const advice = 'Please verify that the package.json has a valid "main" entry';
  const properties = { path: found.file, requestPath: request };
  throw failures().notFoundError(`Cannot find module '${main}'. ${advice}`, properties);
}

/** A map's target is exact: no ending is added. @param {string} path @param {Package} owner */
function existing(path, owner) {
  if (isFile(path)) return path;
  throw failures().notFoundError(`Cannot find module '${path}'`, { path: owner.file });
}

/** "@a/b/c" is the package "@a/b" and the subpath "./c". @param {string} request */
function splitRequest(request) {
  const slash = request.indexOf('/', request[0] === '@' ? request.indexOf('/') + 1 : 0);
  const name = slash < 0 ? request : request.slice(0, slash);
  return { name, subpath: `.${request.slice(name.length)}` };
}

/** @param {Package | undefined} owner @param {string} subpath @param {Set<string>} conditions */
function asExport(owner, subpath, conditions) {
  if (owner?.exports == null) return undefined;
  return existing(packageMaps().resolveExport(owner, subpath, conditions), owner);
}

/** @param {string} request @param {string} folder @param {Set<string>} conditions */
function findIn(request, folder, conditions) {
  if (request[0] !== '/' && !isRelative(request)) {
    if (!isFolder(folder)) return undefined;
    const { name, subpath } = splitRequest(request);
    const exported = asExport(packageIn(resolvePath(name, folder)), subpath, conditions);
    if (exported !== undefined) return exported;
  }
  const path = resolvePath(request, folder);
  const file = namesFolder(request) ? undefined : asFile(path);
  return file ?? (isFolder(path) ? asFolder(path, request) : undefined);
}

/** @param {string} request @param {string[] | null} folders @param {boolean} [isMain] */
function findPath(request, folders, isMain, conditions = CONDITIONS) {
  const searched = request[0] === '/' ? [''] : (folders ?? []);
  const own = conditions === CONDITIONS ? '' : `\0\0${[...conditions]}`;
  const key = `${request}\0${searched.join('\0')}${own}`;
  if (Module._pathCache[key]) return Module._pathCache[key];
  for (const folder of searched) {
    const path = findIn(request, folder, conditions);
    if (path !== undefined) return (Module._pathCache[key] = filenameOf(path, isMain));
  }
  return false;
}

/** @param {string} request @param {LoadedModule | null} [parent] */
function lookupPaths(request, parent) {
  if (isBuiltin(request)) return null;
  if (isRelative(request)) return [parent?.filename ? folderOf(parent.filename) : '.'];
  return [...(parent?.paths ?? []), ...globalPaths];
}

/** For the `paths` of require.resolve. @param {string} request @param {string[]} starts */
function lookupPathsFrom(request, starts) {
  const { invalidArgType, invalidArgValue } = require('internal/errors');
  if (!Array.isArray(starts)) throw invalidArgValue('options.paths', starts);
  if (starts.some((start) => typeof start !== 'string')) {
    throw invalidArgType('paths', 'array of strings', starts);
  }
  if (isRelative(request)) return starts.map((start) => resolvePath(start));
  const folders = starts.flatMap((start) => [...Module._nodeModulePaths(start), ...globalPaths]);
  return [...new Set(folders)];
}

/** "#name", or the package's own name. @param {string} request @param {LoadedModule} parent */
function findInOwnPackage(request, parent, conditions = CONDITIONS) {
  const from = parent.filename ?? resolvePath(parent.id.replaceAll('/', '-'));
  const own = packageOf(from);
  if (request[0] === '#' && own?.imports != null) {
    const target = packageMaps().resolveImport(own, request, conditions, from);
    if (target[0] === '/') return filenameOf(existing(target, own));
    if (isBuiltin(target)) return target;
    return Module._findPath(target, Module._nodeModulePaths(own.folder || '/'), false, conditions);
  }
  const { name, subpath } = splitRequest(request);
  const path = own?.name === name ? asExport(own, subpath, conditions) : undefined;
  return path !== undefined && filenameOf(path);
}

/**
 * @param {string} request
 * @param {LoadedModule | null} [parent]
 * @param {boolean} [isMain]
 * @param {import('internal/modules/commonjs').ResolveOptions} [options]
 */
function resolveFilename(request, parent, isMain, options) {
  const folders =
    options?.paths === undefined
      ? Module._resolveLookupPaths(request, parent)
      : lookupPathsFrom(request, options.paths);
  const mayBeOwn = request[0] !== '/' && !isRelative(request) && (parent?.filename || parent?.id);
  const filename =
    (mayBeOwn && findInOwnPackage(request, parent, options?.conditions)) ||
    Module._findPath(request, folders, isMain, options?.conditions);
  if (!filename) throw failures().moduleNotFound(request, parent);
  return filename;
}

module.exports = {
  CONDITIONS,
  findPath,
  globalPaths,
  lookupPaths,
  readGlobalPaths,
  resolveFilename,
  splitRequest,
};
