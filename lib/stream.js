'use strict';
// Each class and function is loaded on first use.

const { defineLazy } = require('internal/lazy');
const { Stream } = require('internal/stream/legacy');

/** @param {AnyFunction} withCallback @param {'pipeline' | 'finished'} name */
const promisable = (withCallback, name) =>
  Object.defineProperty(withCallback, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require('stream/promises')[name],
  });

/** @type {Record<string, () => unknown>} */
const MEMBERS = {
  isDestroyed: () => require('internal/stream/status').isDestroyed,
  isDisturbed: () => require('internal/stream/status').isDisturbed,
  isErrored: () => require('internal/stream/status').isErrored,
  isReadable: () => require('internal/stream/status').isReadable,
  isWritable: () => require('internal/stream/status').isWritable,
  Readable: () => require('internal/stream/readable'),
  Writable: () => require('internal/stream/writable'),
  Duplex: () => require('internal/stream/duplex'),
  Transform: () => require('internal/stream/transform'),
  PassThrough: () => require('internal/stream/pass_through'),
  duplexPair: () => require('internal/stream/duplex_pair').duplexPair,
  pipeline: () => promisable(require('internal/stream/pipeline').pipeline, 'pipeline'),
  addAbortSignal: () => require('internal/stream/abort').addAbortSignal,
  finished: () => promisable(require('internal/stream/finished').finished, 'finished'),
  destroy: () => require('internal/stream/abort').destroyStream,
  compose: () => require('internal/stream/compose').compose,
  setDefaultHighWaterMark: () => require('internal/stream/water_marks').setDefaultHighWaterMark,
  getDefaultHighWaterMark: () => require('internal/stream/water_marks').getDefaultHighWaterMark,
  promises: () => require('stream/promises'),
};

for (const name in MEMBERS) defineLazy(Stream, name, MEMBERS[name]);
Stream.Stream = Stream;

module.exports = Stream;
