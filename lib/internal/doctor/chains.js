'use strict';
// Finds who keeps a drain going. C asks after each sample, and the next to queue a job answers, so
// nothing is paid until a drain has gone on for long.

const { currentPlace, noteProgress, noteQueuer, openChains } = binding('doctor');
const { apply, defineProperty, getOwnPropertyDescriptor } = Reflect;
const promisePrototype = Promise.prototype;

const WANTS_QUEUER = 0;
const LAST_AWAIT = 1;
const WAITING_AWAIT = 2;
const ASKED = 3;

let isMarkerQueued = false;
let isWatchingThen = false;

/** Stands in for `then` for one call, as a lasting wrapper would slow every promise. */
function watchNextThen() {
  /** @type {PropertyDescriptor | undefined} */
  const original = getOwnPropertyDescriptor(promisePrototype, 'then');
  if (isWatchingThen || !original?.value) return;
  const { then } = {
    /** @this {unknown} @param {unknown} onFulfilled @param {unknown} onRejected */
    then(onFulfilled, onRejected) {
      if (promisePrototype.then === then) defineProperty(promisePrototype, 'then', original);
      isWatchingThen = false;
      noteQueuer(currentPlace(), 'then');
      return apply(original.value, this, [onFulfilled, onRejected]);
    },
  };
  isWatchingThen = defineProperty(promisePrototype, 'then', { value: then });
}

/** @param {boolean} asksThen whether nothing else has owned up to the chain */
async function queueMarker(asksThen) {
  if (isMarkerQueued) return;
  isMarkerQueued = true;
  await undefined;
  isMarkerQueued = false;
  noteProgress();
  if (asksThen) watchNextThen();
}

const flags = new Int32Array(openChains(queueMarker));

/** @param {AnyFunction} callback @param {string} queuedBy @returns {AnyFunction} */
function answerWhenRun(callback, queuedBy) {
  flags[WANTS_QUEUER] = 0;
  const place = currentPlace();
  return (...args) => {
    noteProgress();
    noteQueuer(place, queuedBy);
    apply(callback, undefined, args);
  };
}

/** @param {AnyFunction} callback */
const wrapTick = (callback) =>
  flags[WANTS_QUEUER] ? answerWhenRun(callback, 'process.nextTick') : callback;

/** @param {AnyFunction} callback */
const wrapMicrotask = (callback) =>
  flags[WANTS_QUEUER] ? answerWhenRun(callback, 'queueMicrotask') : callback;

/** @param {number} place */
function noteAwait(place) {
  flags[LAST_AWAIT] = place;
}

/** @param {number} place */
function noteWait(place) {
  flags[WAITING_AWAIT] = place;
}

const samplesAsked = () => flags[ASKED];

module.exports = { samplesAsked, noteAwait, noteWait, wrapMicrotask, wrapTick };
