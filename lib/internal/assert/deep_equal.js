'use strict';
// Deep comparison: loose, strict, or partial (all that `expected` has, `actual` has too).

const { contentsMatch, kindOf } = require('internal/assert/contents');

const { getOwnPropertySymbols, getPrototypeOf, hasOwn, is, keys } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;
const introspect = binding('introspect');

/** Up to here, listing every index is cheaper than asking the engine for the other keys. */
const LONGEST_SHORT_LIST = 16;

/** @param {object} object @param {PropertyKey} key */
const isEnumerable = (object, key) => propertyIsEnumerable.call(object, key);

/** Objects of one class may have different prototypes, by Object.create. @param {any} a @param {any} b */
function haveSameClass(a, b) {
  if (getPrototypeOf(a) === getPrototypeOf(b)) return true;
  const type = a.constructor;
  return type !== undefined && type === b.constructor && !hasOwn(a, 'constructor');
}

class Comparer {
  /** The objects being compared further up, on each side. @type {object[]} */
  #open = [];

  /** @param {'loose' | 'strict' | 'partial'} mode @param {boolean} checksClass */
  constructor(mode, checksClass) {
    this.isLoose = mode === 'loose';
    this.isPartial = mode === 'partial';
    this.checksClass = checksClass;
  }

  /** @param {any} a actual @param {any} b expected @returns {boolean} */
  equal(a, b) {
    if (is(a, b)) return true;
    const aIsObject = typeof a === 'object' && a !== null;
    const bIsObject = typeof b === 'object' && b !== null;
    // eslint-disable-next-line eqeqeq
    if (!aIsObject || !bIsObject) return this.isLoose && aIsObject === bIsObject && a == b;
    if (this.checksClass && !haveSameClass(a, b)) return false;
    return this.#enter(a, b);
  }

  /** Cycles match if both sides close theirs at the same step. @param {object} a @param {object} b */
  #enter(a, b) {
    const open = this.#open;
    if (open.includes(a) || open.includes(b)) return open.includes(a) && open.includes(b);
    open.push(a, b);
    const result = this.#objectsMatch(a, b);
    open.pop();
    open.pop();
    return result;
  }

  /** @param {object} a @param {object} b */
  #objectsMatch(a, b) {
    const kind = kindOf(a);
    if (kind !== kindOf(b) || toString.call(a) !== toString.call(b)) return false;
    return contentsMatch(kind, a, b, this) && this.#propertiesMatch(a, b, kind);
  }

  /** @param {any} a @param {any} b @param {string} kind */
  #propertiesMatch(a, b, kind) {
    const wanted = this.#keysOf(b, kind);
    if (!this.isPartial && wanted.length !== this.#keysOf(a, kind).length) return false;
    for (const key of wanted) {
      if (!isEnumerable(a, key) || !this.equal(a[key], b[key])) return false;
    }
    return true;
  }

  /** Elements are left out, being contents. @param {any} object @param {string} kind */
  #keysOf(object, kind) {
    /** @type {PropertyKey[]} */
    const found = kind === 'Array' || kind === 'TypedArray' ? namedKeys(object) : keys(object);
    if (this.isLoose) return found;
    for (const key of getOwnPropertySymbols(object)) if (isEnumerable(object, key)) found.push(key);
    return found;
  }
}

/** @param {ArrayLike<unknown>} list */
function namedKeys(list) {
  const isLong = list.length > LONGEST_SHORT_LIST && introspect.proxyTarget(list) === undefined;
  const named = isLong ? introspect.namedKeys(list) : undefined;
  if (named !== undefined) return named;
  const all = keys(list);
  // Indices come first.
  return all.slice(all.findLastIndex((key) => String(Number(key) >>> 0) === key) + 1);
}

/** @param {unknown} a @param {unknown} b */
const isDeepEqual = (a, b) => new Comparer('loose', false).equal(a, b);

/** @param {unknown} a @param {unknown} b @param {boolean} [skipPrototype] */
const isDeepStrictEqual = (a, b, skipPrototype) =>
  new Comparer('strict', !skipPrototype).equal(a, b);

/** @param {unknown} a @param {unknown} b */
const isPartialStrictEqual = (a, b) => new Comparer('partial', false).equal(a, b);

module.exports = { isDeepEqual, isDeepStrictEqual, isPartialStrictEqual };
