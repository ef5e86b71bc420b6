import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { Code } from '../panels/code';
import { linesOf } from '../panels/highlight';
import { printable } from '../words/format';
import { picture, type Place } from './data';
import { time } from './words';

interface SectionProps {
  id: string;
  title: string;
  hint?: string | false;
  children: ComponentChildren;
}

export function Section({ id, title, hint, children }: SectionProps) {
  return (
    <section id={id} class="card" aria-label={title}>
      <h2>{title}</h2>
      {hint && <p class="hint">{hint}</p>}
      {children}
    </section>
  );
}

/** The lines around a place, if the page has them. */
export function Lines({ at }: { at: Place }) {
  const excerpt = picture.excerpts.find(({ file, line }) => file === at.file && line === at.line);
  const lines = useMemo(
    () => excerpt && linesOf({ path: at.file!, text: excerpt.lines.map(printable).join('\n') }),
    [excerpt],
  );
  if (!lines || !excerpt?.lines.length) return null;
  return (
    <ol class="source">
      {lines.map((spans, index) => {
        const line = excerpt.first + index;
        const isPlace = line === at.line;
        return (
          <li
            key={line}
            data-line={line}
            data-mark={isPlace ? 'current' : undefined}
            aria-current={isPlace}
          >
            <Code spans={spans} column={0} />
          </li>
        );
      })}
    </ol>
  );
}

/** A row of a description list. It is left out if it has no values. */
export function Row({ label, values }: { label: string; values: string[] }) {
  if (values.length === 0) return null;
  return (
    <div>
      <dt>{label}</dt>
      {values.map((value, index) => (
        <dd key={index}>{value}</dd>
      ))}
    </div>
  );
}

export function TimeAxis({ from, to }: { from: number; to: number }) {
  return (
    <p class="axis" aria-hidden>
      {[from, (from + to) / 2, to].map((ms, index) => (
        <span key={index}>{time(ms)}</span>
      ))}
    </p>
  );
}
