import { useMemo } from 'preact/hooks';
import { isJobQueue, type Recording } from '../trace/recording';
import { useWords } from '../words';
import { departureText } from '../words/explain';
import { clip, count, duration, printable } from '../words/format';
import type { View } from './panel';

const WIDTH = 1000;
/** Marks closer than this share of the width would hide one another. */
const MARK_SPACING = 1 / 200;

/** One path for each queue, with a bar for each of its callbacks that gets a column to itself. */
function barsOf({ callbacks, steps }: Recording) {
  const scale = WIDTH / Math.max(steps.length - 1, 1);
  const paths = new Map<string, string>();
  let drawnTo = -Infinity;
  for (const { step, lastStep, queue } of callbacks) {
    const from = (step - 0.4) * scale;
    if (from < drawnTo) continue;
    drawnTo = Math.max((lastStep + 0.4) * scale, from + 1);
    // Jobs are drawn lower than the callbacks after which they drain.
    const top = isJobQueue(queue) ? 4 : 0;
    const bar = `M${from.toFixed(1)},${top}H${drawnTo.toFixed(1)}V10H${from.toFixed(1)}Z`;
    paths.set(queue, (paths.get(queue) ?? '') + bar);
  }
  return [...paths].map(([queue, path]) => <path key={queue} data-hue={queue} d={path} />);
}

function spaced<Mark extends { step: number }>({ steps }: Recording, marks: Mark[]) {
  let last = -Infinity;
  return marks.filter(({ step }) => {
    // A few are all drawn, however close.
    if (marks.length > 50 && step - last < steps.length * MARK_SPACING) return false;
    last = step;
    return true;
  });
}

interface Props extends View {
  partings: number[];
  scrub: (step: number) => void;
}

export function Timeline({ recording, step, partings, jump, scrub }: Props) {
  const words = useWords();
  const bars = useMemo(() => barsOf(recording), [recording]);
  const departures = useMemo(() => spaced(recording, recording.departures), [recording]);
  const errors = useMemo(() => spaced(recording, recording.errors), [recording]);
  const last = recording.steps.length - 1;
  const left = (at: number) => ({ left: `${(100 * at) / last}%` });
  const mark = (at: number, hue: string, label: string) => (
    <button
      key={`${hue}${at}`}
      class="mark"
      data-hue={hue}
      style={left(at)}
      title={label}
      aria-label={label}
      onClick={() => jump(at)}
    />
  );
  const position = words.step(count(step), count(last));
  return (
    <div class="timeline">
      <div class="track">
        <svg viewBox={`0 0 ${WIDTH} 10`} preserveAspectRatio="none" aria-hidden>
          {bars}
        </svg>
        <div class="to-come" style={left(step)} />
        <input
          type="range"
          max={last}
          value={step}
          aria-label={words.panels.timeline}
          aria-valuetext={position}
          onInput={(event) => scrub(event.currentTarget.valueAsNumber)}
        />
        {departures.map((each) =>
          mark(each.step, 'departure', `${words.departure}: ${departureText(each, words)}`),
        )}
        {errors.map((each) => mark(each.step, 'alarm', printable(clip(each.message, 200))))}
        {[...new Set(partings)].map((at) => mark(at, 'parting', words.commands.parting))}
      </div>
      <p class="clock">
        <b>{position}</b> <span>{duration(recording.steps[step].event.t)}</span>
      </p>
    </div>
  );
}
