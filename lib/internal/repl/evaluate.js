'use strict';
// The REPL's own `eval`, and the context that it runs in.

const vm = require('vm');
const { requireOf } = require('internal/modules/commonjs');
const { exposeBuiltins, moduleNamed } = require('internal/modules/evaluate');
const { defineLazy } = require('internal/lazy');
const { readInput } = require('internal/repl/input');

/** What an `eval` fails with to ask for more lines. */
class Recoverable extends SyntaxError {
  /** @param {unknown} [cause] */
  constructor(cause) {
    super();
    this.err = cause;
  }
}

const REPL_MODE_SLOPPY = Symbol('repl-sloppy');
const REPL_MODE_STRICT = Symbol('repl-strict');
/** The option that marks the REPL which the command line starts. */
const STANDALONE = Symbol('standalone');

let inputCount = 0;

/** @param {unknown} value */
const hidden = (value) => ({ value, writable: true, configurable: true });

/** @param {any} output */
function separateContext(output) {
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY);
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!(name in context)) defineLazy(context, name, () => Reflect.get(globalThis, name), false);
  }
  const console = new (require('console').Console)(output);
  return Object.defineProperties(context, { global: hidden(context), console: hidden(console) });
}

/** @param {any} repl */
function createContext(repl) {
  const context = repl.useGlobal ? globalThis : separateContext(repl.output);
  // With no file, it follows the working folder.
  const owner = Object.assign(moduleNamed('<repl>'), { filename: null });
  Object.defineProperties(context, { module: hidden(owner), require: hidden(requireOf(owner)) });
  exposeBuiltins(context);
  for (const [name, source] of [
    ['_', 'last'],
    ['_error', 'lastError'],
  ]) {
    Object.defineProperty(context, name, {
      configurable: true,
      get: () => repl[source],
      set(value) {
        Object.defineProperty(context, name, hidden(value));
        repl.output.write(`Expression assignment to ${name} now disabled.\n`);
      },
    });
  }
  return context;
}

/** @param {any} repl @param {string} text @param {string} filename */
function run(repl, text, filename) {
  const importModuleDynamically = vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  // The directive must not become the value of input that has none.
  const prologue = repl.replMode === REPL_MODE_STRICT ? "'use strict'; void 0; " : '';
  const script = new vm.Script(prologue + text, { filename, importModuleDynamically });
  const options = { breakOnSigint: repl.breakEvalOnSigint, displayErrors: false };
  // Only a terminal that is not raw turns Ctrl-C into a signal.
  const leavesRawMode = repl.breakEvalOnSigint && repl.input.isRaw;
  if (leavesRawMode) repl._setRawMode(false);
  try {
    return repl.useGlobal
      ? script.runInThisContext(options)
      : script.runInContext(repl.context, options);
  } finally {
    if (leavesRawMode && !repl.closed) repl._setRawMode(true);
  }
}

/** @this {any} @param {string} code @param {object} _context @param {string} _name
 * @param {(error: unknown, result?: unknown) => void} done */
function evaluate(code, _context, _name, done) {
  if (code.trim() === '') return done(null);
  const input = readInput(code);
  if (input === undefined) return done(new Recoverable());
  for (const name of input.names) this._declared.add(name);
  /** A falsy error would pass for success. @param {unknown} error */
  const fail = (error) => done(error || new Thrown(error));
  let result;
  try {
    result = run(this, input.text, `REPL${++inputCount}`);
  } catch (error) {
    return fail(error);
  }
  if (input.awaits)
    result.then((/** @type {unknown[] | undefined} */ list) => done(null, list?.[0]), fail);
  else done(null, result);
}

class Thrown {
  /** @param {unknown} value */
  constructor(value) {
    this.value = value;
  }
}

module.exports = {
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  STANDALONE,
  Thrown,
  createContext,
  evaluate,
};
