'use strict';
// Makes a window of the global object.

const { illegalConstructor } = require('internal/browser/idl');
const { checkpoint, fromTheLoop, queueTask, running } = require('internal/browser/tasks');
const { defineLazy } = require('internal/lazy');
const rules = require('internal/web/dispatch_rules');
const targets = require('internal/web/event_target');
const { defineInterface, kInspect } = require('internal/web/interface');

const { EventTarget, defineEventHandler, dispatchTrusted, listenerTableOf } = targets;
const window = globalThis;

const ORIGIN = 'http://localhost';
const LOAD_EVENTS = ['DOMContentLoaded', 'load', 'pageshow'];
const HANDLED_EVENTS = [
  'load',
  'pageshow',
  'message',
  'messageerror',
  'unhandledrejection',
  'rejectionhandled',
];

/** Those whose listeners are running, outermost first. @type {object[]} */
const events = [];
const watchers = require('internal/record/hooks').pageWatchers;

/** Otherwise the loop is dispatching an event, and is between its listeners. */
const isScriptRunning = () => !running.isDispatching || events.length > 0;

const loading = {
  isOver: false,
  /** Fires the events of a plain script that has used the document. @type {(() => void) | undefined} */
  finish: undefined,
  /** For a page's `load`. @type {(() => void)[]} */
  waiting: [],
};

Object.assign(rules, {
  followsStandard: true,
  abortMessage: 'signal is aborted without reason',
  timeoutMessage: 'signal timed out',
  /** @param {unknown} error */
  reportError: (error) => require('internal/browser/errors').reportException(error),
  /** @param {object} event @param {unknown} callback */
  beforeListener(event, callback) {
    events.push(event);
    for (const watcher of watchers) watcher.beforeListener?.(event, callback);
  },
  afterListener() {
    for (const watcher of watchers) watcher.afterListener?.(events.at(-1));
    if (events.length === 1 && running.isDispatching) checkpoint();
    events.pop();
  },
  /** @param {() => void} expire @param {number} delayMs */
  expireAfter: (expire, delayMs) =>
    void queueTask('signal timeout', () => fromTheLoop(expire), delayMs),
});

class Window extends EventTarget {
  constructor() {
    super();
    throw illegalConstructor('Window');
  }
}

/** @type {import('internal/web/listener_table').HandlerCall} */
function callOnError(handler, target, event) {
  const isError = event instanceof require('internal/browser/events').ErrorEvent;
  const { message, filename, lineno, colno, error } = event;
  const result = handler.apply(
    target,
    isError ? [message, filename, lineno, colno, error] : [event],
  );
  if (result === isError) event.preventDefault();
  return result;
}

/** The engine's global object cannot be given another prototype. */
function inheritFromWindow() {
  defineInterface(Window);
  targets.adoptAsEventTarget(window);
  const { addEventListener, removeEventListener, dispatchEvent } = EventTarget.prototype;
  Object.assign(window, { addEventListener, removeEventListener, dispatchEvent });
  const hidden = { configurable: true, writable: true };
  Object.defineProperties(window, {
    constructor: { value: Window, ...hidden },
    [Symbol.toStringTag]: { value: 'Window', ...hidden },
    [kInspect]: { value: () => 'Window {}', ...hidden },
  });
  const isInstance = Function.prototype[Symbol.hasInstance];
  Object.defineProperty(EventTarget, Symbol.hasInstance, {
    /** @this {Function} @param {unknown} value */
    value(value) {
      return value === window
        ? this === Window || this === EventTarget
        : isInstance.call(this, value);
    },
  });
}

function install() {
  inheritFromWindow();
  defineLazy(window, 'Window', () => Window, false);
  Object.assign(window, { window, self: window, top: window, parent: window, origin: ORIGIN });
  Object.defineProperty(window, 'event', {
    configurable: true,
    get: () => events.at(-1),
    set(value) {
      Object.defineProperty(window, 'event', { value, writable: true });
    },
  });
  // Snippets on `this` print it, and `var name` turns a value into text.
  let name = '';
  Object.defineProperty(window, 'name', {
    configurable: true,
    enumerable: true,
    get: () => name,
    set(value) {
      name = `${value}`;
    },
  });
  for (const type of HANDLED_EVENTS) defineEventHandler(window, type);
  defineEventHandler(window, 'error', callOnError);
}

/** The page has loaded once its script is over. An event that nobody waits for takes no task. */
function queueLoadEvents() {
  const listeners = listenerTableOf(window);
  loading.isOver = !loading.finish && !LOAD_EVENTS.some((type) => listeners?.count(type));
  if (loading.isOver) return;
  const { Event } = require('internal/web/event');
  queueTask('load', () => {
    loading.isOver = true;
    if (loading.finish) return loading.finish();
    for (const type of LOAD_EVENTS) fromTheLoop(() => dispatchTrusted(window, new Event(type)));
  });
}

module.exports = { ORIGIN, install, isScriptRunning, loading, queueLoadEvents, watchers };
