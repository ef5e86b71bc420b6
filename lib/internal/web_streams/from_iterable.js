'use strict';
// ReadableStream.from.

const { codedError } = require('internal/errors');
const { isObject, refusal } = require('internal/web_streams/arguments');
const { ValueState } = require('internal/web_streams/value_state');

/** @param {unknown} iterable */
function open(iterable) {
  const members = Object(iterable);
  const method = members[Symbol.asyncIterator] ?? members[Symbol.iterator];
  if (typeof method !== 'function') {
    const shown = require('util').format('%s', iterable);
    throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${shown} must be iterable`);
  }
  /** @type {unknown} */
  const iterator = Reflect.apply(method, iterable, []);
  if (!isObject(iterator)) throw refusal('The iterator method must return an object');
  return { iterator, next: iterator.next };
}

/** @param {unknown} step @param {string} method that gave it */
function checked(step, method) {
  if (isObject(step)) return step;
  throw refusal(
    `The promise returned by the iterator.${method}() method must fulfill with an object`,
  );
}

/** @param {unknown} iterable */
function stateOver(iterable) {
  const { iterator, next } = open(iterable);
  const state = new ValueState({ highWaterMark: 0 });
  /** @param {unknown} method @param {unknown[]} args @returns {unknown} */
  const call = (method, ...args) => Reflect.apply(/** @type {Function} */ (method), iterator, args);

  /** @param {() => void} done */
  async function advance(done) {
    const step = checked(await call(next), 'next');
    if (step.done) return state.close();
    const { value } = step;
    state.enqueue(isObject(value) ? await value : value);
    done();
  }

  return state.begin({
    pull: (done, fail) => void advance(done).then(undefined, fail),
    async cancel(reason) {
      const method = iterator.return;
      if (method != null) checked(await call(method, reason), 'return');
    },
  });
}

module.exports = { stateOver };
