'use strict';
// What each file of the readable-stream package gets when it imports: another of its files, our
// adapter of one, or our module in place of its polyfill. tools/embed.mjs sends its imports here.

const { isLoaded } = require('internal/builtins');

/** A function that is loaded by its first call. @param {() => AnyFunction} load */
function deferred(load) {
  return /** @this {unknown} */ function (/** @type {unknown[]} */ ...args) {
    return Reflect.apply(load(), this, args);
  };
}

/** A class that is loaded by its first instance. @param {() => any} load */
function deferredClass(load) {
  return function (/** @type {unknown[]} */ ...args) {
    return Reflect.construct(load(), args);
  };
}

/** `pipe` looks at these two only to leave them open, which is no reason to make them. */
const standardStream = (/** @type {string} */ name) =>
  isLoaded('internal/process/stdio') ? require('process')[name] : undefined;

const process = {
  nextTick: require('internal/ticks').nextTick,
  get stdout() {
    return standardStream('stdout');
  },
  get stderr() {
    return standardStream('stderr');
  },
};

/** By the last part of the imported path. @type {Record<string, () => any>} */
const IMPORTS = {
  'abort-controller': () => require('internal/web/abort'),
  'add-abort-signal': () => require('npm:readable-stream/lib/internal/streams/add-abort-signal'),
  buffer: () => require('buffer'),
  buffer_list: () => require('internal/stream/chunk_list'),
  compose: () => require('npm:readable-stream/lib/internal/streams/compose'),
  destroy: () => require('npm:readable-stream/lib/internal/streams/destroy'),
  duplex: () => require('internal/stream/duplex'),
  duplexify: () => require('npm:readable-stream/lib/internal/streams/duplexify'),
  'end-of-stream': () => require('npm:readable-stream/lib/internal/streams/end-of-stream'),
  errors: () => require('internal/stream/errors'),
  events: () => require('events'),
  from: () => require('npm:readable-stream/lib/internal/streams/from'),
  legacy: () => require('internal/stream/legacy'),
  operators: () => require('npm:readable-stream/lib/internal/streams/operators'),
  passthrough: () => require('npm:readable-stream/lib/internal/streams/passthrough'),
  pipeline: () => require('internal/stream/pipeline'),
  primordials: () => require('npm:readable-stream/lib/ours/primordials'),
  process: () => process,
  readable: () => require('internal/stream/readable'),
  state: () => require('internal/stream/water_marks'),
  string_decoder: () => ({
    StringDecoder: deferredClass(() => require('string_decoder').StringDecoder),
  }),
  transform: () => require('internal/stream/transform'),
  util: () => require('internal/stream/platform'),
  utils: () => require('npm:readable-stream/lib/internal/streams/utils'),
  validators: () => require('internal/validate'),
  writable: () => require('internal/stream/writable'),
};

/** @param {string} name @returns {any} */
const part = (name) => IMPORTS[name]();

class NoInstances {}
/** @type {Function | undefined} */
let Duplex;

/** Readable and Writable test every new stream against this. Before Duplex is loaded, none is one. */
function duplexClass() {
  if (Duplex === undefined && isLoaded('internal/stream/duplex')) Duplex = part('duplex');
  return Duplex ?? NoInstances;
}

/** To `finished`, a stream is not done with writing while writes are under way. */
function predicatesForFinished() {
  const predicates = part('utils');
  /** @param {any} stream */
  const isWritable = (stream) =>
    (stream._writableState?.pendingcb > 0 && !stream.destroyed) || predicates.isWritable(stream);
  return { ...predicates, isWritable };
}

/** The package opens a constructed stream a tick before it sends held writes, which are then overtaken. */
const processForDestroy = {
  /** @param {AnyFunction} step @param {unknown[]} args */
  nextTick(step, ...args) {
    if (step.name === 'emitConstructNT') step(...args);
    else process.nextTick(step, ...args);
  },
};

/** By importer, and then by path. @type {Record<string, Record<string, () => unknown>>} */
const EXCEPTIONS = {
  // Few streams use these.
  readable: {
    './add-abort-signal': () => ({
      addAbortSignal: deferred(() => part('add-abort-signal').addAbortSignal),
    }),
    './duplex': duplexClass,
    './end-of-stream': () => deferred(() => part('end-of-stream')),
    './from': () => deferred(() => part('from')),
  },
  destroy: { '../shims/process': () => processForDestroy },
  'end-of-stream': { './utils': predicatesForFinished },
};

/** @param {string} importer @returns {(path: string) => unknown} */
const requireFor = (importer) => (path) =>
  EXCEPTIONS[importer]?.[path]?.() ?? part(path.split('/').findLast(Boolean) ?? path);

module.exports = { deferredClass, duplexClass, part, requireFor };
