'use strict';
// Serves next(), return() and throw() of async generators, so that one that is resumed can tell a
// caller, whose context it takes, from a job, where it keeps its own.

const $async$ = require('internal/context/awaits');
const { ROOT } = require('internal/context/context');

const { promiseState } = binding('introspect');
const { apply } = Reflect;

/** @typedef {InstanceType<typeof import('internal/context/intrinsics').Intrinsics>} Intrinsics */
/** @typedef {InstanceType<typeof import('internal/context/delegation').Driver>} Driver */
/** @typedef {'next' | 'return' | 'throw'} Kind */

/** Made with the first driver. @type {WeakMap<object, Driver> | undefined} */
let drivers;
/** The generator that the engine was last asked to resume. @type {object | undefined} */
let resuming;

function leaveRequest() {
  $async$.current = ROOT;
  $async$.isInRequest = false;
}

/**
 * return() awaits its value before it resumes the generator. Two reactions around the engine's lend
 * it the caller's context. If the request has to wait its turn, they have nothing between them.
 * @param {Intrinsics} realm @param {unknown} value @param {(value: unknown) => Promise<unknown>} send
 */
function sendReturn(realm, value, send) {
  const context = $async$.current;
  const enter = () => {
    $async$.current = context;
    $async$.isInRequest = true;
  };
  /** @template Result @param {unknown} awaited @param {() => Result} act */
  function lend(awaited, act) {
    const promise = realm.resolve(awaited);
    realm.react(promise, enter, enter);
    const result = act();
    realm.react(promise, leaveRequest, leaveRequest);
    return result;
  }
  const awaited = $async$.settling?.forAwait(value);
  if (awaited === value) {
    const isOwnPromise = promiseState(value) >= 0 && Object(value).constructor === realm.Promise;
    return lend(isOwnPromise ? value : undefined, () => send(value));
  }
  /** @param {(outcome: unknown) => void} settle */
  const lending = (settle) => (/** @type {unknown} */ outcome) => lend(0, () => settle(outcome));
  /** @type {PromiseLike<unknown>['then']} */
  const then = (resolve, reject) =>
    Object(awaited).then(lending(Object(resolve)), lending(Object(reject)));
  return send({ then });
}

/** @param {Intrinsics} realm @param {Kind} kind @param {object} generator @param {unknown} value */
function askEngine(realm, kind, generator, value) {
  const method = realm.generatorMethods[kind];
  const wasInRequest = $async$.isInRequest;
  $async$.isInRequest = true;
  resuming = generator;
  try {
    if (kind !== 'return' || $async$.settling === undefined)
      return apply(method, generator, [value]);
    return sendReturn(realm, value, (sent) => apply(method, generator, [sent]));
  } finally {
    $async$.isInRequest = wasInRequest;
    resuming = undefined;
  }
}

/** @param {Intrinsics} realm @param {Kind} kind @param {object} generator @param {unknown} value */
function request(realm, kind, generator, value) {
  const driver = drivers?.get(generator);
  if (driver !== undefined) return driver.request(kind, value);
  const promise = askEngine(realm, kind, generator, value);
  return drivers?.get(generator)?.takeFirstRequest(promise) ?? promise;
}

/** The first thing that a generator with a `yield*` does. @param {Intrinsics} realm */
function drive(realm) {
  const generator = /** @type {object} */ (resuming);
  const { Driver } = require('internal/context/delegation');
  const driver = new Driver(realm, (kind, value) => askEngine(realm, kind, generator, value));
  (drivers ??= new WeakMap()).set(generator, driver);
  return driver;
}

module.exports = { drive, request };
