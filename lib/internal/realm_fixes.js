'use strict';
// Replaces the built-ins of a new global object whose results would differ from V8's, or come far slower.

const { asNative, mendFunctions } = require('internal/source/functions');

const { abs, max, sqrt } = Math;
const { isInteger, isSafeInteger } = Number;
const { guardsRegExps, hurriesFinally } = binding('startup');

/** The engine multiplies out whole exponents up to this, and rounds at each step. */
const MAX_MULTIPLIED = 1000;

/** @type {(x: number, y: number) => number} */
let libraryPower = (x, y) => (libraryPower = binding('math').pow)(x, y);

/** @param {number} x @param {number} y */
function power(x, y) {
  const result = x ** y;
  const isMultiplied = y > 2 && y <= MAX_MULTIPLIED && isInteger(y);
  const isRight = isMultiplied ? isInteger(x) && isSafeInteger(result) : y !== -0.5;
  return isRight ? result : libraryPower(x, y);
}

/** A method, as it must be no constructor. It is small enough to inline, so a square stays cheap. */
const makePow = () =>
  ({
    /** @param {number} base @param {number} exponent */
    pow(base, exponent) {
      const x = +base;
      const y = +exponent;
      return y === 2 ? x * x : power(x, y);
    },
  }).pow;

/**
 * Scales the squares so that none overflows, and sums them with Kahan's correction, as V8 does.
 * The engine does so only for more than three.
 * @param {Math['hypot']} engineHypot
 */
const makeHypot = (engineHypot) =>
  ({
    /** @param {number} first @param {number} second */
    hypot(first, second, third = 0) {
      const count = arguments.length;
      if (count < 2 || count > 3 || arguments[count - 1] === undefined)
        return Reflect.apply(engineHypot, undefined, arguments);
      const x = abs(first);
      const y = abs(second);
      const z = abs(third);
      const scale = max(x, y, z);
      if (!(scale > 0 && scale < Infinity)) return engineHypot(x, y, z);
      const a = (x / scale) ** 2;
      const b = (y / scale) ** 2;
      const excess = a + b - a - b;
      return sqrt(a + b + (count === 3 ? (z / scale) ** 2 - excess : 0)) * scale;
    },
  }).hypot;

/** @typedef {(a: unknown, b: unknown) => number} Comparator */

/** The engine takes `false` for a negative number. @param {Comparator} compare */
function forArray(compare) {
  /** @type {Comparator} */
  const comparing = (a, b) => +compare(a, b);
  return comparing;
}

/**
 * The engine asks whether the later item is less, and V8 whether the earlier is greater.
 * @param {Comparator} compare
 */
function forTypedArray(compare) {
  /** @type {Comparator} */
  const comparing = (later, earlier) => -+compare(earlier, later);
  return comparing;
}

/** @param {Record<string, Function>} prototype @param {typeof forArray} adapt */
function mendSorting(prototype, adapt) {
  const { sort, toSorted } = prototype;
  const methods = {
    /** @param {Comparator} [compare] */
    sort(compare) {
      return sort.call(this, typeof compare === 'function' ? adapt(compare) : compare);
    },
    /** @param {Comparator} [compare] */
    toSorted(compare) {
      return toSorted.call(this, typeof compare === 'function' ? adapt(compare) : compare);
    },
  };
  prototype.sort = asNative(methods.sort);
  prototype.toSorted = asNative(methods.toSorted);
}

/**
 * JavaScriptCore 2.52 copies the whole Map, wherever its iterator stands, unless there is a mapper.
 * @param {any} realm
 */
function mendArrayFrom(realm) {
  const { from } = realm.Array;
  const { apply } = Reflect;
  const spent = new realm.Map().set(0, 0).keys();
  spent.next();
  if (from.call(realm.Array, spent).length === 0) return;

  const { cellType } = binding('introspect');
  const mapIterator = cellType(spent);
  const same = (/** @type {unknown} */ value) => value;
  realm.Array.from = {
    /** @param {unknown} items @param {unknown} [mapper] @param {unknown} [receiver] */
    from(items, mapper = cellType(items) === mapIterator ? same : undefined, receiver = undefined) {
      return apply(from, this, [items, mapper, receiver]);
    },
  }.from;
  asNative(realm.Array.from);
}

/** An error must come out as it is if the stack has no room to explain it.
 * @param {unknown} error @param {(errors: typeof import('internal/json_errors')) => void} explain */
