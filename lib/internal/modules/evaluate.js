'use strict';
// The ways to start other than running a file: --eval, --print, standard input and --check.

const { requireBuiltin, publicIds } = require('internal/builtins');
const { pathToHref } = require('internal/file_url');
const { defineLazy } = require('internal/lazy');
const { Module, declaredTypeOf, requireOf } = require('internal/modules/commonjs');
const {
  compileFunction,
  compileModule,
  compileScript,
  hasModuleSyntax,
} = require('internal/source/pipeline');
const { readInput, readText, resolvePath } = require('internal/modules/files');
const { isBuiltin } = require('internal/modules/node_names');
const { args, flags } = binding('startup');

/** A one-liner may say `fs` with no require. @param {object} [scope] */
function exposeBuiltins(scope = globalThis) {
  for (const id of publicIds()) {
    if (id.includes('/') || id in scope || !isBuiltin(id)) continue;
    defineLazy(scope, id, () => requireBuiltin(id), false);
  }
}

/** For code with no file, which requires from the current folder. @param {string} name */
function moduleNamed(name) {
  const owner = new Module(name);
  owner.filename = resolvePath(name);
  owner.paths = Module._nodeModulePaths('.');
  return owner;
}

/** @param {string} source @param {string} name */
function runCode(source, name) {
  const type =
    flags['input-type'] ?? (flags.print === undefined && hasModuleSyntax(source) && 'module');
  if (type === 'module') {
    exposeBuiltins();
    // Node leaves the brackets of this URL unescaped.
    const url = pathToHref(resolvePath(name)).replace(/[^/]*$/, '[eval1]');
    require('internal/esm/loader').runMainModule(url, source);
    return;
  }
  const owner = moduleNamed(name);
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

const runRepl = () => require('internal/repl/standalone').run();

function runInput() {
  if (flags.check) checkSource(readInput(), '[stdin]', flags['input-type']);
  else if (args.length === 0 && binding('loader').inputIsTerminal()) runRepl();
  else runCode(readInput(), '[stdin]');
}

/** @param {string} path */
function checkFile(path) {
  const filename = Module._resolveFilename(path, null, true);
  checkSource(readText(filename), filename, declaredTypeOf(filename));
}

module.exports = { checkFile, exposeBuiltins, moduleNamed, runCode, runInput, runRepl };
