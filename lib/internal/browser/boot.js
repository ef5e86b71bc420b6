'use strict';
// Sets up a page, and runs the program: an HTML file, or else the page's one classic script.

require('internal/error_constructors');
require('internal/browser/globals');
require('internal/realm_fixes').mendRealm(globalThis);

const { checkpoint } = require('internal/browser/tasks');
const { queueLoadEvents } = require('internal/browser/window');
const { compileScript } = require('internal/source/pipeline');
const files = require('internal/modules/files');

const scope = binding('scope');
const { args, flags, isWorker } = binding('startup');
const errors = () => require('internal/browser/errors');

const EXIT_CANNOT_START = 1;
const EXIT_BAD_OPTION = 9;
/** These stand on Node's modules. */
const NODE_OPTIONS = [
  'require',
  'import',
  'experimental-loader',
  'loader',
  'input-type',
  'interactive',
  'test',
];

/** @param {string} problem @param {number} status */
function refuse(problem, status) {
  binding('stdio').writeLine(2, `rondo: ${require('internal/excerpt').asText(problem)}`);
  return scope.exit(status);
}

function readScript() {
  const code = flags.eval ?? (typeof flags.print === 'string' ? flags.print : undefined);
  if (code !== undefined) return { source: code, name: '[eval]' };
  if (args.length === 0 && binding('loader').inputIsTerminal()) {
    return refuse('--loop=browser has no REPL: name a file', EXIT_BAD_OPTION);
  }
  try {
    if (args.length === 0 || args[0] === '-') return { source: files.readInput(), name: '[stdin]' };
    const name = files.realPath(files.resolvePath(args[0]));
    return { source: files.readText(name), name };
  } catch (error) {
    return refuse(`cannot read the script: ${error.message}`, EXIT_CANNOT_START);
  }
}

/** @param {{ source: string, name: string }} script */
function compile({ source, name }) {
  try {
    const typescript = /\.[cm]?ts$/.test(name) ? require('internal/source/typescript') : undefined;
    return compileScript(
      typescript?.stripsTypes ? typescript.stripSource(source, name) : source,
      name,
    );
  } catch (error) {
    require('internal/record/hooks').tracer?.noteError('uncaughtException', error, false);
    require('internal/fatal_error').printFatalError(error);
    return scope.exit(EXIT_CANNOT_START);
  }
}

function runMain() {
  const option = NODE_OPTIONS.find((name) => flags[name] !== undefined);
  if (option) return refuse(`--${option} cannot be used with --loop=browser`, EXIT_BAD_OPTION);
  if (isWorker) return refuse('a worker cannot use --loop=browser', EXIT_BAD_OPTION);
  const script = readScript();
  if (flags.click) require('internal/browser/clicks').clickAfterLoad(flags.click);
  if (/\.html?$/i.test(script.name)) {
    if (flags.check) return refuse('--check cannot be used with a page', EXIT_BAD_OPTION);
    return require('internal/browser/dom/parser').runPage(script);
  }
  const run = compile(script);
  if (flags.check) return;
  try {
    const value = run();
    if (flags.print !== undefined) require('console').log(value);
  } catch (error) {
    errors().reportException(error);
  }
  checkpoint();
  // Only a page with a document has a load to wait for.
  if (flags.click) require('internal/browser/dom/document');
  queueLoadEvents();
}

scope.setHook(scope.UNCAUGHT, (error) => errors().reportException(error));
scope.listenForRejections((promise, reason) => errors().addRejection(promise, reason));

module.exports = { runMain };
