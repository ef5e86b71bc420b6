'use strict';
// What edited text calls. It finds `$rondo$` and `$async$` as constants of its realm's global scope,
// where no program that lists the globals can see them.

const $async$ = require('internal/context/awaits');
const { intrinsicsOf } = require('internal/context/intrinsics');
const { power } = require('internal/realm_fixes');

/** @typedef {typeof globalThis} Realm */
/** @typedef {(specifier: unknown, options?: unknown) => Promise<unknown>} Import */
/** @typedef {Import & { source?: Import }} Importer */

/** @type {Import} */
const refuseSourcePhase = () =>
  Promise.reject(
    require('internal/errors').notImplemented('import.source() with importModuleDynamically'),
  );

/** Unlike a plus sign, a minus takes a BigInt. @param {number} value of any type */
const toNumeric = (value) => (typeof value === 'number' ? value : -(-value));

/** Serves import() and eval to the text of one file. */
class Host {
  #key;

  /** @param {string} key @param {Importer} importer */
  constructor(key, importer) {
    this.#key = key;
    this.import = importer;
    importer.source ??= refuseSourcePhase;
  }

  /** What cannot be scanned is left for the engine to refuse. @param {unknown} code for eval */
  code(code, edit = binding('source').editScript) {
    if (typeof code !== 'string') return code;
    if (require('internal/source/scripts').mapSupport.current.enabled)
      require('internal/source/map_support').noteEvaluated(code);
    const host = require('internal/source/pipeline').hostExpression(this.#key);
    return edit(code, host) ?? code;
  }

  /** @param {unknown} code for a direct eval in an ES module */
  moduleCode(code) {
    return this.code(code, binding('source').editModuleEval);
  }
}

/** @param {string} referrer a URL, or the name of a file @returns {Importer} */
function importerFor(referrer) {
  const loader = () => require('internal/esm/loader');
  /** @type {Importer} */
  const importer = (specifier, options) => loader().dynamicImport(specifier, referrer, options);
  importer.source = (specifier, options) => loader().importSource(specifier, referrer, options);
  return importer;
}

class Runtime {
  #realm;
  /** @type {Map<string, Host>} */
  #hosts = new Map();
  #intrinsics;
  /** The target of a `**=`, from its evaluation until it is read. @type {unknown} */
  #held;
  /** @type {unknown} */
  key;

  /** @param {Realm} realm */
  constructor(realm) {
    this.#realm = realm;
    this.#intrinsics = intrinsicsOf(realm);
    this.#intrinsics.replaceGeneratorMethods();
    if (realm !== globalThis) require('internal/context/reactions').addRealm(realm);
  }

  /** @param {string} key the referrer, unless it has been given an importer of its own */
  host(key) {
    return this.#hosts.get(key) ?? this.addHost(key, importerFor(key));
  }

  /** @param {string} key @param {Importer} importer */
  addHost(key, importer) {
    const host = new Host(key, importer);
    this.#hosts.set(key, host);
    return host;
  }

  /** A vm script may have the name of a file, whose own host must stay.
   * @param {string} name @param {Importer} importer */
  addScriptHost(name, importer) {
    this.addHost(`script:${name}`, importer);
  }

  /** @param {string} name of the file or script that has called an indirect eval */
  hostOfCaller(name) {
    return this.#hosts.get(`script:${name}`) ?? this.host(name);
  }

  /** @param {number} base @param {number} exponent either may be of any type */
  power(base, exponent) {
    const x = toNumeric(base);
    const y = toNumeric(exponent);
    return typeof x === 'number' && typeof y === 'number' ? power(x, y) : x ** y;
  }

  /** @param {unknown} object @param {unknown} [key] */
  hold(object, key) {
    this.key = key;
    return (this.#held = object);
  }

  take() {
    const object = this.#held;
    this.#held = undefined;
    return object;
  }

  get Promise() {
    return this.#intrinsics.Promise;
  }

  resources() {
    return new (require('internal/source/resources').Resources)();
  }

  /** @param {unknown} iterable @param {() => import('internal/context/awaits').Saved} swapSaved */
  iterate(iterable, swapSaved) {
    return require('internal/context/iteration').iterate(this.#intrinsics, iterable, swapSaved);
  }

  drive() {
    return require('internal/context/generators').drive(this.#intrinsics);
  }

  /**
   * Lets the next code take our names from the global object, once.
   * @template Value
   * @param {Value} [value] is passed on
   */
  offerScope(value) {
    const get = () => {
      Reflect.deleteProperty(this.#realm, '$scope$');
      return { __proto__: null, $rondo$: this, $async$, $context$: undefined, $call$: undefined };
    };
    Reflect.defineProperty(this.#realm, '$scope$', { __proto__: null, get, configurable: true });
    return value;
  }
}

const $rondo$ = new Runtime(globalThis);

/** @type {WeakMap<Realm, Runtime>} */
const served = new WeakMap();

/** Before edited text runs in a realm. @param {Realm} realm */
function serve(realm) {
  let runtime = served.get(realm);
  if (runtime !== undefined) return runtime;
  runtime = realm === globalThis ? $rondo$ : new Runtime(realm);
  runtime.offerScope();
  binding('contexts').evaluate(realm, 'const{$rondo$,$async$}=this.$scope$', '', 1);
  served.set(realm, runtime);
  return runtime;
}

module.exports = { $async$, $rondo$, Runtime, importerFor, serve };
