'use strict';
// `_events` maps a name to one listener or an array of them, a shape that packages read and write.
// An array is only ever appended to in place, so emit walks it with no copy.

const { emit, errorMonitor, kCapture } = require('internal/events/emit');
const { defineLazy } = require('internal/lazy');
const { validateBoolean, validateFunction, validateNumber } = require('internal/validate');

/** @typedef {string | symbol} Name */
/** @typedef {AnyFunction & { listener?: AnyFunction }} Listener `listener` marks a once wrapper */
/** @typedef {Record<Name, any>} Emitter */

const kShapeMode = Symbol('shapeMode');

const FEW_LISTENERS = 10;

let defaultMaxListeners = 10;

const failures = () => require('internal/events/failures');
/** @param {Listener} listener */
const unwrap = (listener) => listener.listener ?? listener;

/**
 * No class, since old packages inherit by `EventEmitter.call(this)`.
 * @type {any}
 * @this {Emitter}
 */
const EventEmitter = function EventEmitter(/** @type {object} */ options) {
  /** @type {any} */ (EventEmitter).init.call(this, options);
};

/** @this {Emitter} @param {{ captureRejections?: boolean }} [options] */
EventEmitter.init = function (options) {
  // A subclass that lays out its own `_events` keeps that layout: removal blanks, not deletes.
  const isLaidOut =
    this._events !== undefined && this._events !== Object.getPrototypeOf(this)._events;
  if (!isLaidOut) forgetAll(this);
  this._maxListeners = this._maxListeners || undefined;
  this[kShapeMode] = isLaidOut;
  if (options?.captureRejections) {
    validateBoolean(options.captureRejections, 'options.captureRejections');
  }
  this[kCapture] = options?.captureRejections || prototype[kCapture];
};

