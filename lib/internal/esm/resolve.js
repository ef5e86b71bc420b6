'use strict';
// From what `import` is given to a URL.

const { hrefToPath, pathToHref } = require('internal/file_url');
const { filenameOf } = require('internal/modules/commonjs');
const {
  folderOf,
  isFile,
  isFolder,
  packageFolders,
  resolvePath,
} = require('internal/modules/files');
const { flags } = binding('startup');

const CONDITIONS = new Set([
  'node',
  'import',
  ...(binding('startup').flags['no-require-module'] ? [] : ['module-sync']),
  ...(flags['no-addons'] ? [] : ['node-addons']),
  ...(flags.conditions ?? []),
]);
const packageJson = () => require('internal/modules/package_json');
const packageMaps = () => require('internal/modules/package_maps');
const isBuiltin = (/** @type {string} */ name) =>
  require('internal/modules/node_names').isBuiltin(name);

/** @param {string} code @param {string} message @param {object} [properties] */
const failure = (code, message, properties) =>
  require('internal/errors').codedError(Error, code, message, properties);

/** @param {string} url without a query or a fragment, if it is a file's */
const pathOf = (url) => (url.startsWith('file:') ? hrefToPath(url) : undefined);

/** @param {string} folder */
function legacyMain(folder) {
  const main = packageJson().packageIn(folder)?.main;
  const endings = ['', '.js', '.json', '/index.js', '/index.json'];
  const named =
    typeof main === 'string' ? endings.map((end) => resolvePath(main + end, folder)) : [];
  return (
    [...named, `${folder}/index.js`, `${folder}/index.json`].find(isFile) ?? `${folder}/index.js`
  );
}

/** @param {string} specifier @param {string} parent */
function unresolvable(specifier, parent) {
  const message = `Failed to resolve module specifier "${specifier}" from "${parent}": Invalid relative URL or base scheme is not hierarchical.`;
  return require('internal/errors').codedError(
    TypeError,
    'ERR_UNSUPPORTED_RESOLVE_REQUEST',
    message,
  );
}

/** Only a file has packages around it. @param {string} specifier @param {string} parent */
function importerPath(specifier, parent) {
  const path = pathOf(parent);
  if (path === undefined) throw unresolvable(specifier, parent);
  return path;
}

/** @param {string} specifier @param {string} parent */
function findPackage(specifier, parent) {
  const from = importerPath(specifier, parent);
  const { name, subpath } = require('internal/modules/resolve').splitRequest(specifier);
  const own = packageJson().packageOf(from);
  const isOwn = own?.name === name && own.exports != null;
  const folder = isOwn
    ? own.folder
    : packageFolders(folderOf(from))
        .map((packages) => `${packages}/${name}`)
        .find(isFolder);
  if (folder === undefined) {
    throw failure('ERR_MODULE_NOT_FOUND', `Cannot find package '${name}' imported from ${from}`);
  }
  return { folder, subpath };
}

/** @param {string} specifier @param {string} parent @param {Set<string>} conditions @returns {string} */
function resolvePackage(specifier, parent, conditions) {
  if (isBuiltin(specifier)) return specifier.startsWith('node:') ? specifier : `node:${specifier}`;
  const { folder, subpath } = findPackage(specifier, parent);
  const found = packageJson().packageIn(folder);
  if (found?.exports != null)
    return pathToHref(packageMaps().resolveExport(found, subpath, conditions));
  return subpath === '.'
    ? pathToHref(legacyMain(folder))
    : locate(subpath, pathToHref(`${folder}/`));
}

/** @param {string} specifier @param {string} parent @param {Set<string>} conditions */
function resolvePrivate(specifier, parent, conditions) {
  const from = importerPath(specifier, parent);
  const own = packageJson().packageOf(from) ?? { file: 'package.json' };
  const target = packageMaps().resolveImport(/** @type {any} */ (own), specifier, conditions, from);
  return target[0] === '/'
    ? pathToHref(target)
    : resolvePackage(target, pathToHref(own.file), conditions);
}

/** The URL that a specifier stands for, whether or not anything is there.
 * @param {string} specifier @param {string} parent @returns {string} */
function locate(specifier, parent, conditions = CONDITIONS) {
  if (specifier.startsWith('node:')) return specifier;
  const isPath = /^\.{0,2}(?:\/|$)/.test(specifier) && specifier !== '';
  const from = pathOf(parent);
  // Most specifiers mean the same as paths, and so need no URL parser.
  if (isPath && from !== undefined && !/[%?#\\]|\/\/|[/.]$/.test(specifier)) {
    return pathToHref(resolvePath(specifier, folderOf(from)));
  }
  if (isPath || /^[a-z][a-z\d+.-]*:/i.test(specifier)) {
    const { URL } = require('internal/url/url');
    if (isPath && !URL.canParse(specifier, parent)) throw unresolvable(specifier, parent);
    return new URL(specifier, isPath ? parent : undefined).href;
  }
  return (specifier[0] === '#' ? resolvePrivate : resolvePackage)(specifier, parent, conditions);
}

/** @param {string} url @param {string} parent */
function canonical(url, parent) {
  const path = pathOf(url);
  if (path === undefined) return url;
  if (isFile(path)) return pathToHref(filenameOf(path)) + (/[?#].*/.exec(url)?.[0] ?? '');
  const origin = `imported from ${pathOf(parent) ?? parent}`;
  if (!isFolder(path))
    throw failure('ERR_MODULE_NOT_FOUND', `Cannot find module '${path}' ${origin}`, { url });
  const message = `Directory import '${path}' is not supported resolving ES modules ${origin}`;
  throw failure('ERR_UNSUPPORTED_DIR_IMPORT', message + hintFor(path), { url });
}

/** Names the file that `require` would take. @param {string} folder */
function hintFor(folder) {
  try {
    const file = require('internal/modules/commonjs').Module._resolveFilename(folder, null);
    return `\nDid you mean to import "${file}"?`;
  } catch {
    return '';
  }
}

/** By folder and specifier: the files of a folder mostly import the same few. @type {Map<string, string>} */
const resolved = new Map();

/** The one URL by which the module is known. @param {string} specifier @param {string} parent
 * @param {Set<string>} [conditions] a hook's own */
function resolve(specifier, parent, conditions) {
  if (conditions !== undefined) return canonical(locate(specifier, parent, conditions), parent);
  const key = `${folderOf(parent)}\0${specifier}`;
  const url = resolved.get(key) ?? canonical(locate(specifier, parent), parent);
  resolved.set(key, url);
  return url;
}

module.exports = { CONDITIONS, findPackage, pathOf, resolve };
