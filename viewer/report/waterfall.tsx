import { useState } from 'preact/hooks';
import { baseName } from '../words/format';
import { report, type Wait } from './data';
import { Lines, Section, TimeAxis } from './parts';
import { mentionName, placeName, sourceName, time } from './words';

const { waits } = report;
const from = waits[0]?.start ?? 0;
const to = waits.reduce((latest, { start, ms }) => Math.max(latest, start + ms), from);
const shareOf = (ms: number) => `${(100 * ms) / (to - from || 1)}%`;

function Bar({ wait }: { wait: Wait }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details data-hue="microtasks" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="what">
          <code>{baseName(placeName(wait))}</code> {sourceName(wait.on)}
        </span>
        <span class="length">{time(wait.ms)}</span>
        <span class="track">
          <i style={{ left: shareOf(wait.start - from), width: shareOf(wait.ms) }} />
        </span>
      </summary>
      {isOpen && (
        <div class="chosen">
          <p>
            From {time(wait.start)} on, {placeName(wait)} waited for {mentionName(wait.on)}.
          </p>
          <Lines at={wait} />
        </div>
      )}
    </details>
  );
}

export function Waterfall() {
  const hint =
    waits.length > 0
      ? 'Awaits during which the loop slept; of a long run, the longest. A staircase is one wait after another. Open a row for its source.'
      : 'No waits were recorded.';
  return (
    <Section id="waits" title="Waits" hint={hint}>
      {waits.length > 0 && (
        <div class="waterfall">
          <TimeAxis from={from} to={to} />
          {waits.map((wait, index) => (
            <Bar key={index} wait={wait} />
          ))}
        </div>
      )}
    </Section>
  );
}
