import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { arrowsOf } from '../trace/arrows';
import { Axis } from '../trace/folding';
import type { Recording } from '../trace/recording';
import { useWords } from '../words';
import { departureText } from '../words/explain';
import { clip, count, duration, printable } from '../words/format';
import { arrowDrawing, arrowsInSight, barsOf, LaneNames, ROW_HEIGHT, Rows, WIDTH } from './lanes';
import type { View } from './panel';
import { testLabel } from './tests';

/** Marks closer than this share of the width would hide one another. */
const MARK_SPACING = 1 / 200;

function spaced<Mark extends { step: number }>(axis: Axis, marks: Mark[]) {
  let last = -Infinity;
  return marks.filter(({ step }) => {
    const share = axis.shareOf(step);
    // A few are all drawn, however close.
    if (marks.length > 50 && share - last < MARK_SPACING) return false;
    last = share;
    return true;
  });
}

/** All that stays the same from step to step. */
function layOut(recording: Recording, isFolded: boolean) {
  const axis = new Axis(recording, isFolded);
  const rows = new Rows(recording, isFolded);
  const failed = recording.tests.filter(({ outcome }) => outcome === 'failed');
  return {
    axis,
    rows,
    bars: barsOf(rows, axis),
    arrows: arrowsInSight(recording, rows, axis).map((arrow) => arrowDrawing(arrow, rows, axis)),
    departures: spaced(axis, recording.departures),
    errors: spaced(axis, recording.errors),
    failures: spaced(axis, failed),
  };
}

/** Returns the ref for the lanes, which scroll to keep the current one in sight. */
function useRowInSight(row: number, rowCount: number) {
  const lanes = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scroller = lanes.current;
    if (!scroller) return;
    const height = scroller.scrollHeight / rowCount;
    const lowest = (row + 1.5) * height - scroller.clientHeight;
    scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), (row - 0.5) * height);
  }, [row, rowCount]);
  return lanes;
}

interface Props extends View {
  partings: number[];
  isFolded: boolean;
  toggleRunners: () => void;
  scrub: (step: number) => void;
}

export function Timeline(props: Props) {
  const { recording, step, partings, isFolded, jump, scrub } = props;
  const words = useWords();
  const { axis, rows, bars, arrows, departures, errors, failures } = useMemo(
    () => layOut(recording, isFolded),
    [recording, isFolded],
  );
  const lanes = useRowInSight(rows.rowAt(step), rows.count);
  const isTree = recording.actors.length > 1;
  const placed = (at: number) => ({ left: `${100 * axis.shareOf(at)}%`, '--row': rows.rowAt(at) });
  const mark = (at: number, hue: string, label: string) => (
    <button
      key={`${hue}${at}`}
      class="mark"
      data-hue={hue}
      style={placed(at)}
      title={label}
      aria-label={label}
      onClick={() => jump(at)}
    />
  );
  const followArrow = ({ target }: MouseEvent) => {
    const end = (target as SVGElement).dataset.step;
    if (end) jump(Number(end));
  };
  const position = words.step(count(step), count(recording.steps.length - 1));
  const track = (
    <div class="track" style={{ '--rows': rows.count, '--row': rows.rowAt(step) }}>
      <svg
        viewBox={`0 0 ${WIDTH} ${ROW_HEIGHT * rows.count}`}
        preserveAspectRatio="none"
        aria-hidden
      >
        {bars}
      </svg>
      <div class="to-come" style={placed(step)} />
      <input
        type="range"
        max={axis.last}
        value={axis.placeOf(step)}
        aria-label={words.panels.timeline}
        aria-valuetext={isTree ? `${position}, ${props.actor.name}` : position}
        onInput={(event) => scrub(axis.stepAt(event.currentTarget.valueAsNumber))}
      />
      {/* Keys and screen readers follow arrows by the buttons above the sentence. */}
      {isTree && (
        <svg class="arrows" aria-hidden onClick={followArrow}>
          <g>{arrows}</g>
          <g class="current">
            {arrowsOf(recording, step).map((arrow) => arrowDrawing(arrow, rows, axis))}
          </g>
        </svg>
      )}
      {departures.map((each) =>
        mark(each.step, 'departure', `${words.departure}: ${departureText(each, words)}`),
      )}
      {errors.map((each) => mark(each.step, 'alarm', printable(clip(each.message, 200))))}
      {failures.map((test) => mark(test.endStep, 'failed', testLabel(test, words)))}
      {[...new Set(partings)].map((at) => mark(at, 'parting', words.commands.parting))}
    </div>
  );
  return (
    <div class="timeline">
      {isTree ? (
        <div class="lanes" ref={lanes}>
          <LaneNames {...props} rows={rows} />
          {track}
        </div>
      ) : (
        track
      )}
      <p class="clock">
        <b>{position}</b> <span>{duration(recording.steps[step].event.t)}</span>
      </p>
    </div>
  );
}
