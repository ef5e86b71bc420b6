'use strict';
// A Readable that is fed by a stream in the style of Node 0.8.

const { destroyStream } = require('internal/stream/abort');
const { fail } = require('internal/stream/lifetime');

/** @import { Failure, Options, Stream, StreamClass } from 'internal/stream/types' */

/** @param {Stream} old @param {Stream} readable */
function feedFrom(old, readable) {
  let isHeldBack = false;
  old.on('data', (chunk) => {
    if (readable.push(chunk) || !old.pause) return;
    isHeldBack = true;
    old.pause();
  });
  old.on('end', () => readable.push(null));
  old.on('error', (/** @type {Failure} */ error) => fail(readable, error));
  for (const name of ['close', 'destroy']) old.on(name, () => readable.destroy());
  readable._read = () => {
    if (!isHeldBack || !old.resume) return;
    isHeldBack = false;
    old.resume();
  };
  for (const name of Object.keys(old)) {
    const member = Reflect.get(readable, name) === undefined && Reflect.get(old, name);
    if (typeof member === 'function') Reflect.set(readable, name, member.bind(old));
  }
}

/** @param {StreamClass} Readable @param {Stream} old @param {Options} [options] */
function wrap(Readable, old, options) {
  return new Readable({
    objectMode: old.readableObjectMode ?? Reflect.get(old, 'objectMode') ?? true,
    ...options,
    destroy(error, done) {
      destroyStream(old, error);
      done(error);
    },
  }).wrap(old);
}

module.exports = { feedFrom, wrap };
