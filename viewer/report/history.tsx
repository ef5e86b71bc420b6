import { useState } from 'preact/hooks';
import { megabytes } from '../words/format';
import { picture, report } from './data';
import { Section, TimeAxis } from './parts';
import { time } from './words';

const { stepMs, delay, memory } = picture.history;

interface ChartProps {
  name: string;
  hue: string;
  values: number[];
  format: (value: number) => string;
  step: number;
  choose: (step: number) => void;
}

/** It is a slider too, so the arrow keys and a screen reader can go through the values. */
function Chart({ name, hue, values, format, step, choose }: ChartProps) {
  const peak = Math.max(...values);
  const edge = values.map(
    (value, x) => `V${(1 - (0.95 * value) / (peak || 1)).toFixed(3)}H${x + 1}`,
  );
  const width = Math.min(report.summary.ms / stepMs, values.length);
  const cursor = (step + Math.min(step + 1, width)) / 2;
  const value = values[step] ? format(values[step]) : 'not measured';
  const reading = `${value} at ${time(step * stepMs)}`;
  function follow({ currentTarget, offsetX }: PointerEvent) {
    const share = Math.max(offsetX, 0) / (currentTarget as HTMLElement).clientWidth;
    choose(Math.min(Math.floor(share * width), values.length - 1));
  }
  return (
    <figure data-hue={hue}>
      <figcaption>
        <span>
          <b>{name}</b> {peak > 0 && `up to ${format(peak)}`}
        </span>
        <span>{reading}</span>
      </figcaption>
      <div class="chart" onPointerMove={follow} onPointerDown={follow}>
        <svg viewBox={`0 0 ${width} 1`} preserveAspectRatio="none" aria-hidden>
          <path d={`M0,1${edge.join('')}V1`} />
          <line x1={cursor} x2={cursor} y2={1} />
        </svg>
        <input
          type="range"
          max={values.length - 1}
          value={step}
          aria-label={name}
          aria-valuetext={reading}
          onInput={(event) => choose(event.currentTarget.valueAsNumber)}
        />
      </div>
    </figure>
  );
}

export function History() {
  const [step, choose] = useState(delay.indexOf(Math.max(...delay)));
  const cursor = { step, choose };
  return (
    <Section
      id="history"
      title="Over time"
      hint={`The highest value in each ${time(stepMs)}. Delay is measured from the loop's first turn, and 10 ms is on time.`}
    >
      <Chart name="Loop delay" hue="timers" values={delay} format={time} {...cursor} />
      <Chart name="Resident memory" hue="poll" values={memory} format={megabytes} {...cursor} />
      <TimeAxis from={0} to={report.summary.ms} />
    </Section>
  );
}
