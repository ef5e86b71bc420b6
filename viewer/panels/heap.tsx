import { useMemo } from 'preact/hooks';
import type { Shown } from '../trace/recording';
import { countBy } from '../trace/search';
import { useWords } from '../words';
import { megabytes } from '../words/format';
import { Panel, type View } from './panel';

const WIDTH = 200;
const HEIGHT = 50;

/** Time runs from the first sample to the last, and the size from zero to its peak. */
function chartOf(samples: Shown<'heap'>[]) {
  const peak = samples.reduce((most, { bytes }) => Math.max(most, bytes), 1);
  const start = samples[0]?.t ?? 0;
  const span = (samples.at(-1)?.t ?? 0) - start || 1;
  const xOf = (t: number) => Math.min(Math.max((t - start) / span, 0), 1) * WIDTH;
  // Each column keeps its highest sample, so that no peak is lost.
  const columns = new Map<number, number>();
  for (const { t, bytes } of samples) {
    const x = Math.round(xOf(t));
    columns.set(x, Math.max(columns.get(x) ?? 0, bytes));
  }
  const edge = [...columns].map(
    ([x, bytes]) => `H${x}V${(HEIGHT * (1 - (0.9 * bytes) / peak)).toFixed(1)}`,
  );
  return { peak, xOf, path: `M0,${HEIGHT}${edge.join('')}H${WIDTH}V${HEIGHT}` };
}

export function Heap({ recording, step, actor }: View) {
  const words = useWords();
  const { peak, xOf, path } = useMemo(() => chartOf(actor.heap), [actor]);
  const sample = actor.heap[countBy(actor.heap, step) - 1] as Shown<'heap'> | undefined;
  const x = xOf(Math.max(recording.steps[step].event.t, sample?.t ?? 0));
  return (
    <Panel
      name="heap"
      aside={<p class="figure">{sample ? megabytes(sample.bytes) : words.noHeap}</p>}
    >
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={words.peak(megabytes(peak))}
      >
        <path class="to-come" d={path} />
        <svg width={x} height={HEIGHT}>
          <path d={path} />
        </svg>
        <line x1={x} x2={x} y2={HEIGHT} />
      </svg>
    </Panel>
  );
}
