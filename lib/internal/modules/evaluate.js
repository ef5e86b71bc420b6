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
  isJavaScript,
} = require('internal/source/pipeline');
const { readInput, readText, resolvePath, workingFolder } = require('internal/modules/files');
const { isBuiltin } = require('internal/modules/node_names');
const { args, flags } = binding('startup');

/** A one-liner may say `fs` with no require. @param {object} [scope] */
function exposeBuiltins(scope = globalThis) {
  for (const id of publicIds()) {
    // As in Node, this one takes the place of the web's, whose members it has too.
    if (id.includes('/') || (id in scope && id !== 'crypto') || !isBuiltin(id)) continue;
    defineLazy(scope, id, () => requireBuiltin(id), false);
  }
}

/** For code with no file, which requires from the current folder. @param {string} name */
function moduleNamed(name) {
  const owner = new Module(name);
  owner.filename = resolvePath(name, workingFolder());
  owner.paths = Module._nodeModulePaths(workingFolder());
  return owner;
}

/** Node leaves the brackets of this URL unescaped. @param {string} name */
const moduleUrlOf = (name) =>
  pathToHref(resolvePath(name, workingFolder())).replace(/[^/]*$/, '[eval1]');

/** Code that is in neither language fails as JavaScript, with a line on why it is no TypeScript.
 * @param {string} source @param {string} name @param {Error} fault @returns {never} */
function refuseBoth(source, name, fault) {
  try {
    checkSource(source, name);
    compileScript(source, name);
  } catch (error) {
    error.stack = error.stack.replace(/\^\n(?=\n)/, () => `^\n${fault.message}\n`);
    throw error;
  }
  throw fault;
}

/** Without --input-type, code is TypeScript only if it cannot be JavaScript.
 * @param {string} source @param {string} name */
function asJavaScript(source, name) {
  const type = flags['input-type'];
  if (type === undefined ? isJavaScript(source) : !type.endsWith('-typescript')) return source;
  const { stripSource, stripsTypes } = require('internal/source/typescript');
  if (!stripsTypes) return source;
  try {
    const code = stripSource(source, name);
    require('internal/source/scripts').noteStripped(moduleUrlOf(name), code, source);
    return code;
  } catch (fault) {
    if (type !== undefined) throw fault;
    return refuseBoth(source, name, fault);
  }
}

/** Unlike a file, a script may declare the names that CommonJS gives. @param {string} source */
function isOnlyModule(source) {
  if (!hasModuleSyntax(source)) return false;
  if (!/\b(require|module|exports|__filename|__dirname)\b/.test(source)) return true;
  try {
    require('internal/source/syntax_tree').parse(source, 'script');
    return false;
  } catch {
    return true;
  }
}

const inputType = () => flags['input-type']?.replace('-typescript', '');

/** @param {string} written @param {string} name */
function runCode(written, name) {
  const source = asJavaScript(written, name);
  const detects = flags.print === undefined && !flags['no-experimental-detect-module'];
  const type = inputType() ?? (detects && isOnlyModule(source) && 'module');
  if (type === 'module') {
    exposeBuiltins();
    const url = moduleUrlOf(name);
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
  if (flags.check) checkSource(asJavaScript(readInput(), '[stdin]'), '[stdin]', inputType());
  else if (args.length === 0 && binding('loader').inputIsTerminal()) runRepl();
  else runCode(readInput(), '[stdin]');
}

/** @param {string} path */
function checkFile(path) {
  const filename = Module._resolveFilename(path, null, true);
  const [text, type] = [readText(filename), declaredTypeOf(filename)];
  if (!type?.endsWith('typescript')) return checkSource(text, filename, type);
  const { source, format } = require('internal/modules/formats').toJavaScript(text, filename, type);
  checkSource(source, filename, format);
}

module.exports = { checkFile, exposeBuiltins, moduleNamed, runCode, runInput, runRepl };
