'use strict';
// Modules, and how their names are bound to one another.

const { defineLazy } = require('internal/lazy');
const hooks = require('internal/record/hooks');

/** Reads one variable. Two exports are the same variable if they have the same getter.
 * @typedef {() => unknown} Getter */
/** @typedef {import('internal/source/module_shape').Link} Link */

/** @typedef {Getter | typeof AMBIGUOUS | undefined} Found */

const AMBIGUOUS = Symbol('ambiguous');
const { getOwnPropertyDescriptor: describe } = Reflect;

function refuseAssignment() {
  throw new TypeError('Assignment to constant variable.');
}

class ModuleRecord {
  /** @type {'new' | 'linked' | 'evaluating' | 'waiting' | 'evaluated'} */
  status = 'new';
  /** By request. @type {ModuleRecord[]} */
  dependencies = [];
  isAsync = false;
  /** What `import source` gives, if it is of a kind that has one. @type {object | undefined} */
  sourceObject;
  /** @type {ReturnType<typeof import('internal/esm/namespace').makeNamespace> | undefined} */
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

  /** What it exports, but not by `export *`. @returns {Iterable<string>} */
  ownNames() {
    return [];
  }

  /** @returns {ModuleRecord[]} */
  starred() {
    return [];
  }

  exportNames() {
    return [...this.ownNames()];
  }

  /** @param {string} _name @param {Set<Link>} [_seen] @returns {Found} */
  findExport(_name, _seen) {
    return undefined;
  }

  /** What `import source` depends on: a module that has run, whose default export is the object.
   * @returns {ModuleRecord} */
  sourcePhase() {
    const { url, sourceObject } = this;
    if (sourceObject === undefined) throw require('internal/esm/failures').noSourcePhase(url);
    const record = new ValueRecord(url, () => sourceObject);
    record.sourcePhase = () => record;
    record.execute();
    record.status = 'evaluated';
    return record;
  }

  bindImports() {}

  /** Runs the body. An asynchronous one returns a promise. @returns {any} */
  execute() {}

  entries() {
    const found = this.exportNames().map((name) => [name, this.findExport(name)]);
    return /** @type {[string, Getter][]} */ (found.filter(([, get]) => typeof get === 'function'));
  }

  getNamespace = () =>
    (this.#namespace ??= require('internal/esm/namespace').makeNamespace(this.entries()));
}

class SourceRecord extends ModuleRecord {
  #imports = Object.create(null);
  /** @type {Map<string, Getter | Link>} */
  #exports = new Map();
  #body;
  /** @type {InstanceType<typeof import('internal/esm/stars').StarIndex> | undefined} */
  #starIndex;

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

  /** @param {ModuleRecord[]} found for each request */
  setDependencies(found) {
    const { requests } = this.shape;
    this.dependencies = found.map((each, i) => (requests[i].isSource ? each.sourcePhase() : each));
  }

  ownNames() {
    return this.#exports.keys();
  }

  /** @returns {ModuleRecord[]} */
  starred() {
    return this.shape.stars.map((star) => this.dependencies[star]);
  }

  #stars() {
    return (this.#starIndex ??= new (require('internal/esm/stars').StarIndex)(this));
  }

  /** @returns {string[]} */
  exportNames() {
    return this.shape.stars.length > 0 ? this.#stars().names() : super.exportNames();
  }

  /** @param {Link} link @param {Set<Link>} [seen] @returns {Found} */
  #follow({ request, name }, seen) {
    const found = this.dependencies[request];
    // A linker of node:vm answers `import source` with a whole module.
    const from = this.shape.requests[request].isSource ? found.sourcePhase() : found;
    return name === null ? from.getNamespace : from.findExport(name, seen);
  }

  /** @param {string} name @param {Set<Link>} [seen] @returns {Found} */
  findExport(name, seen) {
    const own = this.#exports.get(name);
    if (typeof own === 'function') return own;
    const followed = seen ?? new Set();
    if (own !== undefined)
      return followed.has(own) ? undefined : this.#follow(own, followed.add(own));
    if (name === 'default' || this.shape.stars.length === 0) return undefined;
    const owners = this.#stars().ownersOf(name);
    const found = new Set(owners.map((owner) => owner.findExport(name, followed)));
    found.delete(undefined);
    return found.size > 1 ? AMBIGUOUS : [...found][0];
  }

  /** @param {Link} link @returns {Getter} */
  #require(link) {
    const found = this.#follow(link);
    if (typeof found === 'function') return found;
    throw require('internal/esm/failures').missingExport(this, link, found === AMBIGUOUS);
  }

  bindImports() {
    // Keeping the answer spares each importer the chain behind it.
    for (const link of this.shape.forwards) this.#exports.set(link.as, this.#require(link));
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
    const result = this.#body.next();
    if (!this.isAsync) hooks.origins?.noteModule(this.url, this.getNamespace);
    return result;
  }
}

/** @param {PropertyDescriptor} [property] */
const isAccessor = (property) => property !== undefined && !Object.hasOwn(property, 'value');

/** Nothing for a list, or a proxy that refuses. @param {object} object */
function keysToKeep(object) {
  try {
    if (Array.isArray(object) || ArrayBuffer.isView(object)) return undefined;
    return Object.getOwnPropertyNames(object);
  } catch {
    return undefined;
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
  /** As they were when it had run. @type {Map<string, PropertyDescriptor | undefined> | undefined} */
  #properties;
  /** Importers keep these, whatever happens to the value later. @type {Record<string, unknown>} */
  #copies = Object.create(null);

  /** @param {string} url @param {() => unknown} load @param {() => string[]} [listNames] */
  constructor(url, load, listNames) {
    super(url);
    this.load = load;
    this.listNames = listNames ?? (() => []);
    if (listNames === undefined) this.ownNames();
  }

  ownNames() {
    return (this.#names ??= new Set(['default', ...this.listNames()]));
  }

  /** @param {string} name */
  #copy(name) {
    const value = this.#value;
    const property = this.#properties?.get(name);
    const get = () => {
      try {
        return property?.get?.call(value);
      } catch {
        return undefined;
      }
    };
    if (name === 'default' || name === 'module.exports') this.#copies[name] = value;
    else if (!isAccessor(property)) this.#copies[name] = property?.value;
    // Many exports of a built-in module load something when they are first read.
    else if (this.url.startsWith('node:')) defineLazy(this.#copies, name, get);
    else this.#copies[name] = get();
  }

  /** @param {string} name */
  findExport(name) {
    if (name !== 'default' && !this.ownNames().has(name)) return undefined;
    if (!this.#getters.has(name)) {
      const copies = this.#copies;
      this.#getters.set(name, () => copies[name]);
      this.#copy(name);
    }
    return this.#getters.get(name);
  }

  /** Takes the value of every export now, also of those that are first imported later. */
  refresh() {
    const object = Object(this.#value);
    // Finding the names can take a parser. So until one is wanted, all properties are kept instead.
    const keys = this.#names ?? keysToKeep(object) ?? this.ownNames();
    this.#properties = new Map([...keys].map((key) => [key, describe(object, key)]));
    const hasGetters = [...this.#properties.values()].some(isAccessor);
    for (const name of this.#getters.keys()) this.#copy(name);
    if (hasGetters && !this.url.startsWith('node:'))
      for (const name of this.ownNames()) this.findExport(name);
  }

  execute() {
    this.#value = this.load();
    this.refresh();
  }
}

module.exports = { ModuleRecord, SourceRecord, ValueRecord };
