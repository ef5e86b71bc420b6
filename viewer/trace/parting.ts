// Finds where runs of one program first part.
import { NEVER } from './lane';
import { type Callback, callbackBefore, isJobQueue, type Recording, textAt } from './recording';
import { countBy } from './search';

/** Something that the program could notice, under a name that holds across runs. */
interface Landmark {
  step: number;
  name: string;
}

/** The callbacks that ran the program's code or printed, each with what it printed. */
function callbacksOf({ callbacks, output, files }: Recording): Landmark[] {
  const printed = new Map<Callback | undefined, string>();
  for (const line of output) {
    printed.set(line.callback, `${printed.get(line.callback) ?? ''}${textAt(line, NEVER)}\n`);
  }
  const seen = callbacks.filter((callback) => callback.entry ?? printed.has(callback));

  // Callbacks of one function are told apart by the order in which they were scheduled.
  const counts = new Map<string, number>();
  const names = new Map<Callback, string>();
  for (const callback of seen.toSorted((a, b) => a.item.step - b.item.step)) {
    const { entry } = callback;
    const where = entry ? `${files.get(entry[0])?.name}:${entry[1]}:${entry[2]}` : '';
    counts.set(where, (counts.get(where) ?? 0) + 1);
    // Times, ports and process ids differ in any two runs, and must not hide a change of order.
    names.set(
      callback,
      `${where} ${counts.get(where)} ${printed.get(callback)?.replace(/\d+/g, '')}`,
    );
  }
  return seen.map((callback) => ({ step: callback.step, name: names.get(callback)! }));
}

const linesOf = ({ output }: Recording): Landmark[] =>
  output.map((line) => ({ step: line.step, name: textAt(line, NEVER) }));

function endOf({ steps }: Recording): Landmark[] {
  const { event } = steps.at(-1)!;
  return [{ step: steps.length - 1, name: event.e === 'exit' ? `${event.status}` : event.e }];
}

/** The task that led straight to the job at `step`, such as the read that an `await` waited for. */
function causeOf(recording: Recording, step: number) {
  let callback = recording.steps[step].callback;
  if (callback?.step !== step) return undefined;
  while (callback && isJobQueue(callback.queue)) {
    callback = callbackBefore(recording, callback.step);
    if (callback?.entry || callback?.hasPrinted) return undefined;
  }
  return callback?.step;
}

/** The step of `other` that is as far into its callbacks as `step` is into those of `recording`. */
export function matchingStep(recording: Recording, step: number, other: Recording) {
  const begun = countBy(recording.callbacks, step);
  if (begun > other.callbacks.length) return other.steps.length - 1;
  const startIn = ({ callbacks }: Recording) => callbacks[begun - 1]?.step ?? 0;
  const next = other.callbacks[begun]?.step ?? other.steps.length;
  return Math.min(startIn(other) + step - startIn(recording), next - 1);
}

/** For each recording, its step at the first difference. Undefined if they never differ. */
export function findParting(recordings: Recording[]): number[] | undefined {
  for (const landmarksOf of [callbacksOf, linesOf, endOf]) {
    const runs = recordings.map(landmarksOf);
    const length = Math.max(...runs.map((run) => run.length));
    for (let index = 0; index < length; index++) {
      if (runs.every((run) => run[index]?.name === runs[0][index]?.name)) continue;
      const steps = runs.map(
        (run, which) => run[index]?.step ?? recordings[which].steps.length - 1,
      );
      const causes = steps.map((step, which) => causeOf(recordings[which], step));
      return causes.every((cause) => cause !== undefined) ? causes : steps;
    }
  }
  return undefined;
}
