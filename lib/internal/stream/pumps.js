'use strict';
// Writing all that an iterable gives to a stream, at that stream's pace.

const { combine } = require('internal/stream/errors');
const { finished } = require('internal/stream/finished');

/** @import { Done, Failure, Stream, WebWritable } from 'internal/stream/types' */

/** @typedef {Iterable<unknown> | AsyncIterable<unknown>} Chunks */

/** @param {Chunks} chunks @param {Stream} stream @param {boolean} ends @param {Done} done */
async function pumpToNode(chunks, stream, ends, done) {
  /** @type {Failure | undefined} */
  let failure;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let waiter;
  /** @type {Done} */
  const onNews = (error) => {
    if (error) failure = error;
    if (failure) waiter?.reject(failure);
    else waiter?.resolve();
    waiter = undefined;
  };
  const news = () =>
    failure ? Promise.reject(failure) : (waiter = Promise.withResolvers()).promise;

  stream.on('drain', onNews);
  const stopWatching = finished(stream, { readable: false }, onNews);
  try {
    if (stream.writableNeedDrain) await news();
    for await (const chunk of chunks) if (!stream.write(chunk)) await news();
    if (ends) {
      stream.end();
      await news();
    }
    done();
  } catch (error) {
    done(combine(failure, error));
  } finally {
    stopWatching();
    stream.removeListener('drain', onNews);
  }
}

/** @param {Chunks} chunks @param {WebWritable} stream @param {boolean} ends @param {Done} done */
async function pumpToWeb(chunks, stream, ends, done) {
  const writer = stream.getWriter();
  try {
    for await (const chunk of chunks) {
      await writer.ready;
      // A failure shows in `ready`.
      writer.write(chunk).catch(() => {});
    }
    await writer.ready;
    if (ends) await writer.close();
  } catch (error) {
    try {
      await writer.abort(error);
    } catch (failure) {
      return done(failure);
    }
    return done(error);
  }
  done();
}

module.exports = { pumpToNode, pumpToWeb };
