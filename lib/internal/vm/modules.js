'use strict';
// vm.Module and its two kinds. The program links them; the loader's code binds and runs them.

const { codedError, invalidArgType, invalidArgValue, invalidThis } = require('internal/errors');
const { evaluate } = require('internal/esm/evaluate');
const check = require('internal/validate');
const { cachedDataFor, fits } = require('internal/vm/cached_data');
const { importerOf, notAModule, validateImporter } = require('internal/vm/importer');
const { limitOf } = require('internal/vm/limits');
const { SyntheticRecord, sourceRecord } = require('internal/vm/module_records');
const { contextOf } = require('internal/vm/registry');

/** @typedef {Record<string, any>} Options */
/** @typedef {InstanceType<typeof import('internal/esm/records').ModuleRecord>} ModuleRecord */
/** @typedef {{ specifier: string, attributes: Record<string, string> }} Request */
/** @typedef {(specifier: string, referrer: Module, extra: object) => unknown} Linker */
/**
 * @typedef {object} State
 * @property {ModuleRecord} record
 * @property {import('internal/vm/code').Context | undefined} context
 * @property {Request[]} requests as written, so one may be there twice
 * @property {boolean} hasDependencies
 * @property {boolean} [isLinking]
 * @property {{ error: unknown }} [linkFailure]
 */

/** @type {WeakMap<object, State>} */
const states = new WeakMap();
/** @type {WeakMap<ModuleRecord, State>} */
const statesByRecord = new WeakMap();

/** Stands for the main context in naming modules. */
const main = { moduleCount: 0 };
let hasWarned = false;

/** @param {any} value */
const isModule = (value) => states.has(value);

/** @param {object} module */
function stateOf(module) {
  const state = states.get(module);
  if (state === undefined) throw invalidThis('Module');
  return state;
}

/** @param {string} rule */
const wrongStatus = (rule) => codedError(Error, 'ERR_VM_MODULE_STATUS', `Module status ${rule}`);

/** @param {State} state */
const failureOf = ({ linkFailure, record }) =>
  linkFailure ?? record.failure ?? record.cycleRoot.failure;

/** @param {State} state */
function statusOf(state) {
  const { status } = state.record;
  if (failureOf(state)) return 'errored';
  if (status === 'new') return state.isLinking ? 'linking' : 'unlinked';
  return status === 'waiting' ? 'evaluated' : status;
}

/** @param {Options} options */
function placeOf(options) {
  check.validateObject(options, 'options');
  const { context: sandbox, identifier } = options;
  if (sandbox !== undefined) check.validateObject(sandbox, 'context');
  const context = sandbox && contextOf(sandbox, 'options.context');
  if (identifier !== undefined) check.validateString(identifier, 'options.identifier');
  return { context, identifier: identifier ?? `vm:module(${(context ?? main).moduleCount++})` };
}

/** @param {Module} module @param {ModuleRecord} record @param {State['context']} context @param {Request[]} requests */
function adopt(module, record, context, requests) {
  const state = { record, context, requests, hasDependencies: requests.length === 0 };
  states.set(module, state);
  statesByRecord.set(record, state);
}

// ---- Linking ----

/** @param {Request} request */
const keyOf = ({ specifier, attributes }) =>
  JSON.stringify([specifier, Object.entries(attributes).sort()]);

/** @param {State} state */
const distinctRequests = ({ requests }) => [
  ...new Map(requests.map((request) => [keyOf(request), request])).values(),
];

/** @param {State} state @param {any} module */
function dependencyOf(state, module) {
  const found = states.get(module);
  if (found === undefined) throw notAModule();
  if (found.context === state.context) return found;
  throw codedError(
    Error,
    'ERR_VM_MODULE_DIFFERENT_CONTEXT',
    'Linked modules must use the same context',
  );
}

/** @param {State} state @param {State[]} found by distinct request */
function setDependencies(state, found) {
  const byKey = new Map(distinctRequests(state).map((request, i) => [keyOf(request), found[i]]));
  state.record.dependencies = state.requests.map(
    (request) => /** @type {State} */ (byKey.get(keyOf(request))).record,
  );
  state.hasDependencies = true;
}

/** The links that have begun, for modules that two graphs share. @type {WeakMap<State, Promise<Module[]>>} */
const askings = new WeakMap();

