'use strict';
// Most programs want performance.now() alone, so the rest loads on first use.

const { defineLazy } = require('internal/lazy');
const { Performance, performance } = require('internal/perf/performance');

module.exports = { Performance, performance };

const exportedBy = {
  'internal/perf/entry': ['PerformanceEntry'],
  'internal/perf/user_timing': ['PerformanceMark', 'PerformanceMeasure'],
  'internal/perf/observer': ['PerformanceObserver', 'PerformanceObserverEntryList'],
  'internal/perf/resource_timing': ['PerformanceResourceTiming'],
  'internal/perf/histogram': ['createHistogram', 'monitorEventLoopDelay'],
  'internal/perf/loop_timing': ['eventLoopUtilization'],
  'internal/perf/timerify': ['timerify'],
};
for (const [id, names] of Object.entries(exportedBy)) {
  for (const name of names) defineLazy(module.exports, name, () => require(id)[name]);
}

for (const name of ['createSlidingWindowHistogram', 'importHistogram']) {
  defineLazy(module.exports, name, () => () => {
    throw require('internal/errors').notImplemented(`perf_hooks.${name}`);
  });
}

defineLazy(module.exports, 'constants', () => ({
  NODE_PERFORMANCE_GC_MAJOR: 4,
  NODE_PERFORMANCE_GC_MINOR: 1,
  NODE_PERFORMANCE_GC_MINOR_MARK_SWEEP: 2,
  NODE_PERFORMANCE_GC_INCREMENTAL: 8,
  NODE_PERFORMANCE_GC_WEAKCB: 16,
  NODE_PERFORMANCE_GC_FLAGS_NO: 0,
  NODE_PERFORMANCE_GC_FLAGS_CONSTRUCT_RETAINED: 2,
  NODE_PERFORMANCE_GC_FLAGS_FORCED: 4,
  NODE_PERFORMANCE_GC_FLAGS_SYNCHRONOUS_PHANTOM_PROCESSING: 8,
  NODE_PERFORMANCE_GC_FLAGS_ALL_AVAILABLE_GARBAGE: 16,
  NODE_PERFORMANCE_GC_FLAGS_ALL_EXTERNAL_MEMORY: 32,
  NODE_PERFORMANCE_GC_FLAGS_SCHEDULE_IDLE: 64,
}));