/** @param {Emitter} emitter */
function forgetAll(emitter) {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

/** @param {Emitter} emitter @param {Name} name */
function forget(emitter, name) {
  emitter._eventsCount--;
  if (emitter[kShapeMode]) emitter._events[name] = undefined;
  else if (emitter._eventsCount === 0) forgetAll(emitter);
  else delete emitter._events[name];
}

/** @param {Emitter} emitter @param {Name} name @returns {Listener[]} a copy */
function listenersOf(emitter, name) {
  const entry = emitter._events?.[name];
  if (entry === undefined) return [];
  return typeof entry === 'function' ? [entry] : entry.slice();
}

/** @param {Emitter} emitter @param {Name} name */
const countOf = (emitter, name) => listenersOf(emitter, name).length;

/** @param {Emitter} emitter @returns {number} */
const limitOf = (emitter) => emitter._maxListeners ?? defaultMaxListeners;

/** @param {Emitter} emitter @param {Name} name @param {any} list */
function replaceList(emitter, name, list) {
  if (emitter._events[name].warned) list.warned = true;
  emitter._events[name] = list;
}

/** @param {Emitter} emitter @param {Name} name @param {Listener} listener @param {boolean} first */
function add(emitter, name, listener, first) {
  validateFunction(listener, 'listener');
  if (emitter._events === undefined) forgetAll(emitter);
  if (emitter._events.newListener !== undefined) {
    emitter.emit('newListener', name, unwrap(listener));
  }
  const events = emitter._events;
  const entry = events[name];
  if (entry === undefined) {
    events[name] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof entry === 'function') events[name] = first ? [listener, entry] : [entry, listener];
  else if (first) replaceList(emitter, name, [listener, ...entry]);
  else entry.push(listener);

  const list = events[name];
  if (list.length > FEW_LISTENERS)
    require('internal/record/hooks').doctor?.noteListeners(emitter, name, list.length, countOf);
  const limit = limitOf(emitter);
  if (limit > 0 && list.length > limit && !list.warned) {
    list.warned = true;
    failures().warnOfLeak(emitter, name, list.length, limit);
  }
  return emitter;
}

/** @param {Emitter} emitter @param {Name} name @param {Listener} listener */
function wrapOnce(emitter, name, listener) {
  validateFunction(listener, 'listener');
  let hasFired = false;
  /** @param {unknown[]} args */
  const onceWrapper = (...args) => {
    if (hasFired) return undefined;
    hasFired = true;
    emitter.removeListener(name, onceWrapper);
    return listener.apply(emitter, args);
  };
  onceWrapper.listener = listener;
  return onceWrapper;
}

/** @param {Listener[]} list @param {Listener} listener */
function lastIndexIn(list, listener) {
  let index = list.length - 1;
  while (index >= 0 && list[index] !== listener && list[index].listener !== listener) index--;
  return index;
}

/** @this {Emitter} @param {Name} name @param {Listener} listener */
function addListener(name, listener) {
  return add(this, name, listener, false);
}

/** @this {Emitter} @param {Name} name @param {Listener} listener */
function removeListener(name, listener) {
  validateFunction(listener, 'listener');
  const events = this._events;
  const entry = events?.[name];
  if (entry === undefined) return this;
  let removed = listener;
  if (typeof entry === 'function') {
    if (entry !== listener && entry.listener !== listener) return this;
    removed = unwrap(entry);
    forget(this, name);
  } else {
    const index = lastIndexIn(entry, listener);
    if (index < 0) return this;
    if (entry.length === 1) forget(this, name);
    else if (entry.length === 2) events[name] = entry[1 - index];
    else replaceList(this, name, entry.toSpliced(index, 1));
  }
  if (this._events.removeListener !== undefined) this.emit('removeListener', name, removed);
  return this;
}

/** @type {Emitter & ThisType<Emitter>} */
const members = {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,
  /** @param {number} limit */
  setMaxListeners(limit) {
    validateNumber(limit, 'setMaxListeners', 0);
    this._maxListeners = limit;
    return this;
  },
  getMaxListeners() {
    return limitOf(this);
  },
  emit,
  addListener,
  on: addListener,
  /** @param {Name} name @param {Listener} listener */
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  /** @param {Name} name @param {Listener} listener */
  once(name, listener) {
    this.on(name, wrapOnce(this, name, listener));
    return this;
  },
  /** @param {Name} name @param {Listener} listener */
  prependOnceListener(name, listener) {
    this.prependListener(name, wrapOnce(this, name, listener));
    return this;
  },
  removeListener,
  off: removeListener,
  /** @param {Name} name */
  removeAllListeners(name) {
    const events = this._events;
    if (events === undefined) return this;
    const isWatched = events.removeListener !== undefined;
    if (arguments.length === 0) {
      if (isWatched) {
        const others = Reflect.ownKeys(events).filter((key) => key !== 'removeListener');
        for (const key of [...others, 'removeListener']) this.removeAllListeners(key);
      }
      forgetAll(this);
      this[kShapeMode] = false;
    } else if (isWatched) {
      for (const listener of listenersOf(this, name).reverse()) this.removeListener(name, listener);
    } else if (events[name] !== undefined) {
      forget(this, name);
    }
    return this;
  },
  /** @param {Name} name */
  listeners(name) {
    return listenersOf(this, name).map(unwrap);
  },
  /** @param {Name} name */
  rawListeners(name) {
    return listenersOf(this, name);
  },
  /** @param {Name} name @param {Listener} [listener] */
  listenerCount(name, listener) {
    const entry = this._events?.[name];
    if (entry === undefined) return 0;
    if (listener == null) return typeof entry === 'function' ? 1 : entry.length;
    const all = listenersOf(this, name);
    return all.filter((each) => each === listener || each.listener === listener).length;
  },
  eventNames() {
    if (!(this._eventsCount > 0)) return [];
    return Reflect.ownKeys(this._events).filter((name) => this._events[name] !== undefined);
  },
};

/** @type {Emitter} */
const prototype = Object.assign(EventEmitter.prototype, members);
Object.defineProperty(prototype, kCapture, { value: false, writable: true });

Object.assign(EventEmitter, {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  errorMonitor,
});

Object.defineProperties(EventEmitter, {
  captureRejections: {
    enumerable: true,
    get: () => prototype[kCapture],
    set(value) {
      validateBoolean(value, 'EventEmitter.captureRejections');
      prototype[kCapture] = value;
    },
  },
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaultMaxListeners,
    set(limit) {
      validateNumber(limit, 'defaultMaxListeners', 0);
      defaultMaxListeners = limit;
    },
  },
});

const exportedBy = {
  'internal/events/awaiting': ['once', 'on'],
  'internal/events/abort_listener': ['addAbortListener'],
  'internal/events/async_resource': ['EventEmitterAsyncResource'],
  'internal/events/either_kind': [
    'getEventListeners',
    'getMaxListeners',
    'setMaxListeners',
    'listenerCount',
  ],
};
for (const [id, names] of Object.entries(exportedBy)) {
  for (const name of names) defineLazy(EventEmitter, name, () => require(id)[name]);
}

module.exports = EventEmitter;
