'use strict';
// Lets probed text find its tool in any realm. The name is a constant of the global scope, which no
// sandbox and no list of globals sees. Inside a `with`, where any name may be taken, it is reached
// as a property that functions inherit.

const { PROBES } = require('internal/probes/name');

const { evaluate } = binding('contexts');
const { defineProperty, getPrototypeOf } = Reflect;

/** Is given the realm's own Promise. @typedef {(promise: PromiseConstructor) => object} MakeProbes */

/** @type {MakeProbes | undefined} */
let makeProbes;
/** @type {WeakSet<object>} */
const served = new WeakSet();

/** Before probed text runs in a realm. @param {typeof globalThis} realm */
function serveProbes(realm) {
  if (makeProbes === undefined || served.has(realm)) return;
  served.add(realm);
  const [example, promise] = evaluate(realm, '[()=>{},(async()=>{})()]', '', 1);
  const property = { __proto__: null, value: makeProbes(promise.constructor) };
  defineProperty(Object(getPrototypeOf(example)), PROBES, property);
  evaluate(realm, `const ${PROBES}=(()=>{}).${PROBES}`, '', 1);
}

/** @param {MakeProbes} make */
function offerProbes(make) {
  makeProbes = make;
  serveProbes(globalThis);
}

module.exports = { offerProbes, serveProbes };
