'use strict';
// Files and paths for the loaders, which start before fs and path are loaded.

const native = binding('loader');

/** @param {string} path */
const isFile = (path) => native.kind(path) === 0;
/** @param {string} path */
const isFolder = (path) => native.kind(path) === 1;

/** @param {string | Status} result @param {string} syscall @param {string} [path] */
function textOrThrow(result, syscall, path) {
  if (typeof result === 'string') return result;
  throw require('internal/system_errors').fileError(result, syscall, path);
}

/** @param {string} text */
const withoutByteOrderMark = (text) => (text.charCodeAt(0) === 0xfeff ? text.slice(1) : text);

/** @param {string} path */
const readText = (path) => withoutByteOrderMark(textOrThrow(native.readText(path), 'open', path));

const readInput = () => withoutByteOrderMark(textOrThrow(native.readInput(), 'read'));

/** A pipe, such as /dev/stdin, has no real path and keeps its own. @param {string} path */
function realPath(path) {
  const real = native.realPath(path);
  return typeof real === 'string' ? real : path;
}

/**
 * An absolute path with no dot segments.
 * @param {string} path
 * @param {string} [base] the working folder by default
 * @returns {string}
 */
function resolvePath(path, base) {
  let whole = path;
  if (path[0] !== '/') {
    whole = `${base === undefined ? textOrThrow(native.realPath('.'), 'getcwd') : base}/${path}`;
    if (whole[0] !== '/') return resolvePath(whole);
  }
  const segments = [];
  for (const segment of whole.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return `/${segments.join('/')}`;
}

/** @param {string} path */
function folderOf(path) {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash || 1);
}

/** An absolute folder and those above it, the root as ''. @param {string} folder */
function ancestry(folder) {
  const folders = [];
  for (let end = folder === '/' ? 0 : folder.length; end > 0;) {
    folders.push(folder.slice(0, end));
    end = folder.lastIndexOf('/', end - 1);
  }
  folders.push('');
  return folders;
}

/** Where code in `folder` finds packages, nearest first. @param {string} folder */
function packageFolders(folder) {
  const folders = [];
  for (const above of ancestry(resolvePath(folder))) {
    if (!above.endsWith('/node_modules')) folders.push(`${above}/node_modules`);
  }
  return folders;
}

/** @type {Map<string, string | undefined>} */
const scopes = new Map();

/** The folder whose package.json governs a file. @param {string} filename */
function packageScopeOf(filename) {
  const start = folderOf(filename);
  if (scopes.has(start)) return scopes.get(start);
  let scope;
  for (const folder of ancestry(start)) {
    if (folder.endsWith('/node_modules')) break;
    if (isFile(`${folder}/package.json`)) {
      scope = folder;
      break;
    }
  }
  scopes.set(start, scope);
  return scope;
}

module.exports = {
  folderOf,
  isFile,
  isFolder,
  packageFolders,
  packageScopeOf,
  readInput,
  readText,
  realPath,
  resolvePath,
};