/** Asks the linker for what one module imports. @param {Module} module @param {Linker} linker @returns {Promise<Module[]>} */
async function askLinker(module, linker) {
  const state = stateOf(module);
  state.isLinking = true;
  const modules = await Promise.all(
    distinctRequests(state).map(async ({ specifier, attributes }) => {
      const found = /** @type {Module} */ (
        await linker(specifier, module, { attributes, assert: attributes })
      );
      const failure = failureOf(dependencyOf(state, found));
      if (failure === undefined) return found;
      const message = `request for '${specifier}' resolved to an errored module`;
      throw Object.defineProperty(
        codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message),
        'cause',
        {
          value: failure.error,
          writable: true,
          configurable: true,
        },
      );
    }),
  );
  setDependencies(state, modules.map(stateOf));
  return modules;
}

/** @param {Module} module @param {Linker} linker @param {Set<Module>} seen @returns {Promise<void>} */
async function linkGraph(module, linker, seen) {
  const state = stateOf(module);
  if (seen.has(module) || state.record.status !== 'new') return;
  seen.add(module);
  if (!askings.has(state)) askings.set(state, askLinker(module, linker));
  try {
    const modules = (await askings.get(state)) ?? [];
    await Promise.all(modules.map((next) => linkGraph(next, linker, seen)));
  } catch (error) {
    state.linkFailure ??= { error };
    throw error;
  } finally {
    state.isLinking = false;
  }
}

/** @param {ModuleRecord} root @param {(record: ModuleRecord) => boolean} isWanted */
function graphOf(root, isWanted) {
  const records = new Set([root].filter(isWanted));
  for (const record of records)
    for (const next of record.dependencies.filter(isWanted)) records.add(next);
  return [...records];
}

/** @param {State} root */
function instantiate(root) {
  const records = graphOf(root.record, (record) => record.status === 'new');
  for (const record of records) {
    const { hasDependencies, requests } = /** @type {State} */ (statesByRecord.get(record));
    if (hasDependencies) continue;
    const message = `request for '${requests[0].specifier}' can not be resolved on module '${record.url}' that is not linked`;
    throw codedError(Error, 'ERR_VM_MODULE_LINK_FAILURE', message);
  }
  for (const record of records.reverse()) record.bindImports();
  for (const record of records) record.status = 'linked';
}

// ---- The classes ----

class Module {
  constructor() {
    if (new.target === Module) throw new TypeError('Module is not a constructor');
    if (hasWarned) return;
    hasWarned = true;
    const warning = 'VM Modules is an experimental feature and might change at any time';
    require('process').emitWarning(warning, 'ExperimentalWarning');
  }

  get identifier() {
    return stateOf(this).record.url;
  }

  get context() {
    return stateOf(this).context?.sandbox;
  }

  get namespace() {
    const { record } = stateOf(this);
    if (record.status === 'new') throw wrongStatus('must not be unlinked or linking');
    return record.getNamespace();
  }

  get status() {
    return statusOf(stateOf(this));
  }

  get error() {
    const failure = failureOf(stateOf(this));
    if (failure === undefined) throw wrongStatus('must be errored');
    return failure.error;
  }

  /** @param {Linker} linker */
  async link(linker) {
    const state = stateOf(this);
    check.validateFunction(linker, 'linker');
    if (statusOf(state) === 'linked')
      throw codedError(Error, 'ERR_VM_MODULE_ALREADY_LINKED', 'Module has already been linked');
    if (statusOf(state) !== 'unlinked') throw wrongStatus('must be unlinked');
    await linkGraph(this, linker, new Set());
    instantiate(state);
  }

  /** @param {Options} [options] @returns {Promise<void>} */
  evaluate(options = {}) {
    try {
      const state = stateOf(this);
      const { record, context, linkFailure } = state;
      const limit = limitOf(options);
      if (linkFailure) throw linkFailure.error;
      if (!['linked', 'evaluated', 'errored'].includes(statusOf(state)))
        throw wrongStatus('must be one of linked, evaluated, or errored');
      const work = () => evaluate(record);
      try {
        return Promise.resolve(context ? context.run(work, limit) : limit(work));
      } catch (error) {
        // What a time limit cuts short cannot record its own failure.
        for (const halted of graphOf(record, ({ status }) => status === 'evaluating'))
          Object.assign(halted, { status: 'evaluated', failure: { error } });
        throw error;
      }
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @param {number} depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    if (depth < 0) return this;
    const { status, identifier, context } = this;
    const Plain = Object.defineProperty(class {}, 'name', { value: this.constructor.name });
    const shown = Object.assign(new Plain(), { status, identifier, context });
    return require('util').inspect(shown, { ...options, customInspect: false });
  }
}

class SourceTextModule extends Module {
  #source;
  /** @type {readonly Readonly<Request>[] | undefined} */
  #requests;
  /** @type {readonly string[] | undefined} */
  #specifiers;

