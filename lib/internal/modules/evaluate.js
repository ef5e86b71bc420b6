'use strict';
// The ways to start other than running a file: --eval, --print, standard input and --check.

const { requireBuiltin, publicIds } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');
const { Module, declaredTypeOf, requireOf } = require('internal/modules/commonjs');
const {
  compileFunction,
  compileModule,
  compileScript,
  hasModuleSyntax,
} = require('internal/modules/compile');
const { readInput, readText, resolvePath } = require('internal/modules/files');
const { isBuiltin } = require('internal/modules/node_names');
const { args, flags } = binding('startup');

/** A one-liner may say `fs` with no require. */
function exposeBuiltins() {
  for (const id of publicIds()) {
    if (id.includes('/') || id in globalThis || !isBuiltin(id)) continue;
    defineLazy(globalThis, id, () => requireBuiltin(id), false);
  }
}

/** @param {string} source @param {string} name */
function runCode(source, name) {
  const type =
    flags['input-type'] ?? (flags.print === undefined && hasModuleSyntax(source) && 'module');
  if (type === 'module') {
    exposeBuiltins();
    require('internal/esm/loader').runMainModule(name, source);
    return;
  }
  const owner = new Module(name);
  owner.filename = resolvePath(name);
  owner.paths = Module._nodeModulePaths('.');
  const scope = { module: owner, exports: owner.exports, require: requireOf(owner) };
  Object.assign(globalThis, scope, { __filename: name, __dirname: '.' });
  exposeBuiltins();
  const value = compileScript(source, name)();
  // Printed last, so that a promise shows how it was settled.
  if (flags.print !== undefined)
    require('process').once('exit', () => require('console').log(value));
}

/** @param {string} source @param {string} name @param {string} [type] */
function checkSource(source, name, type) {
  const isScript =
    type !== 'module' && compileFunction(source, name, Module.wrapper, type === undefined);
  if (!isScript) compileModule(source, name);
}

function runInput() {
  if (args.length === 0 && binding('loader').inputIsTerminal()) {
    throw require('internal/errors').notImplemented('the REPL', 'name a file, or see rondo --help');
  }
  if (flags.check) checkSource(readInput(), '[stdin]', flags['input-type']);
  else runCode(readInput(), '[stdin]');
}

/** @param {string} path */
function checkFile(path) {
  const filename = Module._resolveFilename(path, null, true);
  checkSource(readText(filename), filename, declaredTypeOf(filename));
}

module.exports = { checkFile, runCode, runInput };
