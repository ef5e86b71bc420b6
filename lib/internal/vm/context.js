'use strict';
// Joins a program's object, the sandbox, to a new global object. The engine cannot intercept a
// global's own properties, so each name that is known becomes an accessor on the global, and a
// fallback serves reads of the rest. New globals are copied as a run ends.

const { isLoaded } = require('internal/builtins');
const { replaceConstructors } = require('internal/error_constructors');
const { complete } = require('internal/web_assembly');
const native = binding('contexts');

/** @typedef {string | symbol} Key */
/** @typedef {{ variables: string[], functions: string[] }} Declarations */

/** @param {Promise<unknown>} promise @param {unknown} reason */
const onRejection = (promise, reason) => require('internal/rejections').add(promise, reason);

class Context {
  /** Those that are accessors on the global. @type {Set<Key>} */
  #linked = new Set();
  /** A function's declaration cannot be an accessor, so it is copied. @type {Map<Key, unknown>} */
  #copied = new Map();
  /** Those declared by `var`, which exist even while the sandbox lacks them. @type {Set<Key>} */
  #declared = new Set();
  /** @type {Set<Key>} */
  #builtIn;

  /** @param {any} [sandbox] with none, the global stands for itself */
  constructor(sandbox) {
    this.global = native.create(sandbox && this.#fallback(), onRejection);
    this.sandbox = sandbox ?? this.global;
    replaceConstructors(this.global);
    require('internal/realm_fixes').mendRealm(this.global);
    if (this.global.WebAssembly) complete(this.global.WebAssembly);
    require('internal/collector').offerCollector(this.global);
    if (isLoaded('internal/virtual_time')) require('internal/virtual_time').bringIn(this.global);
    this.#builtIn = new Set(Reflect.ownKeys(this.global));
  }

  /** @param {Key} key */
  #read(key) {
    const value = this.sandbox[key];
    return value === this.sandbox ? this.global : value;
  }

  #fallback() {
    return new Proxy(Object.create(null), {
      // The context has an Object.prototype of its own, which that of the sandbox must not hide.
      has: (_, key) =>
        Object.hasOwn(this.sandbox, key) || (key in this.sandbox && !(key in Object.prototype)),
      get: (_, key) => this.#read(key),
    });
  }

  /** @param {Key} key */
  #link(key) {
    const isLinked = Reflect.defineProperty(this.global, key, {
      __proto__: null,
      configurable: true,
      enumerable: Object.getOwnPropertyDescriptor(this.sandbox, key)?.enumerable ?? true,
      get: () => this.#read(key),
      set: (value) => {
        Reflect.set(this.sandbox, key, value);
      },
    });
    if (isLinked) this.#linked.add(key);
    return isLinked;
  }

  /** @param {Key[]} variables */
  #enter(variables) {
    const { global, sandbox } = this;
    for (const key of this.#linked) {
      if (key in sandbox || this.#declared.has(key)) continue;
      this.#linked.delete(key);
      Reflect.deleteProperty(global, key);
    }
    for (const key of variables) this.#declared.add(key);
    for (const key of [...Reflect.ownKeys(sandbox), ...variables]) {
      if (!this.#linked.has(key) && !this.#copied.has(key)) this.#link(key);
    }
    for (const [key, last] of this.#copied) {
      if (Object.is(sandbox[key], last)) continue;
      Reflect.set(global, key, sandbox[key]);
      this.#copied.set(key, global[key]);
    }
  }

  /** Passes on what the code did to the global by a declaration, `defineProperty` or `delete`.
   * @param {Key[]} functions */
  #leave(functions) {
    const { global, sandbox } = this;
    for (const key of this.#linked) {
      if (Object.hasOwn(global, key)) continue;
      this.#linked.delete(key);
      Reflect.deleteProperty(sandbox, key);
    }
    for (const key of [...Reflect.ownKeys(global), ...this.#copied.keys(), ...functions]) {
      if (this.#builtIn.has(key) && !this.#linked.has(key) && !functions.includes(String(key)))
        continue;
      const property = Object.getOwnPropertyDescriptor(global, key);
      if (property === undefined || (this.#linked.has(key) && !('value' in property))) continue;
      if (property.configurable) {
        if (Reflect.defineProperty(sandbox, key, property)) this.#link(key);
      } else if (!this.#copied.has(key) || !Object.is(this.#copied.get(key), property.value)) {
        this.#linked.delete(key);
        this.#builtIn.delete(key);
        this.#copied.set(key, property.value);
        if (property.writable) Reflect.set(sandbox, key, property.value);
        else Reflect.defineProperty(sandbox, key, property);
      }
    }
  }

  /** The engine exports no switch for this, so the functions that compile are replaced. */
  forbidWasm() {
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

  /** Defines a global that the sandbox does not get. @param {string} name @param {unknown} value */
  hide(name, value) {
    this.#builtIn.add(name);
    Object.defineProperty(this.global, name, { __proto__: null, value });
  }

  /** @param {() => unknown} work @param {Declarations} declarations */
  run(work, { variables, functions }) {
    this.#enter(variables);
    try {
      return work();
    } finally {
      this.#leave(functions);
    }
  }
}

/** A script's globals exist before its first statement, so the engine can list them with no parser.
 * @param {string} text @returns {Declarations} */
function declarationsOf(text) {
  if (!/\b(var|function)\b/.test(text)) return { variables: [], functions: [] };
  const scratch = native.create();
  try {
    native.evaluate(scratch, `throw 0;${text}`, '', 1);
  } catch {
    // As intended.
  }
  const names = Object.keys(scratch);
  return {
    variables: names.filter((name) => scratch[name] === undefined),
    functions: names.filter((name) => typeof scratch[name] === 'function'),
  };
}

module.exports = { Context, declarationsOf };
