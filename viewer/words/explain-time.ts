// The sentences about timers and sleep. Virtual time stands still while code runs and while I/O is
// awaited, so a span of no time is never stated.
import type { EventOf } from '../trace/events';
import { type Item, ownStep, type Recording, stateAt, stepsTaken } from '../trace/recording';
import type { Words } from './english';
import { duration } from './format';
import { joined } from './phrase';

const NODE_SHORTEST_MS = 1;
const BROWSER_NESTED_SHORTEST_MS = 4;

export const delayOf = (timer: Item, step: number) => `${stateAt(timer, step).delay ?? '?'} ms`;

export function whyTimerIsSet({ steps, loop, calls }: Recording, step: number, { why }: Words) {
  const { event, item, callback, frame } = steps[step];
  const { delay } = item!;
  const outer = callback?.item.kind === 'timer' ? callback.item : undefined;
  const isNextBeat = 'repeats' in event && event.repeats && outer && !frame && calls;
  const set = (isNextBeat ? why.setNextBeat : why.setTimer)(delayOf(item!, step));
  // The trace has the delay in force, which may be longer than the one in the source.
  if (loop === 'browser')
    return outer && delay === BROWSER_NESTED_SHORTEST_MS ? joined(set, why.nestedDelay()) : set;
  return delay === NODE_SHORTEST_MS && !isNextBeat ? joined(set, why.shortestDelay()) : set;
}

export function whyTimerRuns({ steps }: Recording, timer: Item, step: number, { why }: Words) {
  const waited = steps[step].event.t - timer.t;
  const delay = delayOf(timer, step);
  const isEarly = waited < (stateAt(timer, step).delay ?? 0) * 1e3;
  return isEarly ? why.timerByLoopClock(delay) : why.timer(delay, duration(waited));
}

/** Other steps of the actor, such as a departure, may come between the sleep and the waking. */
function sleepBefore({ steps }: Recording, step: number) {
  const { actor } = steps[step];
  for (let index = stepsTaken(actor, step) - 1; index >= 0; index--) {
    const { event } = steps[actor.steps[index]];
    if (event.e === 'sleep') return event;
  }
  return undefined;
}

export function whyWakes(
  recording: Recording,
  step: number,
  wake: EventOf<'wake'>,
  { why }: Words,
) {
  const sleep = sleepBefore(recording, step);
  const slept = wake.t - (sleep ?? wake).t;
  const wakes = slept > 0 ? why.wakesAfter(duration(slept)) : why.wakes();
  // A descriptor of the runtime's own wakes it too, as does one whose event a schedule holds back.
  const next = ownStep(recording, step, 1)?.event.e;
  if (wake.events > 0 && next !== 'phase' && next !== 'sleep') return joined(wakes, why.forIo());
  // The loop counts whole milliseconds.
  const isTimeUp = typeof sleep?.ms === 'number' && slept > (sleep.ms - 1) * 1e3;
  return joined(wakes, isTimeUp ? why.onTime() : why.inVain());
}
