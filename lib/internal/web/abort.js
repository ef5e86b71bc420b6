'use strict';

const { validateUint32 } = require('internal/validate');
const rules = require('internal/web/dispatch_rules');
const {
  EventTarget,
  defineEventHandler,
  dispatchTrusted,
  kDefaultLimit,
  kListenersChanged,
} = require('internal/web/event_target');
const {
  defineInterface,
  inspectAs,
  kInspect,
  kPermit,
  requirePermit,
  stateOf,
} = require('internal/web/interface');

const kSignal = Symbol('kSignal');
const FIRST_SWEEP_SIZE = 64;

/** @param {string} message @param {string} name */
const domException = (message, name) =>
  new (require('internal/web/dom_exception').DOMException)(message, name);
const defaultReason = () => domException(rules.abortMessage, 'AbortError');

/**
 * The signals that AbortSignal.any made from one source. A server combines its one shutdown signal
 * with each request's, so they are held weakly, except while something listens to them.
 */
class Followers {
  /** @type {Map<WeakRef<SignalState>, SignalState | undefined>} */
  #held = new Map();
  #sweepSize = FIRST_SWEEP_SIZE;

  /** @param {WeakRef<SignalState>} ref @param {boolean} isListenedTo */
  hold(ref, isListenedTo) {
    this.#held.set(ref, isListenedTo ? ref.deref() : undefined);
    if (this.#held.size < this.#sweepSize) return;
    for (const each of this.#held.keys()) if (each.deref() === undefined) this.#held.delete(each);
    this.#sweepSize = Math.max(FIRST_SWEEP_SIZE, 2 * this.#held.size);
  }

  /** @param {WeakRef<SignalState>} ref */
  release(ref) {
    this.#held.delete(ref);
  }

  living() {
    return [...this.#held.keys()].flatMap((ref) => ref.deref() ?? []);
  }
}

class SignalState {
  isAborted = false;
  /** @type {unknown} */
  reason;
  /** @type {Followers | undefined} */
  followers;
  /** Set on a follower. @type {{ ref: WeakRef<SignalState>, sources: SignalState[] } | undefined} */
  following;
  /** @type {Set<() => void> | undefined} */
  steps;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /** @param {SignalState[]} sources */
  follow(sources) {
    // A follower's own sources stand in for it, so that it may be collected.
    const roots = sources.flatMap((source) => source.following?.sources ?? source);
    this.following = { ref: new WeakRef(this), sources: roots };
    this.holdInSources(false);
  }

  /** @param {boolean} isListenedTo */
  holdInSources(isListenedTo) {
    if (this.following === undefined) return;
    const { ref, sources } = this.following;
    for (const source of sources) (source.followers ??= new Followers()).hold(ref, isListenedTo);
  }

  /** @param {unknown} reason */
  markAborted(reason) {
    this.isAborted = true;
    this.reason = reason;
    const { following } = this;
    following?.sources.forEach((source) => source.followers?.release(following.ref));
    this.following = this.followers = undefined;
  }

  /** Every follower reads as aborted before the first listener runs. @param {unknown} reason */
  abort(reason) {
    if (this.isAborted) return;
    const { Event } = require('internal/web/event');
    const all = [this, ...(this.followers?.living() ?? [])];
    for (const state of all) state.markAborted(reason);
    for (const state of all) {
      state.steps?.forEach((step) => step());
      dispatchTrusted(state.signal, new Event('abort'));
    }
  }
}

/** @param {unknown} signal @returns {SignalState} */
const own = (signal) => stateOf(signal, kSignal, 'AbortSignal');

/** @param {any} signals @returns {SignalState[]} */
function statesOf(signals) {
  /** @param {string} message */
  const invalid = (message) =>
    require('internal/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  if (typeof signals !== 'object' || typeof signals?.[Symbol.iterator] !== 'function') {
    throw invalid('signals cannot be converted to sequence.');
  }
  return Array.from(signals, (/** @type {any} */ signal, index) => {
    if (!signal?.[kSignal]) throw invalid(`signals[${index}] is not of type AbortSignal.`);
    return signal[kSignal];
  });
}

class AbortSignal extends EventTarget {
  /** @param {symbol} [permit] */
  constructor(permit = undefined) {
    requirePermit(permit);
    super();
    /** @type {any} */ (this)[kSignal] = new SignalState(this);
  }

  get aborted() {
    return own(this).isAborted;
  }

  get reason() {
    return own(this).reason;
  }

  throwIfAborted() {
    if (own(this).isAborted) throw own(this).reason;
  }

  /** @param {unknown} reason */
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(kPermit);
    own(signal).markAborted(reason);
    return signal;
  }

  /** @param {number} delay in ms */
  static timeout(delay) {
    validateUint32(delay, 'delay');
    const signal = new AbortSignal(kPermit);
    const expire = () => own(signal).abort(domException(rules.timeoutMessage, 'TimeoutError'));
    rules.expireAfter(expire, delay);
    return signal;
  }

  /** @param {Iterable<AbortSignal>} signals */
  static any(signals) {
    const sources = statesOf(signals);
    const signal = new AbortSignal(kPermit);
    const aborted = sources.find((source) => source.isAborted);
    if (aborted === undefined) own(signal).follow(sources);
    else own(signal).markAborted(aborted.reason);
    return signal;
  }

  /** One signal often serves many operations, so no count of listeners is suspect. */
  get [kDefaultLimit]() {
    return 0;
  }

  /** @param {string} type @param {number} count */
  [kListenersChanged](type, count) {
    if (type === 'abort') own(this).holdInSources(count > 0);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs(this, { aborted: this.aborted }, depth, options);
  }
}

class AbortController {
  #signal = new AbortSignal(kPermit);

  get signal() {
    return this.#signal;
  }

  /** @param {unknown} reason */
  abort(reason = defaultReason()) {
    own(this.#signal).abort(reason);
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs(this, { signal: this.signal }, depth, options);
  }
}

defineEventHandler(AbortSignal.prototype, 'abort');
defineInterface(AbortSignal);
defineInterface(AbortController);

/** What the runtime does when it aborts, before any listener. @param {AbortSignal} signal */
const abortStepsOf = (signal) => (own(signal).steps ??= new Set());

module.exports = { AbortController, AbortSignal, abortStepsOf };
