// The timeline's rows: one for each actor, with its callbacks and tests, and the arrows between them.
import type { Axis } from '../trace/folding';
import { type Actor, type Arrow, isJobQueue, type Recording, stepsTaken } from '../trace/recording';
import { useWords } from '../words';
import type { View } from './panel';

export const WIDTH = 1000;
export const ROW_HEIGHT = 10;
/** Of the arrows that join the same two rows, one is drawn in each such share of the width. */
const ARROW_SPACING = 1 / 100;
const MOST_ARROWS = 400;

/** Which row each actor has. The runners' heading comes last, and stands for them while they are folded. */
export class Rows {
  readonly programs: Actor[];
  readonly runners: Actor[];
  /** Those that have a row of their own. */
  readonly rowOfActor = new Map<Actor, number>();
  readonly count: number;

  constructor(
    private readonly recording: Recording,
    isFolded: boolean,
  ) {
    this.programs = recording.actors.filter(({ isRunner }) => !isRunner);
    this.runners = recording.actors.filter(({ isRunner }) => isRunner);
    const heading = this.programs.length;
    this.programs.forEach((actor, row) => this.rowOfActor.set(actor, row));
    if (!isFolded)
      this.runners.forEach((actor, index) => this.rowOfActor.set(actor, heading + 1 + index));
    this.count = this.rowOfActor.size + Math.min(this.runners.length, 1);
  }

  hasOwnRow(step: number) {
    return this.rowOfActor.has(this.recording.steps[step].actor);
  }

  rowAt(step: number) {
    return this.rowOfActor.get(this.recording.steps[step].actor) ?? this.programs.length;
  }
}

/** One path for each queue and outcome, with a bar for each callback or test that gets a column to itself. */
export function barsOf(rows: Rows, axis: Axis) {
  const scale = WIDTH / Math.max(axis.last, 1);
  const paths = new Map<string, string>([['life', '']]);
  const margin = rows.count > 1 ? 1.5 : 0;
  for (const [{ callbacks, tests, steps }, row] of rows.rowOfActor) {
    let drawnTo = -Infinity;
    const draw = (hue: string, first: number, last: number, top: number, bottom: number) => {
      const from = (axis.placeOf(first) - 0.4) * scale;
      if (from < drawnTo) return;
      drawnTo = Math.max((axis.placeOf(last) + 0.4) * scale, from + 1);
      const [left, right] = [from.toFixed(1), drawnTo.toFixed(1)];
      const y = row * ROW_HEIGHT;
      paths.set(hue, `${paths.get(hue) ?? ''}M${left},${y + top}H${right}V${y + bottom}H${left}Z`);
    };
    if (rows.count > 1) draw('life', steps[0], steps.at(-1)!, 4.6, 5.4);
    drawnTo = -Infinity;
    const floor = tests.length > 0 ? 7 : ROW_HEIGHT - margin;
    // Jobs are drawn lower than the callbacks after which they drain.
    for (const { step, lastStep, queue } of callbacks)
      draw(queue, step, lastStep, isJobQueue(queue) ? 4 : margin, floor);
    for (const isFailed of [false, true]) {
      drawnTo = -Infinity;
      for (const { step, endStep, outcome } of tests)
        if (isFailed === (outcome === 'failed')) draw(outcome, step, endStep, 7.8, 9.4);
    }
  }
  return [...paths].map(([hue, path]) => path && <path key={hue} data-hue={hue} d={path} />);
}

/** The arrows that can be told apart, thinned evenly if they are still too many. */
export function arrowsInSight({ arrows }: Recording, rows: Rows, axis: Axis) {
  const taken = new Set<string>();
  const distinct = arrows.filter(({ kind, from, to }) => {
    if (!rows.hasOwnRow(from) || !rows.hasOwnRow(to)) return false;
    const column = Math.round(axis.shareOf(to) / ARROW_SPACING);
    const key = `${kind} ${rows.rowAt(from)} ${rows.rowAt(to)} ${column}`;
    return !taken.has(key) && taken.add(key);
  });
  const stride = Math.ceil(distinct.length / MOST_ARROWS);
  return distinct.filter((_, index) => index % stride === 0);
}

/** A click on one end leads to the step that its `data-step` holds, the other end. */
export function arrowDrawing({ kind, from, to }: Arrow, rows: Rows, axis: Axis) {
  const x = (step: number) => `${100 * axis.shareOf(step)}%`;
  const y = (step: number) => `${(100 * (rows.rowAt(step) + 0.5)) / rows.count}%`;
  return (
    <g key={to} data-kind={kind}>
      <line x1={x(from)} y1={y(from)} x2={x(to)} y2={y(to)} />
      <circle class="from" cx={x(from)} cy={y(from)} data-step={to} />
      <circle class="to" cx={x(to)} cy={y(to)} data-step={from} />
    </g>
  );
}

/** Where an actor next takes over from another, or else its first step. */
function nextTurn(actor: Actor, step: number) {
  const { steps } = actor;
  let index = stepsTaken(actor, step);
  while (steps[index] === steps[index - 1] + 1) index++;
  return steps[index] ?? steps[0];
}

interface Props extends View {
  rows: Rows;
  isFolded: boolean;
  toggleRunners: () => void;
}

export function LaneNames({ rows, isFolded, toggleRunners, step, actor: current, jump }: Props) {
  const words = useWords();
  const name = (actor: Actor) => (
    <li key={actor.id} aria-current={actor === current}>
      <button title={words.tree.nextIn(actor.name)} onClick={() => jump(nextTurn(actor, step))}>
        <bdi>{actor.name}</bdi>
      </button>
    </li>
  );
  return (
    <ol class="lane-names" aria-label={words.panels.actors}>
      {rows.programs.map(name)}
      {rows.runners.length > 0 && (
        <li aria-current={isFolded && current.isRunner}>
          <button aria-expanded={!isFolded} title={words.commands.runners} onClick={toggleRunners}>
            {words.tree.runners(rows.runners.length)}
          </button>
        </li>
      )}
      {!isFolded && rows.runners.map(name)}
    </ol>
  );
}
