// How many promise jobs lie between a timer's firing and the reaction to it.
const timers = require('node:timers/promises');

function countJobs(label, promise, startCounting) {
  let jobs = 0;
  let isSettled = false;
  const count = () => {
    if (!isSettled && ++jobs < 50) queueMicrotask(count);
  };
  startCounting(() => queueMicrotask(count));
  const report = (outcome) => () => {
    isSettled = true;
    console.log(label, outcome, jobs);
  };
  return promise.then(report('fulfilled'), report('rejected'));
}

// Resolving a promise with an object reads its `then`, which shows when the timer fires.
function fired(label, begin) {
  let onFire;
  const value = {
    get then() {
      onFire?.();
      onFire = undefined;
      return undefined;
    },
  };
  return countJobs(label, begin(value), (start) => (onFire = start));
}

function aborted(label, begin) {
  const controller = new AbortController();
  return countJobs(label, begin(controller.signal), (start) => {
    setImmediate(() => {
      start();
      controller.abort();
    });
  });
}

async function main() {
  const { signal } = new AbortController();
  const now = (start) => start();
  await fired('setTimeout', (value) => timers.setTimeout(1, value));
  await fired('setTimeout, signal', (value) => timers.setTimeout(1, value, { signal }));
  await fired('setImmediate', (value) => timers.setImmediate(value));
  await fired('setImmediate, signal', (value) => timers.setImmediate(value, { signal }));
  await aborted('setTimeout, abort', (signal) => timers.setTimeout(1e6, 0, { signal }));
  await aborted('wait, abort', (signal) => timers.scheduler.wait(1e6, { signal }));
  await aborted('setInterval, abort', (signal) => timers.setInterval(1e6, 0, { signal }).next());
  const early = { signal: AbortSignal.abort() };
  await countJobs('setTimeout, aborted', timers.setTimeout(1, 0, early), now);
  await countJobs('setImmediate, aborted', timers.setImmediate(0, early), now);
  await countJobs('setInterval, aborted', timers.setInterval(1, 0, early).next(), now);
  await countJobs('setTimeout, bad delay', timers.setTimeout('1'), now);
  let beats;
  await fired('setInterval', (value) => (beats = timers.setInterval(1, value)).next());
  await countJobs('setInterval, return', beats.return(), now);
}
main();
