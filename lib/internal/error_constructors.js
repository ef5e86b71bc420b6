'use strict';
// Makes `stack` work as in V8. The engine's error constructors are replaced by ones that share their
// prototypes, and keep a trace of the engine's to be formatted when `stack` is first read. An error
// that the engine throws itself is given an accessor as it is made (src/engine/errors.c). The few
// that are made in another way, as by Promise.any, reach it on Error.prototype.

const { asNative } = require('internal/source/functions');

const { construct, defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
const { getPrototypeOf, ownKeys, setPrototypeOf } = Reflect;
const { hasOwn } = Object;
const EngineError = Error;
const captureEngineTrace = Error.captureStackTrace;

/** The engine counts frames of lib/ and of natives too, so it is asked for this many more. */
const SPARE_FRAMES = 40;
const DEFAULT_LIMIT = Number(binding('startup').flags['stack-trace-limit'] ?? 10);

/** The keys under which the engine puts its text of the frames, and an error's line. */
const [FRAMES, LINE] = binding('loader').hideErrorKeys(
  Object.keys({ stack: 0, line: 0, column: 0, sourceURL: 0 }),
);
const framesAreHidden = FRAMES !== 'stack';

/** @typedef {Record<PropertyKey, string | undefined>} Raw has the engine's text under FRAMES */

/**
 * @typedef {object} Trace
 * @property {Raw} [raw] absent once `stack` is settled
 * @property {number} limit
 * @property {Function} [subclass] whose constructors' frames are left out
 * @property {unknown} [stack]
 * @property {import('internal/call_site').CallSite[]} [sites]
 */

/** Returning its argument lets a subclass put a private field on any object. */
class Adopter {
  /** @param {object} target */
  constructor(target) {
    return target;
  }
}

/** As invisible as a WeakMap, with no work for the collector. */
class Traced extends Adopter {
  #trace;

  /** @param {object} target @param {Trace} trace */
  constructor(target, trace) {
    super(target);
    this.#trace = trace;
  }

  /** @param {object} target @returns {Trace | undefined} */
  static traceOf(target) {
    return #trace in target ? target.#trace : undefined;
  }

  /** @param {object} target @param {Trace} trace */
  static attach(target, trace) {
    if (#trace in target) target.#trace = trace;
    else new Traced(target, trace);
  }
}

/** @param {object} owner @returns {object | null} */
const nextOwner = (owner) => binding('introspect').proxyTarget(owner) ?? getPrototypeOf(owner);

/** @param {object} receiver */
function holderOf(receiver) {
  /** @type {object | null} */
  let holder = Object(receiver);
  while (holder !== null && Traced.traceOf(holder) === undefined) holder = nextOwner(holder);
  return holder;
}

/** Each realm's `Error`, by its Object.prototype. @type {WeakMap<object, ErrorConstructor>} */
const realms = new WeakMap();

/** The `Error` of the realm that made an object, whose settings rule its stack. @param {object} object */
function errorClassFor(object) {
  let root = object;
  for (let next = nextOwner(root); next !== null; next = nextOwner(root)) root = next;
  return realms.get(root) ?? PublicError;
}

const stackProperty = {
  __proto__: null,
  configurable: true,
  enumerable: false,
  get() {
    const holder = holderOf(this);
    return holder === null ? undefined : require('internal/stack').settleStack(holder);
  },
  /** @param {unknown} value */
  set(value) {
    const trace = Traced.traceOf(this);
    if (trace === undefined) defineProperty(this, 'stack', hidden(value));
    else require('internal/stack').replaceStack(trace, value);
  },
};

/** In V8 it comes before the error's other properties. @param {object} error */
function putStackFirst(error) {
  if (!defineProperty(error, 'stack', stackProperty)) return;
  for (const key of ownKeys(error)) {
    const property = key === 'stack' ? undefined : getOwnPropertyDescriptor(error, key);
    if (property && deleteProperty(error, key))
      defineProperty(error, key, { __proto__: null, ...property });
  }
}

/** Makes an error that the engine threw like any other. @param {any} error */
function adopt(error) {
  if (Traced.traceOf(error) !== undefined || !hasOwn(error, FRAMES)) return;
  const raw = { [FRAMES]: error[FRAMES] };
  Traced.attach(error, { raw, limit: errorClassFor(error).stackTraceLimit });
  if (!hasOwn(error, 'stack')) putStackFirst(error);
}

/** For an error of the engine's that has no trace yet. */
const engineStackProperty = {
  ...stackProperty,
  get() {
    for (let owner = Object(this); owner !== null; owner = nextOwner(owner)) adopt(owner);
    return stackProperty.get.call(this);
  },
  /** @param {unknown} value */
  set(value) {
    adopt(this);
    if (Traced.traceOf(this) !== undefined) stackProperty.set.call(this, value);
    else defineProperty(this, 'stack', { ...hidden(value), enumerable: true });
  },
};

for (const { get, set } of [stackProperty, engineStackProperty]) {
  asNative(get, '');
  asNative(set, '');
}

if (framesAreHidden) {
  const { get, set } = engineStackProperty;
  const names = Object.keys({
    stack: 0,
    message: 0,
    name: 0,
    constructor: 0,
    toString: 0,
    length: 0,
  });
  binding('errors').adoptEngineErrors([...names, Symbol.toStringTag], get, set);
}

/** @param {unknown} value */
const hidden = (value) => ({
  __proto__: null,
  value,
  writable: true,
  enumerable: false,
  configurable: true,
});

/** @param {number} limit @param {Function} [above] @returns {any} */
function captureRaw(limit, above) {
  EngineError.stackTraceLimit = limit + SPARE_FRAMES;
  // An error makes its text only when asked, but cannot leave out frames.
  if (above === undefined) return new EngineError();
  const raw = {};
  captureEngineTrace(raw, above);
  return raw;
}

/** @param {any} wanted @param {Function} [above] @param {Function} [subclass] @returns {Trace} */
function captureTrace(wanted, above, subclass) {
  const limit = wanted > 0 ? Math.floor(wanted) : 0;
  if (typeof wanted !== 'number') return { raw: undefined, limit, subclass };
  return { raw: limit > 0 ? captureRaw(limit, above) : {}, limit, subclass };
}

/** @param {object} error @param {unknown} message @param {any} options */
function fillIn(error, message, options) {
  defineProperty(error, 'stack', stackProperty);
  if (message !== undefined) defineProperty(error, 'message', hidden(`${message}`));
  if (Object(options) === options && 'cause' in options)
    defineProperty(error, 'cause', hidden(options.cause));
}

/** @param {any} realm @param {ErrorConstructor} Base its own Error @param {string} name @param {any} parent */
function replaceConstructor(realm, Base, name, parent) {
  const Original = realm[name];
  const takesMessageFirst = Original.length === 1;
  /** @type {any} */
  const Public = name === 'Error' ? Replacement : parent;
  /** @param {unknown[]} args */
  function Replacement(...args) {
    const subclass = new.target === Replacement ? undefined : new.target;
    const limit = Base.stackTraceLimit;
    let error;
    // The engine need not keep frames of its own beside the trace.
    Base.stackTraceLimit = 0;
    try {
      error = construct(Original, takesMessageFirst ? [] : args, subclass ?? Original);
    } finally {
      Base.stackTraceLimit = limit;
    }
    if (takesMessageFirst) fillIn(error, args[0], args[1]);
    else putStackFirst(error);
    Traced.attach(error, captureTrace(Public.stackTraceLimit, undefined, subclass));
    return error;
  }
  defineProperty(Replacement, 'length', { value: Original.length });
  defineProperty(Replacement, 'name', { value: name });
  defineProperty(Replacement, 'prototype', { value: Original.prototype, writable: false });
  setPrototypeOf(Replacement, parent);
  Original.prototype.constructor = Replacement;
  realm[name] = asNative(Replacement);
  return Replacement;
}

/** @param {ErrorConstructor} Public */
function capturerFor(Public) {
  /** @param {object} target @param {Function} [above] */
  return function captureStackTrace(target, above) {
    if (Object(target) !== target) throw new TypeError(`Invalid argument ${String(target)}`);
    Object.defineProperty(target, 'stack', stackProperty);
    const skipped = typeof above === 'function' ? above : undefined;
    Traced.attach(target, captureTrace(Public.stackTraceLimit, skipped));
  };
}

/** A program that replaces it may call the one it found. @param {object} error @param {any[]} sites */
const prepareStackTrace = (error, sites) => require('internal/stack').formatStack(error, sites);

const KINDS = ['Aggregate', 'Eval', 'Range', 'Reference', 'Suppressed', 'Syntax', 'Type', 'URI'];

/** @param {any} realm a global object @returns {ErrorConstructor} */
function replaceConstructors(realm) {
  const Base = realm.Error;
  /** @type {any} */
  const Public = replaceConstructor(realm, Base, 'Error', realm.Function.prototype);
  defineProperty(Public, 'captureStackTrace', hidden(asNative(capturerFor(Public))));
  if (realm === globalThis) defineProperty(Public, 'prepareStackTrace', hidden(prepareStackTrace));
  realms.set(realm.Object.prototype, Public);
  if ('isError' in Base) defineProperty(Public, 'isError', hidden(Base.isError));
  if (framesAreHidden) defineProperty(Base.prototype, 'stack', engineStackProperty);
  Public.stackTraceLimit = DEFAULT_LIMIT;
  Base.stackTraceLimit = DEFAULT_LIMIT + SPARE_FRAMES;
  for (const kind of KINDS) {
    if (`${kind}Error` in realm) replaceConstructor(realm, Base, `${kind}Error`, Public);
  }
  return Public;
}

const PublicError = replaceConstructors(globalThis);

module.exports = {
  FRAMES,
  LINE,
  PublicError,
  captureRaw,
  errorClassFor,
  replaceConstructors,
  traceOf: Traced.traceOf,
};
