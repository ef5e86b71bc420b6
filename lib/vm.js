'use strict';

const { defineMissing, invalidArgValue } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const check = require('internal/validate');
const { Code } = require('internal/vm/code');
const { MAIN_LOADER, validateImporter } = require('internal/vm/importer');
const { limitOf } = require('internal/vm/limits');
const { contextOf, contexts, isContext } = require('internal/vm/registry');

/** @typedef {Record<string, any>} Options */

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

/** @param {Options} options */
function checkContextOptions({ name, origin, codeGeneration, microtaskMode }) {
  if (name !== undefined) check.validateString(name, 'options.name');
  if (origin !== undefined) check.validateString(origin, 'options.origin');
  if (codeGeneration !== undefined) check.validateObject(codeGeneration, 'options.codeGeneration');
  check.validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  const { strings = true, wasm = true } = codeGeneration ?? {};
  check.validateBoolean(strings, 'options.codeGeneration.strings');
  check.validateBoolean(wasm, 'options.codeGeneration.wasm');
}

/** @param {any} [sandbox] @param {Options} [options] */
function createContext(sandbox = {}, options = {}) {
  if (sandbox !== DONT_CONTEXTIFY && isContext(sandbox)) return sandbox;
  check.validateObject(options, 'options');
  checkContextOptions(options);
  validateImporter(options.importModuleDynamically);
  const { Context } = require('internal/vm/context');
  const context = new Context(sandbox === DONT_CONTEXTIFY ? undefined : sandbox, options);
  contexts.set(context.sandbox, context);
  return context.sandbox;
}

/** @param {Options | string} [options] a string is the filename @returns {Options} */
function optionsOf(options = {}) {
  if (typeof options === 'string') return { filename: options };
  check.validateObject(options, 'options');
  return options;
}

/** @param {Options} options @param {import('internal/vm/cached_data').Kind} kind @param {string} source */
function cacheReport(options, kind, source) {
  if (options.cachedData === undefined && options.produceCachedData === undefined) return {};
  return require('internal/vm/cached_data').cacheReport(options, kind, source);
}

/** @param {Options} [options] @returns {(work: () => unknown) => unknown} */
function runnerOf(options) {
  const limit = limitOf(options);
  if (options?.displayErrors === false) return limit;
  return (work) =>
    limit(() => {
      try {
        return work();
      } catch (error) {
        require('internal/vm/display_errors').addExcerpt(error);
        throw error;
      }
    });
}

class Script {
  #code;
  #source;

  /** @param {unknown} source @param {Options | string} [given] */
  constructor(source, given) {
    const options = optionsOf(given);
    const { filename = 'evalmachine.<anonymous>' } = options;
    const text = (this.#source = `${source}`);
    this.#code = new Code(text, { ...options, filename }, () => this);
    this.sourceMapURL = /\/\/[#@] sourceMappingURL=(\S+)\s*$/.exec(text)?.[1];
    Object.assign(this, cacheReport(options, 'script', text));
  }

  /** @param {Options} [options] */
  runInThisContext(options) {
    return this.#code.run(undefined, runnerOf(options));
  }

  /** @param {object} sandbox @param {Options} [options] */
  runInContext(sandbox, options) {
    return this.#code.run(contextOf(sandbox), runnerOf(options));
  }

  /** @param {object} [sandbox] @param {Options} [options] */
  runInNewContext(sandbox, options) {
    const { contextName, contextOrigin, contextCodeGeneration, microtaskMode } = options ?? {};
    if (contextName !== undefined) check.validateString(contextName, 'options.contextName');
    if (contextOrigin !== undefined) check.validateString(contextOrigin, 'options.contextOrigin');
    const settings = {
      name: contextName,
      origin: contextOrigin,
      codeGeneration: contextCodeGeneration,
      microtaskMode,
    };
    return this.runInContext(createContext(sandbox, settings), options);
  }

  createCachedData() {
    return require('internal/vm/cached_data').cachedDataFor('script', this.#source);
  }
}

const IDENTIFIER = /^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

/** @param {string} source @param {string[]} [parameters] @param {Options} [options] @returns {AnyFunction} */
function compileFunction(source, parameters = [], options = {}) {
  check.validateString(source, 'code');
  check.validateArray(parameters, 'params');
  parameters.forEach((name, i) => {
    check.validateString(name, `params[${i}]`);
    if (!IDENTIFIER.test(name))
      throw invalidArgValue(`params[${i}]`, name, 'must be an identifier');
  });
  check.validateObject(options, 'options');
  const { filename = '', parsingContext, contextExtensions: extensions = [] } = options;
  check.validateArray(extensions, 'options.contextExtensions');
  /** @type {string[]} */
  const scopes = extensions.map((/** @type {unknown} */ extension, /** @type {number} */ i) => {
    check.validateObject(extension, `options.contextExtensions[${i}]`);
    return `with(this[${i}])`;
  });
  const context = parsingContext === undefined ? undefined : contextOf(parsingContext);
  const opening = `function (${parameters.join(', ')}) {`;
  const head = `(function(){${scopes.join('')}return ${opening}`;
  const code = new Code(source, { ...options, filename }, () => compiled, [head, '\n}})']);
  /** @type {AnyFunction} */
  const compiled = code.run(context).call(extensions);
  // A stray bracket can close the function early and still leave the whole text valid.
  if (String(compiled).length <= opening.length + source.length)
    throw new SyntaxError("Unexpected token '}'");
  require('internal/source/functions').giveText(compiled, `${opening}\n${source}\n}`);
  return Object.assign(compiled, cacheReport(options, 'body', source));
}

/** No arrow, as programs also call it with `new`. @param {string} source @param {object} [sandbox] @param {Options | string} [options] */
function runInNewContext(source, sandbox, options) {
  return new Script(source, options).runInNewContext(sandbox, optionsOf(options));
}

module.exports = {
  Script,
  createContext,
  /** @param {string} source @param {Options | string} [options] */
  createScript: (source, options) => new Script(source, options),
  /** @param {string} source @param {object} sandbox @param {Options | string} [options] */
  runInContext: (source, sandbox, options) =>
    new Script(source, options).runInContext(sandbox, optionsOf(options)),
  runInNewContext,
  /** @param {string} source @param {Options | string} [options] */
  runInThisContext: (source, options) =>
    new Script(source, options).runInThisContext(optionsOf(options)),
  isContext,
  compileFunction,
  constants: Object.freeze({
    __proto__: null,
    USE_MAIN_CONTEXT_DEFAULT_LOADER: MAIN_LOADER,
    DONT_CONTEXTIFY,
  }),
};
defineMissing(module.exports, 'vm', ['measureMemory']);

if (binding('startup').flags['experimental-vm-modules']) {
  for (const name of /** @type {const} */ (['Module', 'SourceTextModule', 'SyntheticModule']))
    defineLazy(module.exports, name, () => require('internal/vm/modules')[name]);
}
