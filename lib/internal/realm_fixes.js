'use strict';
// Replaces the built-ins of a new global object whose results would differ from V8's.

const { isInteger, isSafeInteger } = Number;
const { hurriesFinally } = binding('startup');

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
}

/** @param {any} realm */
function mendRealm(realm) {
  realm.Math.pow = makePow();
  require('internal/source/functions').mendFunctions(realm);
  // An engine too old for this fault is too old for the next, and is spared the test of it.
  if (!hurriesFinally) return;
  require('internal/promise_finally')(realm);
  mendArrayFrom(realm);
}

module.exports = { mendRealm, power };
