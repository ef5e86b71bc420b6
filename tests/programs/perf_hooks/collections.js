const { PerformanceObserver, constants } = require('perf_hooks');

require('v8').setFlagsFromString('--expose-gc');
const gc = require('vm').runInNewContext('gc');

/** Resolves with the first entry that is wanted, after `work` has been done as often as it takes. */
function observe(isWanted, work) {
  const { promise, resolve } = Promise.withResolvers();
  const timer = setInterval(work, 1);
  const observer = new PerformanceObserver((list) => {
    const entry = list.getEntries().find(isWanted);
    if (!entry) return;
    clearInterval(timer);
    observer.disconnect();
    resolve(entry);
  });
  observer.observe({ entryTypes: ['gc'] });
  return promise;
}

const isForced = ({ detail }) => (detail.flags & constants.NODE_PERFORMANCE_GC_FLAGS_FORCED) !== 0;
const isMinor = ({ detail }) => detail.kind === constants.NODE_PERFORMANCE_GC_MINOR;
const litter = () => (globalThis.kept = Array.from({ length: 50_000 }, (_, i) => ({ i })));

(async () => {
  console.log(PerformanceObserver.supportedEntryTypes.includes('gc'));
  for (const entry of [await observe(isMinor, litter), await observe(isForced, gc)]) {
    const { name, entryType, startTime, duration, detail } = entry;
    console.log(name, entryType, detail.kind, isForced(entry));
    console.log(startTime > 0, duration > 0, startTime + duration <= performance.now());
  }
})();
