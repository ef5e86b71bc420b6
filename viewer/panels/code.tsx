import { useMemo } from 'preact/hooks';
import { clip } from '../words/format';
import type { Span } from './highlight';

const LONGEST_LINE = 1000;
const DEEPEST_HANG = 16;

/** `column` is where the current statement begins, or 0. */
export function Code({ spans, column }: { spans: Span[]; column: number }) {
  return useMemo(() => {
    const parts = [];
    let offset = 0;
    for (const { text, kind } of spans) {
      if (offset >= LONGEST_LINE) break;
      const shown = clip(text, LONGEST_LINE - offset);
      if (offset === column - 1) parts.push(<span class="caret" />);
      parts.push(kind ? <span class={kind}>{shown}</span> : shown);
      offset += text.length;
    }
    // A wrapped line hangs a little inside its own indentation.
    const indent = /^ */.exec(spans[0]?.text ?? '')![0].length;
    return <code style={{ '--hang': `${Math.min(indent, DEEPEST_HANG) + 4}ch` }}>{parts}</code>;
  }, [spans, column]);
}
