'use strict';
// The globals of a Node program. Each loads its module when it is first read.

const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');

/** The globals that each module exports under their own names. */
const exportedBy = {
  'internal/timers': ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'],
  'internal/immediates': ['setImmediate', 'clearImmediate'],
  'internal/ticks': ['queueMicrotask'],
  buffer: ['Buffer', 'Blob', 'File', 'atob', 'btoa'],
  'internal/text_coding': ['TextEncoder', 'TextDecoder'],
  'internal/crypto/web': ['crypto', 'Crypto', 'CryptoKey', 'SubtleCrypto'],
  'internal/url/url': ['URL'],
  'internal/url/search_params': ['URLSearchParams'],
  'internal/messaging/broadcast_channel': ['BroadcastChannel'],
  'internal/messaging/message_event': ['MessageEvent'],
  'internal/messaging/port': ['MessageChannel', 'MessagePort'],
  'internal/messaging/transfer': ['structuredClone'],
  'internal/web/abort': ['AbortController', 'AbortSignal'],
  'internal/web/dom_exception': ['DOMException'],
  'internal/web/event': ['Event', 'CustomEvent'],
  'internal/web/event_target': ['EventTarget'],
  'internal/web/navigator': ['Navigator', 'navigator'],
  perf_hooks: [
    'performance',
    'Performance',
    'PerformanceEntry',
    'PerformanceMark',
    'PerformanceMeasure',
    'PerformanceObserver',
    'PerformanceObserverEntryList',
    'PerformanceResourceTiming',
  ],
};

/** Of the rest, Node makes classes non-enumerable and functions and objects enumerable. */
const isClassName = (/** @type {string} */ name) => name[0] < 'a';

Object.defineProperty(globalThis, Symbol.toStringTag, { value: 'global', configurable: true });
Object.assign(globalThis, { global: globalThis });
defineLazy(globalThis, 'process', () => require('process'), false);
defineLazy(globalThis, 'console', () => require('console'), false);
for (const [id, names] of Object.entries(exportedBy)) {
  for (const name of names) {
    defineLazy(globalThis, name, () => requireBuiltin(id)[name], !isClassName(name));
  }
}

Object.assign(globalThis, {
  async fetch() {
    throw require('internal/errors').notImplemented('fetch');
  },
});
