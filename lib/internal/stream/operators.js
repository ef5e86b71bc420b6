'use strict';
// The methods that a Readable shares with arrays. Each takes the stream as its first argument.

const { codedError, outOfRange } = require('internal/errors');
const { aborted } = require('internal/stream/errors');
const { finished } = require('internal/stream/finished');
const { Mapping, SKIP } = require('internal/stream/mapping');
const Readable = require('internal/stream/readable');
const validate = require('internal/validate');

/** @import { Mapper } from 'internal/stream/mapping' */
/** @import { Signal, Stream } from 'internal/stream/types' */

/** @typedef {{ signal?: Signal, concurrency?: number, highWaterMark?: number }} Options */

/** @param {Options | undefined} options */
function signalOf(options) {
  if (options != null) validate.validateObject(options, 'options');
  const signal = options?.signal ?? undefined;
  validate.validateAbortSignal(signal, 'options.signal');
  return signal;
}

/** @param {Signal | undefined} signal */
function stopIfAborted(signal) {
  if (signal?.aborted) throw aborted(signal);
}

/** @param {unknown} given */
function toCount(given) {
  const count = Number(given) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

/** @param {Stream} stream @param {Mapper} mapper @param {Options} [options] */
function mapped(stream, mapper, options) {
  validate.validateFunction(mapper, 'fn');
  const signal = signalOf(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  const readAhead = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validate.validateInteger(concurrency, 'options.concurrency', 1);
  validate.validateInteger(readAhead, 'options.highWaterMark', 0);
  return new Mapping(concurrency, readAhead).run(stream, mapper, signal);
}

/** @param {Stream} stream @param {Mapper} test @param {Options} [options] */
function filtered(stream, test, options) {
  validate.validateFunction(test, 'fn');
  return mapped(stream, async (chunk, more) => ((await test(chunk, more)) ? chunk : SKIP), options);
}

/** @param {AsyncIterable<unknown>} groups */
async function* flattened(groups) {
  for await (const group of groups) yield* /** @type {AsyncIterable<unknown>} */ (group);
}

/** @param {Stream} stream @param {number} count @param {Signal | undefined} signal */
async function* after(stream, count, signal) {
  stopIfAborted(signal);
  for await (const chunk of stream) {
    stopIfAborted(signal);
    if (count-- <= 0) yield chunk;
  }
}

/** @param {Stream} stream @param {number} count @param {Signal | undefined} signal */
async function* upTo(stream, count, signal) {
  stopIfAborted(signal);
  for await (const chunk of stream) {
    stopIfAborted(signal);
    if (count-- > 0) yield chunk;
    // The next chunk may never come.
    if (count <= 0) return;
  }
}

/** @param {Stream} stream @param {Mapper} test @param {Options} [options] */
async function some(stream, test, options) {
  for await (const _match of filtered(stream, test, options)) return true;
  return false;
}

module.exports = {
  /** @param {Stream} stream @param {unknown} count @param {Options} [options] */
  drop: (stream, count, options) => Readable.from(after(stream, toCount(count), signalOf(options))),
  /** @param {Stream} stream @param {unknown} count @param {Options} [options] */
  take: (stream, count, options) => Readable.from(upTo(stream, toCount(count), signalOf(options))),
  /** @param {Parameters<typeof filtered>} args */
  filter: (...args) => Readable.from(filtered(...args)),
  /** @param {Parameters<typeof mapped>} args */
  flatMap: (...args) => Readable.from(flattened(mapped(...args))),
  /** @param {Parameters<typeof mapped>} args */
  map: (...args) => Readable.from(mapped(...args)),
  some,

  /** @param {Stream} stream @param {Mapper} test @param {Options} [options] */
  async every(stream, test, options) {
    validate.validateFunction(test, 'fn');
    return !(await some(stream, async (chunk, more) => !(await test(chunk, more)), options));
  },

  /** @param {Stream} stream @param {Mapper} test @param {Options} [options] */
  async find(stream, test, options) {
    for await (const match of filtered(stream, test, options)) return match;
    return undefined;
  },

  /** @param {Stream} stream @param {Mapper} visit @param {Options} [options] */
  async forEach(stream, visit, options) {
    validate.validateFunction(visit, 'fn');
    /** @param {unknown} chunk @param {{ signal: Signal }} more */
    const visitAndSkip = async (chunk, more) => {
      await visit(chunk, more);
      return SKIP;
    };
    await mapped(stream, visitAndSkip, options).next();
  },

  /**
   * @param {Stream} stream
   * @param {(total: unknown, chunk: unknown, options: { signal: Signal }) => unknown} reducer
   * @param {[initial?: unknown, options?: Options]} rest
   */
  async reduce(stream, reducer, ...rest) {
    validate.validateFunction(reducer, 'reducer');
    const signal = signalOf(rest[1]);
    if (signal?.aborted) {
      const error = aborted(signal);
      stream.destroy(error);
      await new Promise((resolve) => finished(stream, resolve));
      throw error;
    }
    const { AbortController, AbortSignal } = require('internal/web/abort');
    const controller = new AbortController();
    const ownSignal = signal ? AbortSignal.any([signal, controller.signal]) : controller.signal;
    let total = rest[0];
    let hasTotal = rest.length > 0;
    try {
      for await (const chunk of stream) {
        stopIfAborted(signal);
        total = hasTotal ? await reducer(total, chunk, { signal: ownSignal }) : chunk;
        hasTotal = true;
      }
    } finally {
      controller.abort();
    }
    if (hasTotal) return total;
    const message = 'Reduce of an empty stream requires an initial value';
    throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
  },

  /** @param {Stream} stream @param {Options} [options] */
  async toArray(stream, options) {
    const signal = signalOf(options);
    const chunks = [];
    for await (const chunk of stream) {
      stopIfAborted(signal);
      chunks.push(chunk);
    }
    return chunks;
  },
};
