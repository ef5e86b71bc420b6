// While runners are folded away, their steps take no room on the timeline and moves pass over them.
import type { Recording } from './recording';
import { countUpTo } from './search';

const ALWAYS_SHOWN = new Set(['start', 'departure', 'error', 'cut']);

export function isFoldedAway({ steps }: Recording, step: number) {
  const { actor, event } = steps[step];
  return actor.isRunner && !ALWAYS_SHOWN.has(event.e) && step < steps.length - 1;
}

/** The timeline's scale: the steps that are in sight, at even distances. */
export class Axis {
  private readonly steps: number[];

  constructor(recording: Recording, isFolded: boolean) {
    const all = [...recording.steps.keys()];
    this.steps = isFolded ? all.filter((step) => !isFoldedAway(recording, step)) : all;
  }

  get last() {
    return this.steps.length - 1;
  }

  /** A step that is folded away has the place of the one in sight before it. */
  placeOf(step: number) {
    return countUpTo(this.steps, step, Number) - 1;
  }

  stepAt(place: number) {
    return this.steps[place];
  }

  /** How far along a step is, from 0 to 1. */
  shareOf(step: number) {
    return this.placeOf(step) / Math.max(this.last, 1);
  }
}
