'use strict';
// Each class and function is loaded on first use. internal/stream/imports.js says from where.

const { defineLazy } = require('internal/lazy');
const { part } = require('internal/stream/imports');

const { Stream } = require('internal/stream/legacy');

/** @param {AnyFunction} withCallback @param {'pipeline' | 'finished'} name */
const promisable = (withCallback, name) =>
  Object.defineProperty(withCallback, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require('stream/promises')[name],
  });

/** @type {Record<string, () => unknown>} */
const MEMBERS = {
  isDestroyed: () => part('utils').isDestroyed,
  isDisturbed: () => part('utils').isDisturbed,
  isErrored: () => part('utils').isErrored,
  isReadable: () => part('utils').isReadable,
  isWritable: () => part('utils').isWritable,
  Readable: () => part('readable'),
  Writable: () => part('writable'),
  Duplex: () => part('duplex'),
  Transform: () => part('transform'),
  PassThrough: () => part('passthrough'),
  duplexPair: () => require('internal/stream/duplex_pair').duplexPair,
  pipeline: () => promisable(part('pipeline').pipeline, 'pipeline'),
  addAbortSignal: () => part('add-abort-signal').addAbortSignal,
  finished: () => promisable(part('end-of-stream'), 'finished'),
  destroy: () => part('destroy').destroyer,
  compose: () => part('compose'),
  setDefaultHighWaterMark: () => part('state').setDefaultHighWaterMark,
  getDefaultHighWaterMark: () => part('state').getDefaultHighWaterMark,
  promises: () => require('stream/promises'),
};

for (const name in MEMBERS) defineLazy(Stream, name, MEMBERS[name]);
Stream.Stream = Stream;

module.exports = Stream;
