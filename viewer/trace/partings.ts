// Where runs of several actors part under one loop: at the first of the program's callbacks that differs.
import { matchingStep } from './matching';
import { type Callback, callbackBefore, isJobQueue, type Recording } from './recording';

/** Where the run `other` parts from the first. The remaining runs have a step too, to keep pace. */
export interface Parting {
  other: number;
  steps: number[];
}

const programCallbacks = ({ callbacks, steps }: Recording) =>
  callbacks.filter(({ entry, step }) => entry && !steps[step].actor.isRunner);

function identityOf({ steps }: Recording, callback: Callback | undefined) {
  if (!callback) return undefined;
  const { name, files } = steps[callback.step].actor;
  const [file, line, column] = callback.entry!;
  return JSON.stringify([name, files.get(file)?.path, line, column]);
}

/** Jobs differ because the tasks that set them off do, such as the read behind an `await`. */
function stepOfCause(recording: Recording, callbacks: Callback[], index: number) {
  if (index >= callbacks.length) return recording.steps.length - 1;
  let task: Callback | undefined = callbacks[index];
  while (task && isJobQueue(task.queue)) task = callbackBefore(recording, task.step);
  return task && task.step > (callbacks[index - 1]?.step ?? 0) ? task.step : callbacks[index].step;
}

/** One for each run that differs from the first. Undefined where this finds none. */
export function treePartings(runs: Recording[]) {
  const [first, ...others] = runs;
  const isTree = runs.some(({ actors }) => actors.length > 1);
  if (!isTree || others.some(({ loop }) => loop !== first.loop)) return undefined;
  const ours = programCallbacks(first);
  const partings = others.flatMap((other): Parting[] => {
    const theirs = programCallbacks(other);
    const index = (ours.length > theirs.length ? ours : theirs).findIndex(
      (_, at) => identityOf(first, ours[at]) !== identityOf(other, theirs[at]),
    );
    if (index < 0) return [];
    const step = stepOfCause(first, ours, index);
    const stepIn = (run: Recording) =>
      run === other ? stepOfCause(other, theirs, index) : matchingStep(first, step, run);
    return [{ other: runs.indexOf(other), steps: [step, ...others.map(stepIn)] }];
  });
  return partings.length > 0 ? partings : undefined;
}
