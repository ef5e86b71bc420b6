// How a run came to a bad end.
import { isJobQueue, type Recording } from './recording';

/** So many jobs in a row are no ordinary drain. */
const ENDLESS_JOBS = 500;

/** The error that ended the run, if one did. */
export function fatalError({ steps, errors }: Recording) {
  const { event, actor } = steps.at(-1)!;
  if (event.e !== 'exit' || event.why !== 'error') return undefined;
  return errors.findLast(({ step, handled }) => !handled && steps[step].actor === actor);
}

/** Whether the trace ends in a drain of ticks and microtasks that has gone on and on. */
export function isStarved({ steps }: Recording) {
  const { actor, position } = steps.at(-1)!;
  const latest = actor.callbacks.slice(-ENDLESS_JOBS);
  return (
    latest.length === ENDLESS_JOBS &&
    latest.every(({ queue, step }) => isJobQueue(queue) && steps[step].position === position)
  );
}
