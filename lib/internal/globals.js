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
  'internal/url/pattern': ['URLPattern'],
  'internal/url/search_params': ['URLSearchParams'],
  'internal/messaging/message_event': ['MessageEvent'],
  'internal/messaging/port': ['BroadcastChannel', 'MessageChannel', 'MessagePort'],
  'internal/messaging/transfer': ['structuredClone'],
  'internal/web/abort': ['AbortController', 'AbortSignal'],
  'internal/web/dom_exception': ['DOMException'],
  'internal/web/event': ['Event', 'CustomEvent'],
  'internal/web/event_target': ['EventTarget'],
  'internal/web/quota_error': ['QuotaExceededError'],
  'internal/web/navigator': ['Navigator', 'navigator'],
  'internal/browser/storage': ['Storage', 'sessionStorage'],
  'internal/fetch/api': [
    'FormData',
    'Headers',
    'Request',
    'Response',
    'WebSocket',
    'CloseEvent',
    'ErrorEvent',
  ],
  'stream/web': [
    'ReadableStream',
    'ReadableStreamDefaultReader',
    'ReadableStreamBYOBReader',
    'ReadableStreamBYOBRequest',
    'ReadableByteStreamController',
    'ReadableStreamDefaultController',
    'TransformStream',
    'TransformStreamDefaultController',
    'WritableStream',
    'WritableStreamDefaultWriter',
    'WritableStreamDefaultController',
    'ByteLengthQueuingStrategy',
    'CountQueuingStrategy',
    'TextEncoderStream',
    'TextDecoderStream',
    'CompressionStream',
    'DecompressionStream',
  ],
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
defineLazy(Atomics, 'waitAsync', () => require('internal/worker/atomics').waitAsync, false);
defineLazy(globalThis, 'console', () => require('console'), false);
for (const [id, names] of Object.entries(exportedBy)) {
  for (const name of names) {
    defineLazy(globalThis, name, () => requireBuiltin(id)[name], !isClassName(name));
  }
}

Object.assign(globalThis, {
  /** Node's wraps undici's in a `catch`, and so settles one microtask later. @param {unknown} input */
  fetch: (input, init = undefined) => require('internal/fetch/api').fetch(input, init).then(),
});

// The engine has none where it may not make machine code.
const { WebAssembly: wasm } = /** @type {any} */ (globalThis);
if (wasm)
  defineLazy(
    globalThis,
    'WebAssembly',
    () => require('internal/web_assembly').complete(wasm),
    false,
  );
