'use strict';
// Finds who keeps a drain going. C asks after each sample, and the next to queue a job answers, so
// nothing is paid until a drain has gone on for long.

const { observeThen } = require('internal/context/reactions');

const { MICROTASK, THEN, TICK, currentPlace, noteProgress, noteQueuer, openChains } =
  binding('doctor');
const { apply } = Reflect;
const promisePrototype = Promise.prototype;

const WANTS_QUEUER = 0;
const LAST_AWAIT = 1;
const ASKED = 2;
const TURN = 3;

let isMarkerQueued = false;
let isWatchingThen = false;

/** For one call, as a lasting wrapper would slow every promise. */
function watchNextThen() {
  if (isWatchingThen) return;
  isWatchingThen = true;
  const stop = observeThen(promisePrototype, () => {
    stop();
    isWatchingThen = false;
    noteQueuer(currentPlace(), THEN);
  });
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

/** @param {AnyFunction} callback @param {number} kind @returns {AnyFunction} */
function answerWhenRun(callback, kind) {
  flags[WANTS_QUEUER] = 0;
  const place = currentPlace();
  return (...args) => {
    noteProgress();
    noteQueuer(place, kind);
    apply(callback, undefined, args);
  };
}

/** @param {AnyFunction} callback */
const wrapTick = (callback) => (flags[WANTS_QUEUER] ? answerWhenRun(callback, TICK) : callback);

/** @param {AnyFunction} callback */
const wrapMicrotask = (callback) =>
  flags[WANTS_QUEUER] ? answerWhenRun(callback, MICROTASK) : callback;

/** @param {number} place */
function noteAwait(place) {
  flags[LAST_AWAIT] = place;
}

const samplesAsked = () => flags[ASKED];
const currentTurn = () => flags[TURN];

module.exports = { currentTurn, samplesAsked, noteAwait, wrapMicrotask, wrapTick };
