import type { ComponentChildren } from 'preact';
import type { Place } from '../trace/events';
import type { Lane, Stay } from '../trace/lane';
import { isInternalJob, type Item, stateAt } from '../trace/recording';
import { useWords } from '../words';
import { clip, count, placeName } from '../words/format';
import { gistOf } from './gist';
import type { View } from './panel';

const MOST_ENTRIES = 20;

/** The name of an item's colour in the style sheet: the queue that it is bound for. */
export function hueOf({ queue, is, kind }: Item) {
  if (is === 'handle') return 'poll';
  if (queue) return queue;
  if (is === 'microtask') return 'microtasks';
  return kind === 'timer' ? 'timers' : 'poll';
}

/** Where there is little room, it is the file's name that gives way. */
export function Where({ view, at, isFileKnown }: { view: View; at: Place; isFileKnown?: boolean }) {
  return (
    <small class="where">
      {!isFileKnown && <span>{view.actor.files.get(at[0])?.name}</span>}:{at[1]}
    </small>
  );
}

interface EntryProps {
  view: View;
  item: Item;
  children?: ComponentChildren;
}

/** An item, wherever it is. motion.ts follows it from panel to panel by `data-item`. */
export function Entry({ view, item, children }: EntryProps) {
  const { recording, step, actor, jump } = view;
  const words = useWords();
  const { detail: recorded, isUnref } = stateAt(item, step);
  const detail = recorded && words.names.detail(recorded, item);
  const kind = words.names.kind(item.kindName);
  const place = item.at && placeName(actor, item.at);
  const isInShownFile = item.at?.[0] === recording.steps[step].place?.[0];
  // The end of a path says the most, and the title holds all of it.
  const shortDetail = item.pool ? detail?.replace(/^\/.*\/(?=.)/s, '…/') : detail;
  const label = [shortDetail, item.name].filter(Boolean).join(' ');
  const gist = gistOf(actor, item);
  const summary = [kind, detail, item.name, place].filter(Boolean).join(' ');
  return (
    <button
      class="entry"
      data-item={item.id}
      data-hue={hueOf(item)}
      data-internal={isInternalJob(recording, item)}
      title={`${clip(summary, 300)}\n${words.goToOrigin}`}
      onClick={() => jump(item.step)}
    >
      <b>{clip(kind, 80)}</b> {label && <span class="label">{clip(label, 80)} </span>}
      {gist && <span class="gist" data-code={gist} />}
      {isUnref && <i title={words.unref}>unref </i>}
      {item.at && <Where view={view} at={item.at} isFileKnown={isInShownFile} />}
      {children}
    </button>
  );
}

interface EntriesProps {
  view: View;
  lane: Lane | undefined;
  label: string;
  note?: (stay: Stay) => ComponentChildren;
}

/** The head of a lane. */
export function Entries({ view, lane, label, note }: EntriesProps) {
  const words = useWords();
  const head = lane?.headAt(view.step, MOST_ENTRIES) ?? [];
  const rest = (lane?.sizeAt(view.step) ?? 0) - head.length;
  return (
    <ol class="entries" aria-label={label}>
      {head.map((stay) => (
        <li key={stay.item.id}>
          <Entry view={view} item={stay.item}>
            {note?.(stay)}
          </Entry>
        </li>
      ))}
      {rest > 0 && <li class="more">{words.more(count(rest))}</li>}
    </ol>
  );
}

export function Size({ of }: { of: number }) {
  return of > 0 ? <span class="size">{count(of)}</span> : null;
}
