'use strict';

const {
  codedError,
  defineMissing,
  invalidArgType,
  invalidArgValue,
  notImplemented,
} = require('internal/errors');
const check = require('internal/validate');
const { Code, MAIN_LOADER } = require('internal/vm/code');

/** @typedef {Record<string, any>} Options */

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

/** By sandbox. @type {WeakMap<object, import('internal/vm/code').Context>} */
const contexts = new WeakMap();

/** @param {any} object */
function isContext(object) {
  if (typeof object !== 'object' || object === null)
    throw invalidArgType('object', 'object', object);
  return contexts.has(object);
}

/** @param {any} sandbox */
function contextOf(sandbox) {
  if (isContext(sandbox)) return contexts.get(sandbox);
  throw invalidArgType('contextifiedObject', 'vm.Context', sandbox);
}

/** A program that asks for `microtaskMode` relies on it, so it is refused and not ignored. @param {Options} options */
function checkContextOptions({ name, origin, codeGeneration, microtaskMode }) {
  if (name !== undefined) check.validateString(name, 'options.name');
  if (origin !== undefined) check.validateString(origin, 'options.origin');
  if (codeGeneration !== undefined) check.validateObject(codeGeneration, 'options.codeGeneration');
  check.validateOneOf(microtaskMode, 'options.microtaskMode', ['afterEvaluate', undefined]);
  if (microtaskMode) throw notImplemented("vm's microtaskMode", 'all contexts share one queue');
  const { strings = true, wasm = true } = codeGeneration ?? {};
  check.validateBoolean(strings, 'options.codeGeneration.strings');
  check.validateBoolean(wasm, 'options.codeGeneration.wasm');
}

/** @param {any} [sandbox] @param {Options} [options] */
function createContext(sandbox = {}, options = {}) {
  if (sandbox !== DONT_CONTEXTIFY && isContext(sandbox)) return sandbox;
  check.validateObject(options, 'options');
  checkContextOptions(options);
  const { Context } = require('internal/vm/context');
  const context = new Context(
    sandbox === DONT_CONTEXTIFY ? undefined : sandbox,
    options.codeGeneration,
  );
  contexts.set(context.sandbox, context);
  return context.sandbox;
}

/** @param {Options} [options] @returns {((work: () => unknown) => unknown) | undefined} */
function limitOf(options = {}) {
  check.validateObject(options, 'options');
  const { timeout, breakOnSigint = false, displayErrors = true } = options;
  if (timeout !== undefined) check.validateUint32(timeout, 'options.timeout', 1);
  check.validateBoolean(displayErrors, 'options.displayErrors');
  check.validateBoolean(breakOnSigint, 'options.breakOnSigint');
  if (timeout === undefined && !breakOnSigint) return undefined;
  return (work) => {
    let result;
    const keepResult = () => void (result = work());
    const ending = binding('contexts').callLimited(keepResult, timeout ?? Infinity, breakOnSigint);
    if (ending === undefined) return result;
    if (ending === 'timeout' && require('internal/builtins').isLoaded('internal/virtual_time')) {
      binding('clock').sleep(timeout);
    }
    throw ending === 'timeout'
      ? codedError(
          Error,
          'ERR_SCRIPT_EXECUTION_TIMEOUT',
          `Script execution timed out after ${timeout}ms`,
        )
      : codedError(
          Error,
          'ERR_SCRIPT_EXECUTION_INTERRUPTED',
          'Script execution was interrupted by `SIGINT`',
        );
  };
}

/** @param {Options | string} [options] a string is the filename @returns {Options} */
function optionsOf(options = {}) {
  if (typeof options === 'string') return { filename: options };
  check.validateObject(options, 'options');
  return options;
}

class Script {
  #code;

  /** @param {unknown} source @param {Options | string} [given] */
  constructor(source, given) {
    const options = optionsOf(given);
    const { filename = 'evalmachine.<anonymous>', cachedData, produceCachedData } = options;
    const text = `${source}`;
    this.#code = new Code(text, { ...options, filename }, () => this);
    this.sourceMapURL = /\/\/[#@] sourceMappingURL=(\S+)\s*$/.exec(text)?.[1];
    if (cachedData !== undefined) this.cachedDataRejected = true;
    if (produceCachedData) this.cachedDataProduced = false;
  }

  /** @param {Options} [options] */
  runInThisContext(options) {
    return this.#code.run(undefined, limitOf(options));
  }

  /** @param {object} sandbox @param {Options} [options] */
  runInContext(sandbox, options) {
    return this.#code.run(contextOf(sandbox), limitOf(options));
  }

  /** @param {object} [sandbox] @param {Options} [options] */
  runInNewContext(sandbox, options) {
    const { contextName, contextOrigin, contextCodeGeneration, microtaskMode } = options ?? {};
    const settings = {
      name: contextName,
      origin: contextOrigin,
      codeGeneration: contextCodeGeneration,
      microtaskMode,
    };
    return this.runInContext(createContext(sandbox, settings), options);
  }

  /** No cache is accepted, so an empty one is as good as any. */
  createCachedData() {
    return require('buffer').Buffer.alloc(0);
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
  if (options.cachedData !== undefined) Object.assign(compiled, { cachedDataRejected: true });
  if (options.produceCachedData) Object.assign(compiled, { cachedDataProduced: false });
  return compiled;
}

module.exports = {
  Script,
  createContext,
  /** @param {string} source @param {Options | string} [options] */
  createScript: (source, options) => new Script(source, options),
  /** @param {string} source @param {object} sandbox @param {Options | string} [options] */
  runInContext: (source, sandbox, options) =>
    new Script(source, options).runInContext(sandbox, optionsOf(options)),
  /** @param {string} source @param {object} [sandbox] @param {Options | string} [options] */
  runInNewContext: (source, sandbox, options) =>
    new Script(source, options).runInNewContext(sandbox, optionsOf(options)),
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