function explained(error, explain) {
  try {
    explain(require('internal/json_errors'));
    return error;
  } catch {
    return error;
  }
}

/** The engine's messages do not say where a fault is. @param {JSON} json */
function mendJson(json) {
  const { parse, stringify } = json;
  const methods = {
    /** @param {unknown} source @param {Parameters<JSON['parse']>[1]} reviver */
    parse(source, reviver) {
      const text = `${source}`;
      try {
        return parse(text, reviver);
      } catch (error) {
        throw explained(error, (errors) => errors.explainParse(error, text));
      }
    },
    /** @param {unknown} value @param {string[]} [replacer] @param {string} [space] */
    stringify(value, replacer, space) {
      try {
        return stringify(value, replacer, space);
      } catch (error) {
        if (replacer) throw error;
        throw explained(error, (errors) => errors.explainStringify(error, value));
      }
    },
  };
  json.parse = asNative(methods.parse);
  json.stringify = /** @type {JSON['stringify']} */ (asNative(methods.stringify));
}

/** @param {typeof globalThis} realm */
function replaceFromAsync(realm) {
  const { fromAsync } = {
    /** @this {unknown} @param {unknown} items @param {unknown[]} rest */
    fromAsync(items, ...rest) {
      return require('internal/context/from_async').fromAsync(realm, this, items, rest[0], rest[1]);
    },
  };
  Reflect.set(realm.Array, 'fromAsync', asNative(fromAsync));
}

/** So few calls cost less than setting up to keep their formatters. */
const CALLS_BEFORE_KEEPING = 16;
let localeCalls = 0;

/** @type {typeof import('internal/locale_formats').formatterFor} */
let formatterFor = () => {
  try {
    if (++localeCalls === CALLS_BEFORE_KEEPING)
      ({ formatterFor } = require('internal/locale_formats'));
  } catch {
    // The engine makes no second realm, or the stack is full. Its own methods still serve.
  }
  return () => undefined;
};

/**
 * @template {string} Name
 * @param {Record<Name, Function>} prototype
 * @param {Name} name
 * @param {import('internal/locale_formats').Kind} kind
 */
function keepFormatters(prototype, name, kind) {
  const format = prototype[name];
  const { formatting } = {
    /** @param {unknown} locales @param {unknown} options */
    formatting(locales = undefined, options = undefined) {
      return formatterFor(kind, locales, options)(this) ?? format.call(this, locales, options);
    },
  };
  Reflect.defineProperty(formatting, 'name', { value: name });
  prototype[name] = asNative(formatting, name);
}

/** @param {typeof globalThis} realm */
function mendLocaleMethods({ BigInt, Date, Number, String }) {
  keepFormatters(Number.prototype, 'toLocaleString', 'number');
  keepFormatters(BigInt.prototype, 'toLocaleString', 'bigint');
  keepFormatters(Date.prototype, 'toLocaleString', 'dateTime');
  keepFormatters(Date.prototype, 'toLocaleDateString', 'date');
  keepFormatters(Date.prototype, 'toLocaleTimeString', 'time');
  const compare = String.prototype.localeCompare;
  const { localeCompare } = {
    /** @param {string} that @param {string} [locales] @param {Intl.CollatorOptions} [options] */
    localeCompare(that, locales = undefined, options = undefined) {
      // The engine keeps the default collator itself.
      if (locales === undefined && options === undefined) return compare.call(this, that);
      const order = formatterFor('order', locales, options)(this, that);
      return /** @type {number} */ (order ?? compare.call(this, that, locales, options));
    },
  };
  String.prototype.localeCompare = asNative(localeCompare);
}

/** @param {any} realm */
function mendRealm(realm) {
  realm.Math.pow = asNative(makePow());
  realm.Math.hypot = asNative(makeHypot(realm.Math.hypot));
  mendSorting(realm.Array.prototype, forArray);
  mendSorting(Object.getPrototypeOf(realm.Uint8Array.prototype), forTypedArray);
  mendFunctions(realm);
  require('internal/source/built_ins').mendSharedBuiltIns(realm);
  mendJson(realm.JSON);
  replaceFromAsync(realm);
  mendLocaleMethods(realm);
  if (guardsRegExps) require('internal/regexp_guard')(realm);
  // An engine too old for this fault is too old for the next, and is spared the test of it.
  if (!hurriesFinally) return;
  require('internal/promise_finally')(realm);
  mendArrayFrom(realm);
}

module.exports = { mendRealm, power };
