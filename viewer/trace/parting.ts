// Finds where runs of one program first part.
import { NEVER } from './lane';
import { type Callback, type Recording, textAt } from './recording';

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

/** For each recording, its step at the first difference. Undefined if they never differ. */
export function findParting(recordings: Recording[]): number[] | undefined {
  for (const landmarksOf of [callbacksOf, linesOf, endOf]) {
    const runs = recordings.map(landmarksOf);
    const length = Math.max(...runs.map((run) => run.length));
    for (let index = 0; index < length; index++) {
      if (runs.every((run) => run[index]?.name === runs[0][index]?.name)) continue;
      return runs.map((run, which) => run[index]?.step ?? recordings[which].steps.length - 1);
    }
  }
  return undefined;
}
