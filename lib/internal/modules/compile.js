'use strict';
// Hands programs' text to the engine, and keeps it for stacks and error reports.

const hooks = require('internal/trace/hooks');

const { evaluate, checkSyntax } = binding('loader');

/**
 * The engine cannot start a script at a negative column, so whoever reads a position on the first
 * line takes `start` off it.
 * @typedef {object} Script
 * @property {string} source as the program has it
 * @property {number} start how much stands before it, in what the engine got
 * @property {number[]} [shifts] how rewriting moved its columns: see internal/rewrite/edits.js
 * @property {number} [lineOffset] with `columnOffset`, as given to node:vm
 * @property {number} [columnOffset]
 * @property {string[]} [lines] of the source, once they have been needed
 */
/** @typedef {import('internal/rewrite/rewrite').Rewrite} Rewrite */

/** @type {Map<string, Script>} */
const scripts = new Map();

const syntaxErrors = () => require('internal/modules/syntax_error');

/** @param {string} text */
const withoutHashbang = (text) => (text.startsWith('#!') ? `//${text.slice(2)}` : text);

/** Returns the engine's text.
 * @param {string} source @param {string} name @param {string[]} wrapper @param {Rewrite} [rewrite] */
function register(source, name, wrapper, rewrite) {
  scripts.set(name, { source, start: wrapper[0].length, shifts: rewrite?.shifts });
  return wrapper[0] + withoutHashbang(rewrite?.text ?? source) + wrapper[1];
}

/** @param {unknown} error @param {string} source @param {string} name @param {'commonjs' | 'module'} type */
const explain = (error, source, name, type) =>
  error instanceof SyntaxError
    ? syntaxErrors().explainSyntaxError(error, source, name, type)
    : error;

/** Nothing if the source needs no rewriting, or cannot be parsed, which the engine will report.
 * @param {string} source @param {'commonjs' | 'script'} type */
function rewriteImports(source, type) {
  if (!source.includes('import') || !require('internal/rewrite/host_name').mayImport(source))
    return undefined;
  return require('internal/rewrite/cache').cachedRewriteIfValid(source, type);
}

/**
 * Gives `compile` the rewriting that the source needs. Only a text that the engine has refused is
 * searched for `using`, which is a common word.
 * @template Result
 * @param {string} source
 * @param {string | undefined} name none for code that gets no probes
 * @param {'commonjs' | 'script'} type
 * @param {(rewrite: Rewrite | undefined) => Result} compile
 */
function withRewrite(source, name, type, compile) {
  const rewrite =
    (name === undefined ? undefined : hooks.tracer?.addProbes(source, name, type)) ??
    rewriteImports(source, type);
  try {
    return compile(rewrite);
  } catch (error) {
    if (rewrite !== undefined || !(error instanceof SyntaxError) || !/\busing\b/.test(source))
      throw error;
    const lowered = require('internal/rewrite/cache').cachedRewriteIfValid(source, type);
    if (lowered?.text === undefined) throw error;
    return compile(lowered);
  }
}

/**
 * @param {string} source
 * @param {string} filename
 * @param {string[]} wrapper the text before and after, which makes a function of it
 * @param {boolean} [mayBeModule] return nothing if only an ES module could have this source
 * @returns {any}
 */
function compileFunction(source, filename, wrapper, mayBeModule) {
  /** @param {Rewrite | undefined} rewrite */
  const compile = (rewrite) => {
    if (rewrite === undefined) return evaluate(register(source, filename, wrapper), filename);
    const { hostFor, serveGlobalCode } = require('internal/esm/host');
    const host = hostFor(filename);
    if (rewrite.quotesImport) serveGlobalCode(host);
    const head = `${require('internal/rewrite/host_name').HOST}=>${wrapper[0]}`;
    return evaluate(register(source, filename, [head, wrapper[1]], rewrite), filename)(host);
  };
  try {
    return withRewrite(source, filename, 'commonjs', compile);
  } catch (error) {
    if (mayBeModule && error instanceof SyntaxError && hasModuleSyntax(source)) return undefined;
    throw explain(error, source, filename, 'commonjs');
  }
}

/** The engine's text for a source, which is checked but not run.
 * @param {string} source @param {string} name @param {string[]} [wrapper] makes a function of it */
function prepareScript(source, name, wrapper, lineOffset = 0, isInThisContext = false) {
  try {
    return withRewrite(
      source,
      isInThisContext ? name : undefined,
      wrapper ? 'commonjs' : 'script',
      (rewrite) => {
        const text = register(source, name, wrapper ?? ['', ''], rewrite);
        checkSyntax(text);
        return { text, rewrite };
      },
    );
  } catch (error) {
    scripts.set(name, { source, start: 0, lineOffset });
    throw explain(error, source, name, 'commonjs');
  }
}

/** Returns what runs a script in the global scope. @param {string} source @param {string} name */
function compileScript(source, name) {
  const { text, rewrite } = prepareScript(source, name, undefined, 0, true);
  if (rewrite !== undefined) {
    const { hostFor, serveGlobalCode } = require('internal/esm/host');
    serveGlobalCode(hostFor(name));
  }
  return () => evaluate(text, name);
}

/** @param {string} source @param {string} url */
function compileModule(source, url) {
  scripts.set(url, { source, start: 0 });
  try {
    const rewrite =
      hooks.tracer?.addProbes(source, url, 'module') ??
      require('internal/rewrite/cache').cachedRewrite(source);
    const shape = /** @type {import('internal/rewrite/es_module').ModuleShape} */ (rewrite.shape);
    const generator = evaluate(register(source, url, [shape.head, shape.tail], rewrite), url);
    return { generator, shape, quotesImport: rewrite.quotesImport };
  } catch (error) {
    throw explain(error, source, url, 'module');
  }
}

/** Whether a file that does not say what it is must be an ES module. @param {string} source */
function hasModuleSyntax(source) {
  try {
    checkSyntax(
      `(function (exports, require, module, __filename, __dirname) {${withoutHashbang(source)}\n})`,
    );
    return false;
  } catch {
    const { cached } = require('internal/rewrite/cache');
    return cached('detect', source, () => syntaxErrors().faultIsModuleSyntax(source));
  }
}

module.exports = {
  compileFunction,
  compileModule,
  compileScript,
  hasModuleSyntax,
  prepareScript,
  scripts,
};
