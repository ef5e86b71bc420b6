import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useWords } from '../words';
import { count } from '../words/format';

interface Props {
  length: number;
  /** The row to keep in sight. */
  anchor: number;
  /** Three pages are drawn at a time. */
  pageSize: number;
  label: string;
  row: (index: number) => ComponentChildren;
}

function reveal(scroller: HTMLElement, row: HTMLElement) {
  const margin = Math.min(scroller.clientHeight / 5, 80);
  const top = row.offsetTop - scroller.scrollTop;
  if (top >= margin && top + row.offsetHeight <= scroller.clientHeight - margin) return;
  scroller.scrollTop = row.offsetTop - scroller.clientHeight / 3;
}

/** A list of any length, of which only the rows near the anchor are drawn. Rows may wrap. */
export function Excerpt({ length, anchor, pageSize, label, row }: Props) {
  const words = useWords();
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<HTMLOListElement>(null);
  // Where the reader has paged to. It holds until the anchor moves.
  const [detour, setDetour] = useState({ anchor: -1, to: 0 });
  const centre = detour.anchor === anchor ? detour.to : anchor;
  const page = Math.floor(Math.min(centre, length - 1) / pageSize);
  const from = Math.max(page - 1, 0) * pageSize;
  const to = Math.min((page + 2) * pageSize, length);

  useLayoutEffect(() => {
    const centreRow = list.current?.children[centre - from];
    if (centreRow) reveal(scroller.current!, centreRow as HTMLElement);
  }, [centre, from]);

  return (
    <div class="excerpt" ref={scroller} tabIndex={0} role="group" aria-label={label}>
      {from > 0 && (
        <button class="pager" onClick={() => setDetour({ anchor, to: from - 1 })}>
          {words.earlier(count(from))}
        </button>
      )}
      <ol ref={list}>{Array.from({ length: to - from }, (_, offset) => row(from + offset))}</ol>
      {to < length && (
        <button class="pager" onClick={() => setDetour({ anchor, to })}>
          {words.later(count(length - to))}
        </button>
      )}
    </div>
  );
}
