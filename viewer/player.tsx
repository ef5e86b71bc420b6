// The panels of one trace. Each is a function of the trace's index and a step, so going back or
// jumping costs what a step forward does.
import type { ComponentChildren } from 'preact';
import { useMotion } from './motion';
import { Console } from './panels/console';
import { DocumentTree } from './panels/document';
import { Heap } from './panels/heap';
import type { View } from './panels/panel';
import { Path } from './panels/path';
import { Queues } from './panels/queues';
import { Ring } from './panels/ring';
import { Sentence } from './panels/sentence';
import { Source } from './panels/source';
import { Stack } from './panels/stack';
import { TestChooser } from './panels/tests';
import { Waiting } from './panels/waiting';
import { useWords } from './words';
import { loopName } from './words/format';

/** How the run ended, unless that was well. */
function Notice({ recording, jump }: View) {
  const { notices } = useWords();
  const { event } = recording.steps.at(-1)!;
  const last = recording.steps.length - 1;
  const notice = (text: string, step: number) => (
    <button class="tag notice" data-hue="alarm" onClick={() => jump(step)}>
      {text}
    </button>
  );
  if (event.e === 'cut')
    return notice(event.why === 'truncated' ? notices.truncated : notices.cut, last);
  if (event.e !== 'exit' || event.status === 0) return null;
  const cause = (event.why === 'error' && recording.errors.at(-1)?.step) || last;
  return notice(notices.failed(event.status), cause);
}

interface TitleProps {
  label: string;
  view: View;
  isParting?: boolean;
}

export function Title({ label, view, isParting }: TitleProps) {
  const words = useWords();
  const { loop, args } = view.recording;
  return (
    <div class="title">
      <h2>{label || args.join(' ')}</h2>
      <span class="tag">{loop === 'browser' ? words.browser : loopName(loop)}</span>
      <Notice {...view} />
      <TestChooser {...view} />
      {isParting && (
        <span class="tag" data-hue="parting">
          {words.commands.parting}
        </span>
      )}
    </div>
  );
}

interface Props {
  label: string;
  view: View;
  motionMs: number;
  isAnnounced: boolean;
  isChosen: boolean;
  choose: () => void;
  /** Beside others, a player has its own title and timeline. */
  children?: ComponentChildren;
}

export function Player({ label, view, motionMs, isAnnounced, isChosen, choose, children }: Props) {
  const element = useMotion(view, motionMs);
  const { page } = view.actor;
  return (
    <article
      class="player"
      ref={element}
      aria-label={label}
      data-chosen={isChosen}
      data-tree={view.recording.actors.length > 1}
      data-page={page !== undefined}
      onFocusIn={choose}
      onPointerDown={choose}
    >
      <div class="panels">
        {children}
        <Sentence {...view} isAnnounced={isAnnounced} />
        <Source {...view} />
        {page && <DocumentTree {...view} page={page} />}
        {page && <Path {...view} page={page} />}
        <Stack {...view} />
        <Ring {...view} />
        <Queues {...view} />
        <Waiting {...view} />
        <Console {...view} />
        <Heap {...view} />
      </div>
    </article>
  );
}
