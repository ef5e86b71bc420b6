'use strict';
// A job waits in a vm context's own queue only if its handler is that context's. So a function of
// ours that stands for such a handler is called through a relay, which is made in that context.

const { evaluate } = binding('contexts');
const { proxyTarget } = binding('introspect');
const { apply, getPrototypeOf } = Reflect;

const MAKE_RELAY = `'use strict';handler=>(first,second)=>handler(first,second)`;

/** By Function.prototype. @type {WeakMap<object, (handler: Function) => Function> | undefined} */
let relayMakers;

/** @param {typeof globalThis} realm */
function noteOwnQueue(realm) {
  (relayMakers ??= new WeakMap()).set(realm.Function.prototype, evaluate(realm, MAKE_RELAY, '', 1));
}

/** Nothing unless its context has a queue. @param {unknown} handler the program's */
function relayMakerFor(handler) {
  if (relayMakers === undefined || typeof handler !== 'function') return undefined;
  /** @type {object | null} */
  let link = handler;
  for (; link !== null && proxyTarget(link) === undefined; link = getPrototypeOf(link))
    if (relayMakers.has(link)) return relayMakers.get(link);
  return undefined;
}

/** A `then` that queues its reactions where the program's own would be.
 * @param {Function} then @param {unknown} onFulfilled @param {unknown} onRejected the program's
 * @returns {Function} */
function thenFor(then, onFulfilled, onRejected) {
  const relay = relayMakerFor(typeof onFulfilled === 'function' ? onFulfilled : onRejected);
  return relay === undefined ? then : relaying(then, relay);
}

/** @param {Function} then @param {(handler: Function) => Function} relay */
const relaying = (then, relay) =>
  /** @this {unknown} @param {unknown[]} reactions */
  function (...reactions) {
    const relayed = reactions.map((each) => (typeof each === 'function' ? relay(each) : each));
    return apply(then, this, relayed);
  };

module.exports = { noteOwnQueue, relayMakerFor, thenFor };
