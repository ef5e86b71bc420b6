// Finds the same place in another run of the same program.
import { type Actor, type Recording, stepsTaken } from './recording';
import { countBy } from './search';
import { testAt } from './tests';

/** Ids go by the order of starts, which a schedule may change. */
function twinOf(actor: Actor, actors: Actor[]): Actor {
  if (!actor.parent) return actors[0];
  const parent = twinOf(actor.parent, actors);
  const siblings = actors.filter((each) => each.parent === parent);
  return (
    siblings.find(({ name }) => name === actor.name) ??
    siblings.find(({ id }) => id === actor.id) ??
    parent
  );
}

/** A step that both runs have: the start of the test, as any worker may run it, or else of the actor. */
function sharedStart(actor: Actor, step: number, other: Recording) {
  const test = testAt(actor, step);
  const twin = other.tests.find(({ file, name }) => file === test?.file && name === test.name);
  if (test && twin) return [test.step, twin.step];
  return [actor.steps[0], twinOf(actor, other.actors).steps[0]];
}

/** The step of `other` that is as far into the same actor's callbacks as `step` is. */
export function matchingStep(recording: Recording, step: number, other: Recording) {
  const { actor } = recording.steps[step];
  const [start, twinStart] = sharedStart(actor, step, other);
  const twin = other.steps[twinStart].actor;
  const begun = countBy(actor.callbacks, step);
  const sinceStart = begun - countBy(actor.callbacks, start);
  const twinBegun = countBy(twin.callbacks, twinStart) + sinceStart;
  if (twinBegun > twin.callbacks.length) return twin.steps.at(-1)!;

  const [from, twinFrom] =
    sinceStart > 0
      ? [actor.callbacks[begun - 1].step, twin.callbacks[twinBegun - 1].step]
      : [start, twinStart];
  const taken = stepsTaken(twin, twinFrom) + stepsTaken(actor, step) - stepsTaken(actor, from);
  const most = stepsTaken(twin, (twin.callbacks[twinBegun]?.step ?? Infinity) - 1);
  return twin.steps[Math.min(taken, most) - 1];
}
