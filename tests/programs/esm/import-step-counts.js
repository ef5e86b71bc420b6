globalThis.jobs = 0;
import('./fixtures/counts.mjs').then(() => console.log('resolves at job', globalThis.jobs));
(function count() {
  if (++globalThis.jobs < 50) queueMicrotask(count);
})();
