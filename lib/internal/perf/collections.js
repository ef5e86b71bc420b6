'use strict';
// Publishes 'gc' entries. No JavaScript may run as a collection ends, so C keeps them, and the
// finalizer of an object made for the purpose fetches them.
//
// A run in virtual time must repeat, so it hears only of the program's own gc() calls.

const { isLoaded } = require('internal/builtins');
const { PerformanceNodeEntry } = require('internal/perf/entry');
const { isObserved, publish } = require('internal/perf/publish');
const { kPermit } = require('internal/web/interface');

const native = binding('collections');
const clock = binding('clock');
const isTimeVirtual = isLoaded('internal/virtual_time');
const [MINOR, MAJOR, NO_FLAGS, FORCED] = [1, 4, 0, 4];

let isWatching = false;

/** @param {ReturnType<typeof native.take>[number]} collection @param {number} flags */
function publishOne([isFull, duration, endedMsAgo], flags) {
  const startTime = clock.nowMs() - endedMsAgo - duration;
  const detail = { kind: isFull ? MAJOR : MINOR, flags };
  publish(
    new PerformanceNodeEntry(kPermit, { name: 'gc', entryType: 'gc', startTime, duration, detail }),
  );
}

const registry = new FinalizationRegistry(() => {
  for (const collection of native.take()) publishOne(collection, NO_FLAGS);
  isWatching = isObserved('gc');
  if (isWatching) registry.register({}, undefined);
  else native.watch(false);
});

/** Call it before the first observer subscribes. It ends by itself after the last has gone. */
function watchCollections() {
  if (isTimeVirtual || isObserved('gc')) return;
  // Metrics packages ask for these as they start, and must go on without them.
  if (!native.watch(true)) {
    require('process').emitWarning("rondo cannot report 'gc' entries on this JavaScriptCore");
  } else if (!isWatching) {
    isWatching = true;
    registry.register({}, undefined);
  }
}

/** gc() has just returned. */
function publishForced() {
  if (isTimeVirtual) return publishOne([true, 0, 0], FORCED);
  const ended = native.take();
  const forced = ended.findLast(([isFull]) => isFull);
  for (const each of ended) publishOne(each, each === forced ? FORCED : NO_FLAGS);
}

module.exports = { publishForced, watchCollections };