  /** @param {string} source @param {Options} [options] */
  constructor(source, options = {}) {
    check.validateString(source, 'sourceText');
    const { context, identifier } = placeOf(options);
    const { lineOffset = 0, columnOffset = 0, cachedData } = options;
    const { initializeImportMeta, importModuleDynamically } = options;
    check.validateInt32(lineOffset, 'options.lineOffset');
    check.validateInt32(columnOffset, 'options.columnOffset');
    if (initializeImportMeta !== undefined)
      check.validateFunction(initializeImportMeta, 'options.initializeImportMeta');
    validateImporter(importModuleDynamically);
    if (cachedData !== undefined && !fits(cachedData, 'module', source))
      throw codedError(
        Error,
        'ERR_VM_MODULE_CACHED_DATA_REJECTED',
        'cachedData buffer was rejected',
      );
    super();
    this.#source = source;
    const record = sourceRecord(
      source,
      identifier,
      { realm: context?.global ?? globalThis, lineOffset, columnOffset },
      importerOf(importModuleDynamically, identifier, () => this),
      (meta) => initializeImportMeta?.(meta, this),
    );
    adopt(this, record, context, record.shape.requests);
  }

  get moduleRequests() {
    return (this.#requests ??= Object.freeze(
      distinctRequests(stateOf(this)).map(({ specifier, attributes }) =>
        Object.freeze({
          __proto__: null,
          specifier,
          attributes: Object.freeze(attributes),
          phase: 'evaluation',
        }),
      ),
    ));
  }

  get dependencySpecifiers() {
    return (this.#specifiers ??= Object.freeze(
      this.moduleRequests.map(({ specifier }) => specifier),
    ));
  }

  /** @param {Module[]} modules by request */
  linkRequests(modules) {
    const state = stateOf(this);
    if (statusOf(state) !== 'unlinked') throw wrongStatus('must be unlinked');
    check.validateArray(modules, 'modules');
    const found = modules.map((module) => dependencyOf(state, module));
    if (found.length !== this.moduleRequests.length) {
      const message = 'Modules to be linked must match the module requests';
      throw codedError(TypeError, 'ERR_MODULE_LINK_MISMATCH', message);
    }
    setDependencies(state, found);
  }

  instantiate() {
    const state = stateOf(this);
    if (statusOf(state) !== 'unlinked') throw wrongStatus('must be unlinked');
    instantiate(state);
  }

  hasTopLevelAwait() {
    return stateOf(this).record.isAsync;
  }

  hasAsyncGraph() {
    const { record } = stateOf(this);
    if (record.status === 'new') throw wrongStatus('must be instantiated');
    return graphOf(record, () => true).some(({ isAsync }) => isAsync);
  }

  createCachedData() {
    if (['evaluating', 'evaluated', 'errored'].includes(this.status)) {
      const message = 'Cached data cannot be created for a module which has been evaluated';
      throw codedError(Error, 'ERR_VM_MODULE_CANNOT_CREATE_CACHED_DATA', message);
    }
    return cachedDataFor('module', this.#source);
  }
}

class SyntheticModule extends Module {
  #record;

  /** @param {string[]} names @param {(this: SyntheticModule) => unknown} callback @param {Options} [options] */
  constructor(names, callback, options = {}) {
    if (!Array.isArray(names) || names.some((name) => typeof name !== 'string'))
      throw invalidArgType('exportNames', 'Array of unique strings', names);
    if (new Set(names).size < names.length) {
      const repeated = names.find((name, i) => names.indexOf(name) !== i);
      throw invalidArgValue(`exportNames.${repeated}`, repeated, 'is duplicated');
    }
    check.validateFunction(callback, 'evaluateCallback');
    const { context, identifier } = placeOf(options);
    super();
    this.#record = new SyntheticRecord(identifier, names, () => callback.call(this));
    this.#record.status = 'linked';
    adopt(this, this.#record, context, []);
  }

  /** It imports nothing, so it is linked from the start. @returns {any} */
  link() {}

  /** @param {string} name @param {unknown} value */
  setExport(name, value) {
    check.validateString(name, 'name');
    this.#record.setExport(name, value);
  }
}

module.exports = { Module, SourceTextModule, SyntheticModule, isModule };
