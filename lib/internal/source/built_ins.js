'use strict';
// `eval` and `then` are mended inside, so that each copy of them is, however it was taken. They stay
// the objects that they were, by which the engine knows a direct eval and a plain promise.

const { asNative, editEvaluated } = require('internal/source/functions');

const { evaluate, exchangeBodies } = binding('contexts');
const { defineProperty } = Reflect;
const { call } = Function.prototype;

/**
 * Each body calls its own function, which has the engine's body by then. They are made twice, as the
 * compiler takes the only function of a body for the callee, but in one scope, whose values it folds.
 */
const MAKE_BODIES = `'use strict';(edit,state)=>{const make=()=>({
eval(code){return run(edit(code))},
then(a,b){return state.carry===undefined?then.call(this,a,b):state.carry(then,this,a,b)}
});make();const{eval:run,then}=make();return[run,then]}`;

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
  const [run, then] = makeBodies(
    (/** @type {unknown} */ code) => editEvaluated(realm, code),
    thenState,
  );
  defineProperty(then, 'call', { value: call });
  exchange(realm.eval, run);
  exchange(realm.Promise.prototype.then, then);
}

/** What does the engine's work alone. @template {Function} Method @param {Method} method */
const unmended = (method) => /** @type {Method} */ (engineBodies.get(method) ?? method);

module.exports = { mendSharedBuiltIns, thenState, unmended };
