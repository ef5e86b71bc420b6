'use strict';
// module.findPackageJSON.

const { codedError } = require('internal/errors');
const { findPackage, pathOf } = require('internal/esm/resolve');
const { isUrl, pathToHref } = require('internal/file_url');
const { isFile, packageScopeOf } = require('internal/modules/files');
const { validateString } = require('internal/validate');

/** @param {string} specifier @param {string} parent */
function folderFor(specifier, parent) {
  if (!/^(\.{0,2}(\/|$)|#|[a-z][a-z\d+.-]*:)/i.test(specifier))
    return findPackage(specifier, parent).folder;
  let url;
  try {
    url = require('internal/esm/graph').resolveUrl(specifier, parent);
  } catch (error) {
    if (error.code !== 'ERR_UNSUPPORTED_DIR_IMPORT') throw error;
    ({ url } = error);
  }
  const path = pathOf(url);
  return path === undefined ? undefined : packageScopeOf(path);
}

/** A package's own, for its name, and otherwise the nearest.
 * @param {string | { href: string }} specifier @param {string | { href: string }} [base] */
function findPackageJSON(specifier, base = 'data:') {
  if (arguments.length === 0)
    throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "specifier" argument must be specified');
  if (!isUrl(base)) validateString(base, 'base');
  const parent = `${base}`[0] === '/' ? pathToHref(`${base}`) : `${base}`;
  const folder = folderFor(`${specifier}`, parent);
  const file = `${folder}/package.json`;
  return folder !== undefined && isFile(file) ? file : undefined;
}

module.exports = { findPackageJSON };
