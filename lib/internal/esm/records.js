'use strict';
// Modules, and how their names are bound to one another.

const { defineLazy } = require('internal/lazy');

/** Reads one variable. Two exports are the same variable if they have the same getter.
 * @typedef {() => unknown} Getter */
/** @typedef {import('internal/source/module_shape').Link} Link */

const AMBIGUOUS = Symbol('ambiguous');

function refuseAssignment() {
  throw new TypeError('Assignment to constant variable.');
}

/** @param {[string, Getter][]} entries */
function makeNamespace(entries) {
  const namespace = Object.create(null);
  for (const [name, get] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
    Object.defineProperty(namespace, name, { __proto__: null, enumerable: true, get });
  }
  Object.defineProperty(namespace, Symbol.toStringTag, { __proto__: null, value: 'Module' });
  return Object.preventExtensions(namespace);
}

class ModuleRecord {
  /** @type {'new' | 'linked' | 'evaluating' | 'waiting' | 'evaluated'} */
  status = 'new';
  /** By request. @type {ModuleRecord[]} */
  dependencies = [];
  isAsync = false;
  /** @type {object | undefined} */
  #namespace;

  // The state of internal/esm/evaluate.js.
  /** @type {{ error: unknown } | undefined} */
  failure;
  index = 0;
  lowestIndex = 0;
  /** @type {ModuleRecord} */
  cycleRoot = this;
  /** Not 0 while it waits: its place among the modules that have had to. */
  asyncRank = 0;
  waitingFor = 0;
  /** @type {ModuleRecord[]} */
  waitingParents = [];
  /** @type {PromiseWithResolvers<void> | undefined} */
  completion;

  /** @param {string} url */
  constructor(url) {
    this.url = url;
  }

  /** @param {Set<ModuleRecord>} _seen @returns {string[]} */
  exportNames(_seen) {
    return [];
  }

  /** @param {string} _name @param {string[]} _seen @returns {Getter | typeof AMBIGUOUS | undefined} */
  findExport(_name, _seen) {
    return undefined;
  }

  bindImports() {}

  /** Runs the body. An asynchronous one returns a promise. @returns {any} */
  execute() {}

  entries() {
    const names = [...new Set(this.exportNames(new Set()))];
    const found = names.map((name) => [name, this.findExport(name, [])]);
    return /** @type {[string, Getter][]} */ (found.filter(([, get]) => typeof get === 'function'));
  }

  getNamespace = () => (this.#namespace ??= makeNamespace(this.entries()));
}

class SourceRecord extends ModuleRecord {
  #imports = Object.create(null);
  /** @type {Map<string, Getter | Link>} */
  #exports = new Map();
  #body;

  /**
   * @param {string} url
   * @param {import('internal/source/module_shape').ModuleShape} shape
   * @param {AnyFunction} generator
   * @param {object} host
   */
  constructor(url, shape, generator, host) {
    super(url);
    this.shape = shape;
    this.isAsync = shape.isAsync;
    /** @param {Getter[]} getters @param {Function} [unnamed] */
    const onExports = (getters, unnamed) => {
      for (const [name, index] of shape.locals) this.#exports.set(name, getters[index]);
      if (unnamed) Object.defineProperty(unnamed, 'name', { __proto__: null, value: 'default' });
    };
    for (const link of shape.forwards) this.#exports.set(link.as, link);
    this.#body = generator(host, this.#imports, onExports);
    this.#body.next();
  }

  /** @param {Set<ModuleRecord>} seen @returns {string[]} */
  exportNames(seen) {
    if (seen.has(this)) return [];
    seen.add(this);
    const starred = this.shape.stars.flatMap((star) => this.dependencies[star].exportNames(seen));
    return [...this.#exports.keys(), ...starred.filter((name) => name !== 'default')];
  }

  /** @param {Link} link @param {string[]} seen */
  #follow({ request, name }, seen) {
    const from = this.dependencies[request];
    return name === null ? from.getNamespace : from.findExport(name, seen);
  }

  /** @param {string} name @param {string[]} seen @returns {Getter | typeof AMBIGUOUS | undefined} */
  findExport(name, seen) {
    const own = this.#exports.get(name);
    if (typeof own === 'function') return own;
    const question = `${name} ${this.url}`;
    if (seen.includes(question)) return undefined;
    seen.push(question);
    if (own !== undefined) return this.#follow(own, seen);
    if (name === 'default') return undefined;
    const found = new Set(
      this.shape.stars.map((star) => this.dependencies[star].findExport(name, seen)),
    );
    found.delete(undefined);
    return found.size > 1 ? AMBIGUOUS : [...found][0];
  }

  /** @param {Link} link @returns {Getter} */
  #require(link) {
    const found = this.#follow(link, []);
    if (typeof found === 'function') return found;
    throw require('internal/esm/failures').missingExport(this, link, found === AMBIGUOUS);
  }

  bindImports() {
    for (const link of this.shape.forwards) this.#require(link);
    for (const link of this.shape.imports) {
      const get = this.#require(link);
      Object.defineProperty(this.#imports, link.as, {
        __proto__: null,
        get,
        set: refuseAssignment,
        configurable: true,
      });
    }
  }

  execute() {
    return this.#body.next();
  }
}

/** A built-in, CommonJS or JSON module: one value as its default export, and some of its properties. */
class ValueRecord extends ModuleRecord {
  /** @type {any} */
  #value;
  /** @type {Set<string> | undefined} */
  #names;
  /** @type {Map<string, Getter>} */
  #getters = new Map();
  /** Importers keep these, whatever happens to the value later. @type {Record<string, unknown>} */
  #copies = Object.create(null);

  /** @param {string} url @param {() => unknown} load @param {() => string[]} listNames */
  constructor(url, load, listNames) {
    super(url);
    this.load = load;
    this.listNames = listNames;
  }

  #allNames() {
    return (this.#names ??= new Set(['default', ...this.listNames()]));
  }

  exportNames() {
    return [...this.#allNames()];
  }

  /** @param {string} name */
  #copy(name) {
    const value = this.#value;
    const isWhole = name === 'default' || name === 'module.exports';
    const property = Reflect.getOwnPropertyDescriptor(Object(value), name);
    const get = () => {
      try {
        return property?.get?.call(value);
      } catch {
        return undefined;
      }
    };
    // Many exports of a built-in module load something when they are first read.
    if (!isWhole && property && !Object.hasOwn(property, 'value'))
      defineLazy(this.#copies, name, get);
    else this.#copies[name] = isWhole ? value : property?.value;
  }

  /** @param {string} name */
  findExport(name) {
    if (name !== 'default' && !this.#allNames().has(name)) return undefined;
    if (!this.#getters.has(name)) {
      const copies = this.#copies;
      this.#getters.set(name, () => copies[name]);
      this.#copy(name);
    }
    return this.#getters.get(name);
  }

  refresh() {
    for (const name of this.#getters.keys()) this.#copy(name);
  }

  execute() {
    this.#value = this.load();
    this.refresh();
  }
}

module.exports = { ModuleRecord, SourceRecord, ValueRecord, makeNamespace };
