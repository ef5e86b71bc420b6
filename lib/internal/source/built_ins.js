'use strict';
// `eval`, `then` and a number's `toString` are mended inside, so that each copy of them is, however it
// was taken. They stay the objects that they were, by which the engine knows a direct eval and a plain
// promise, and finds a number's method with no search.

const { asNative, editEvaluated } = require('internal/source/functions');

const { evaluate, exchangeBodies } = binding('contexts');
const { defineProperty } = Reflect;
const { call } = Function.prototype;
const { trunc } = Math;
const { isFinite, isSafeInteger } = Number;
const { valueOf } = Number.prototype;

/**
 * Each body calls its own function, which has the engine's body by then. They are made twice, as the
 * compiler takes the only function of a body for the callee, but in one scope, whose values it folds.
 */
const MAKE_BODIES = `'use strict';(edit,state,isSafe,anyText)=>{const make=()=>({
eval(code){return run(edit(code))},
then(a,b){return state.carry===undefined?then.call(this,a,b):state.carry(then,this,a,b)},
toString(r){return r===undefined?text.call(this):r===16?text.call(this,16):
isSafe(this)?text.call(this,r):anyText(text,this,r)}
});make();const{eval:run,then,toString:text}=make();return[run,then,text]}`;

/** @type {(value: number, radix: number) => string} */
let toRadix = (value, radix) => (toRadix = binding('math').toRadix)(value, radix);

/**
 * The engine's last digits are not V8's: it gives `0.114444444444444444444443` for 7/25 in radix 5.
 * They agree on safe integers, on radix 10 and on powers of two.
 * @param {Function} engineText @param {unknown} number @param {number} given
 */
function anyText(engineText, number, given) {
  // The engine refuses what is no number, before the radix is read.
  if (typeof number !== 'number') engineText.call(number);
  const value = valueOf.call(number);
  const radix = trunc(given);
  const differs = radix > 2 && radix <= 36 && radix !== 10 && (radix & (radix - 1)) !== 0;
  return differs && isFinite(value) ? toRadix(value, radix) : engineText.call(value, radix);
}

/** `carry` is there once promises carry contexts. @type {{ carry: Function | undefined }} */
const thenState = { carry: undefined };
/** @type {WeakMap<Function, Function>} */
const engineBodies = new WeakMap();

/** @param {Function} builtIn @param {Function} other */
function exchange(builtIn, other) {
  // These are worked out from the body when they are first read.
  for (const each of [builtIn, other]) void [each.name, each.length];
  exchangeBodies(builtIn, other);
  engineBodies.set(asNative(builtIn), other);
}

/** Before anything has called them, as a call site keeps the code that it found.
 * @param {typeof globalThis} realm */
function mendSharedBuiltIns(realm) {
  const makeBodies = evaluate(realm, MAKE_BODIES, '', 1);
  const [run, then, text] = makeBodies(
    (/** @type {unknown} */ code) => editEvaluated(realm, code),
    thenState,
    isSafeInteger,
    anyText,
  );
  for (const each of [then, text]) defineProperty(each, 'call', { value: call });
  exchange(realm.eval, run);
  exchange(realm.Promise.prototype.then, then);
  exchange(realm.Number.prototype.toString, text);
}

/** What does the engine's work alone. @template {Function} Method @param {Method} method */
const unmended = (method) => /** @type {Method} */ (engineBodies.get(method) ?? method);

module.exports = { mendSharedBuiltIns, thenState, unmended };
