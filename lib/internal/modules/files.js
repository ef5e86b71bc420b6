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
const alternatesZeros = (text) => /^(.\0.\0|\0.\0.)/s.test(text);

/** A file's text, with no byte order mark. @param {string} text @param {string} name */
function contentOf(text, name) {
  // UTF-16 begins with a mark that is no UTF-8, or has a zero in every other byte.
  const hasZeros = (text[0] === '\0' || text[1] === '\0') && alternatesZeros(text);
  if (hasZeros || text.startsWith('\ufffd\ufffd')) {
    throw new SyntaxError(`${name} is saved as UTF-16. Save it as UTF-8.`);
  }
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/**
 * A file that is not on disk may be known to a patched `fs`, as those in Yarn's archives are.
 * @param {string} path
 */
function readText(path) {
  const text = native.readText(path);
  const asksFs = typeof text !== 'string' && require('internal/builtins').isLoaded('fs');
  return contentOf(
    asksFs ? require('fs').readFileSync(path, 'utf8') : textOrThrow(text, 'open', path),
    path,
  );
}

const readInput = () => contentOf(textOrThrow(native.readInput(), 'read'), '[stdin]');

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
  const normal = native.normalize(whole);
  return typeof normal === 'string' ? normal : whole;
}

/** For code with no file, which runs even where the folder has been removed and has no path. */
function workingFolder() {
  const path = native.realPath('.');
  return typeof path === 'string' ? path : '/proc/self/cwd';
}

/** @param {string} path */
function folderOf(path) {
  const slash = path.lastIndexOf('/');
  return slash < 0 ? '.' : path.slice(0, slash || 1);
}

/** Where code in `folder` finds packages, nearest first. @param {string} folder */
function packageFolders(folder) {
  const folders = native.packageFolders(resolvePath(folder));
  return typeof folders === 'number' ? [] : folders;
}

/** By folder; null where there is none. @type {Record<string, string | null>} */
const scopes = Object.create(null);

/** The folder whose package.json governs a file. @param {string} filename */
function packageScopeOf(filename) {
  const folder = folderOf(filename);
  if (scopes[folder] === undefined) {
    const scope = native.packageScope(folder);
    scopes[folder] = typeof scope === 'string' ? scope : null;
  }
  return scopes[folder] ?? undefined;
}

module.exports = {
  contentOf,
  folderOf,
  isFile,
  isFolder,
  packageFolders,
  packageScopeOf,
  readInput,
  readText,
  realPath,
  resolvePath,
  workingFolder,
};
