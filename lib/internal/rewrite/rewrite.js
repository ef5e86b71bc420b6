'use strict';
// From a file's source to what the engine can run.

const { rewriteDynamicImports } = require('internal/rewrite/dynamic_import');
const { Edits } = require('internal/rewrite/edits');
const { parse } = require('internal/rewrite/syntax_tree');

/**
 * @typedef {object} Rewrite
 * @property {string} [text] absent if nothing had to change
 * @property {number[]} [shifts]
 * @property {boolean} quotesImport
 * @property {import('internal/rewrite/es_module').ModuleShape} [shape]
 */

/**
 * @param {string} source
 * @param {'module' | 'commonjs' | 'script'} type
 * @param {(program: import('internal/rewrite/syntax_tree').Node, edits: InstanceType<typeof Edits>) => void} [editFirst]
 * @returns {Rewrite}
 */
function rewrite(source, type, editFirst) {
  const program = parse(source, type);
  const edits = new Edits(source);
  editFirst?.(program, edits);
  // Early, as what it inserts goes around whatever else starts at the same place.
  const moduleWrapper = source.includes('using')
    ? require('internal/rewrite/using').lowerUsing(program, edits)
    : undefined;
  const quotesImport = rewriteDynamicImports(program, edits);
  const shape =
    type === 'module'
      ? require('internal/rewrite/es_module').rewriteModule(program, edits, moduleWrapper)
      : undefined;
  return { ...(edits.isEmpty ? {} : edits.apply()), quotesImport, shape };
}

module.exports = { rewrite };
