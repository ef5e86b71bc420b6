// A blocked loop shows as delay and as active time, and the monitor does not keep it alive.
const { monitorEventLoopDelay, performance } = require('node:perf_hooks');

console.log(performance.eventLoopUtilization(), performance.nodeTiming.loopStart);
const delay = monitorEventLoopDelay({ resolution: 1 });
console.log(delay.enable(), delay.enable());

const until = (isDone, then) => (isDone() ? then() : setTimeout(until, 1, isDone, then));
until(
  () => delay.count > 0,
  () => {
    const before = performance.eventLoopUtilization();
    const { count } = delay;
    for (const end = performance.now() + 30; performance.now() < end;);
    const { active, idle } = performance.eventLoopUtilization(before);
    console.log(active >= 29, idle);
    until(
      () => delay.count > count,
      () => console.log(delay.max >= 29e6),
    );
  },
);
