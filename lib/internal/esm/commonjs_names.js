'use strict';
// The named exports of a CommonJS module, which are found by reading it, since they must be known
// before it runs.

const { Module } = require('internal/modules/commonjs');
const { folderOf, readText } = require('internal/modules/files');
const { cached } = require('internal/source/cache');

/** @param {string} source @returns {{ exports: string[], reexports: string[] }} */
function lex(source) {
  try {
    // The lexer takes any property of `import` for `import.meta`, and gives up.
    return require('npm:cjs-module-lexer').parse(source.replaceAll('import.source(', 'import('));
  } catch {
    return { exports: [], reexports: [] };
  }
}

/** @param {string} request @param {string} filename */
function findRequired(request, filename) {
  const parent = Object.assign(new Module(filename), { filename });
  parent.paths = Module._nodeModulePaths(folderOf(filename));
  try {
    return Module._resolveFilename(request, parent);
  } catch {
    return '';
  }
}

/** @param {string} filename @param {string} [given] in place of the file's text
 * @param {Set<string>} [seen] @returns {string[]} */
function namesExportedBy(filename, given, seen = new Set()) {
  const isReadable = filename[0] === '/' && !/\.(json|node)$/.test(filename);
  if ((given === undefined && !isReadable) || seen.has(filename)) return [];
  seen.add(filename);
  const source = given ?? readText(filename);
  const { exports, reexports } = cached('exports', source, () => lex(source));
  const passedOn = reexports.flatMap((request) =>
    namesExportedBy(findRequired(request, filename), undefined, seen),
  );
  return [...exports, ...passedOn];
}

module.exports = { namesExportedBy };
