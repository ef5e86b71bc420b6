'use strict';
// A new global object, and the program's object, the sandbox, that holds its properties.
// src/engine/sandboxes.c joins the two.

const { isLoaded } = require('internal/builtins');
const $async$ = require('internal/context/awaits');
const { noteOwnQueue } = require('internal/context/own_queues');
const { replaceConstructors } = require('internal/error_constructors');
const { notImplemented } = require('internal/errors');
const { importerOf } = require('internal/vm/importer');
const { complete } = require('internal/web_assembly');
const native = binding('contexts');

/** @param {Promise<unknown>} promise @param {unknown} reason */
const onRejection = (promise, reason) => require('internal/rejections').add(promise, reason);

/** The engine's own does not reach a worker that waits. @param {typeof globalThis} global */
function replaceNotify({ Atomics, Function }) {
  const check = Atomics.notify;
  /** @type {typeof check} */
  const notify = (array, index, count) => {
    // Its errors are the context's own.
    Reflect.apply(check, undefined, [array, index, 0]);
    return require('internal/worker/atomics').notify(array, index, count);
  };
  Atomics.notify = Object.setPrototypeOf(notify, Function.prototype);
}

class Context {
  /** With `microtaskMode`. @type {[AnyFunction, ...unknown[]][] & { isRunning: boolean } | undefined} */
  #jobs;
  /** How many of its modules have been given a default name. */
  moduleCount = 0;

  /**
   * @param {object | undefined} sandbox with none, the global stands for itself
   * @param {Record<string, any>} options of createContext
   */
  constructor(sandbox, { codeGeneration, microtaskMode, importModuleDynamically }) {
    const { strings = true, wasm = true } = codeGeneration ?? {};
    this.global = native.create(sandbox !== undefined, onRejection);
    this.sandbox = sandbox ?? this.global;
    replaceConstructors(this.global);
    require('internal/realm_fixes').mendRealm(this.global);
    if (this.global.WebAssembly) complete(this.global.WebAssembly);
    replaceNotify(this.global);
    require('internal/collector').offerCollector(this.global);
    if (isLoaded('internal/virtual_time')) require('internal/virtual_time').bringIn(this.global);
    if (isLoaded('internal/process/start_options'))
      require('internal/process/start_options').applyToRealm(this.global);
    // Later, the sandbox could hide the built-ins that it takes.
    this.runtime = require('internal/source/runtime').serve(this.global);
    /** For code that has no `importModuleDynamically` of its own. */
    this.importer =
      importModuleDynamically && importerOf(importModuleDynamically, '', () => this.sandbox);
    this.runtime.addHost('[eval]', this.importer ?? importerOf(undefined, '', () => undefined));
    if (microtaskMode) this.#keepJobs();
    if (!strings) native.forbidEval(this.global);
    if (!wasm) this.#forbidWasm();
    if (sandbox !== undefined) native.setSandbox(this.global, sandbox);
  }

  #keepJobs() {
    this.#jobs = Object.assign([], { isRunning: false });
    if (!native.queueJobs(this.global, this.#jobs))
      throw notImplemented(
        "vm's microtaskMode",
        'this JavaScriptCore has one queue for all contexts',
      );
    noteOwnQueue(this.global);
  }

  /** Runs its code, and then its microtasks if it has a queue of its own.
   * @template Result @param {() => Result} work @param {(work: () => Result) => Result} limit */
  run(work, limit) {
    const jobs = this.#jobs;
    if (jobs === undefined) return limit(work);
    const wasRunning = jobs.isRunning;
    // Each job ends in the root context.
    const { current } = $async$;
    let isAmidJobs = false;
    jobs.isRunning = true;
    try {
      return limit(() => {
        const result = work();
        isAmidJobs = true;
        for (let job; (job = jobs.shift());) Reflect.apply(job[0], undefined, job.slice(1));
        isAmidJobs = false;
        return result;
      });
    } finally {
      // As in V8, stopping one job drops the rest.
      if (isAmidJobs) jobs.length = 0;
      jobs.isRunning = wasRunning;
      $async$.current = current;
    }
  }

  /** The engine exports no switch for this, so the functions that compile are replaced. */
  #forbidWasm() {
    const { WebAssembly: wasm, Promise: OwnPromise } = this.global;
    const { CompileError, Module, instantiate } = wasm;
    /** @param {string} name */
    const refusal = (name) =>
      new CompileError(`WebAssembly.${name}(): Wasm code generation disallowed by embedder`);
    Module.prototype.constructor = wasm.Module = new Proxy(Module, {
      construct() {
        throw refusal('Module');
      },
    });
    wasm.compile = () => OwnPromise.reject(refusal('compile'));
    wasm.instantiate = (/** @type {unknown} */ source, /** @type {unknown} */ imports) =>
      ArrayBuffer.isView(source) || require('util').types.isAnyArrayBuffer(source)
        ? OwnPromise.reject(refusal('instantiate'))
        : instantiate(source, imports);
  }

  /**
   * The engine gives a script's new names slots that compiled code uses without asking the sandbox.
   * It leaves alone a name that the global has already, if for a function that cannot be deleted.
   * @param {import('internal/vm/declarations').Declarations} declarations
   */
  declare({ variables, functions }) {
    const { global, sandbox } = this;
    if (sandbox === global || variables.length + functions.length === 0) return;
    const shared = new Set(variables.filter((name) => Object.hasOwn(sandbox, name)));
    /** @param {string} name @param {boolean} configurable */
    const reserve = (name, configurable) => {
      const how = { __proto__: null, writable: true, enumerable: true, configurable };
      Reflect.defineProperty(global, name, how);
    };
    native.setSandbox(global, undefined);
    try {
      for (const name of functions) reserve(name, false);
      for (const name of variables)
        if (!Object.hasOwn(global, name)) reserve(name, shared.has(name));
    } finally {
      native.setSandbox(global, sandbox);
    }
  }
}

module.exports = { Context };
