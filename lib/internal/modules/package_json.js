'use strict';

const { isFile, packageScopeOf, readText } = require('internal/modules/files');

/**
 * @typedef {object} Package
 * @property {string} folder
 * @property {string} file its package.json
 * @property {unknown} name
 * @property {unknown} type
 * @property {unknown} main
 * @property {any} exports
 * @property {any} imports
 */

/** @type {Map<string, Package>} */
const packages = new Map();

/** @param {string} file */
function parse(file) {
  const text = readText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    const message = `Invalid package config ${file}. ${/** @type {Error} */ (error).message}`;
    throw require('internal/errors').codedError(Error, 'ERR_INVALID_PACKAGE_CONFIG', message);
  }
}

/** @param {string} folder @returns {Package | undefined} */
function packageIn(folder) {
  const file = `${folder}/package.json`;
  if (!packages.has(folder) && isFile(file)) {
    const { name, type, main, exports, imports } = Object.assign(Object.create(null), parse(file));
    packages.set(folder, { folder, file, name, type, main, exports, imports });
  }
  return packages.get(folder);
}

/** @param {string} filename */
function packageOf(filename) {
  const folder = packageScopeOf(filename);
  return folder === undefined ? undefined : packageIn(folder);
}

module.exports = { packageIn, packageOf };
