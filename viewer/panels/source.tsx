import { useState } from 'preact/hooks';
import type { SourceFile, Step } from '../trace/recording';
import { useWords } from '../words';
import { Code } from './code';
import { hueOf } from './entry';
import { Excerpt } from './excerpt';
import { linesOf } from './highlight';
import { Panel, type View } from './panel';

const MOST_TABS = 3;
const MOST_CALLERS = 30;

/** The lines of a file that matter at a step: running, calling, or where the step's item was made. */
function marksOf({ frame, item, event, place }: Step, file: number) {
  const marks = new Map<number, 'current' | 'caller' | 'origin'>();
  let caller = frame?.caller;
  for (let left = MOST_CALLERS; caller && left > 0; caller = caller.caller, left--) {
    if (caller.at[0] === file) marks.set(caller.at[1], 'caller');
  }
  const hasEnded = event.e === 'done' || event.e === 'return';
  if (!frame && !hasEnded && item?.at?.[0] === file) marks.set(item.at[1], 'origin');
  const current = (event.e === 'error' && event.at) || (frame && place);
  if (current?.[0] === file) marks.set(current[1], 'current');
  return marks;
}

interface FilesProps {
  files: [number, SourceFile][];
  shown: number;
  show: (id: number) => void;
}

function Files({ files, shown, show }: FilesProps) {
  const words = useWords();
  if (files.length > MOST_TABS) {
    return (
      <select
        aria-label={words.file}
        value={shown}
        onChange={(event) => show(Number(event.currentTarget.value))}
      >
        {files.map(([id, { name, path }]) => (
          <option key={id} value={id} title={path}>
            {name}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div class="tabs" role="group" aria-label={words.file}>
      {files.map(([id, { name, path }]) => (
        <button key={id} aria-pressed={id === shown} title={path} onClick={() => show(id)}>
          {name}
        </button>
      ))}
    </div>
  );
}

export function Source({ recording, step, actor }: View) {
  const words = useWords();
  const now = recording.steps[step];
  // A file that the reader chose stays until the next step.
  const [choice, setChoice] = useState({ step: -1, id: 0 });
  const id = choice.step === step ? choice.id : (now.place?.[0] ?? 0);
  const file = actor.files.get(id);
  const files = [...actor.files].filter(([other, { text }]) => text !== undefined || other === id);

  const lines = file?.text === undefined ? undefined : linesOf(file);
  const marks = marksOf(now, id);
  const hue = now.callback?.queue ?? (now.item && hueOf(now.item));
  const row = (index: number) => {
    const mark = marks.get(index + 1);
    return (
      <li
        key={index}
        data-line={index + 1}
        data-mark={mark}
        data-hue={mark && hue}
        aria-current={mark === 'current'}
      >
        <Code spans={lines![index]} column={mark === 'current' ? now.place![2] : 0} />
      </li>
    );
  };
  return (
    <Panel
      name="source"
      aside={<Files files={files} shown={id} show={(chosen) => setChoice({ step, id: chosen })} />}
    >
      {lines ? (
        <Excerpt
          key={`${actor.id} ${id}`}
          length={lines.length}
          anchor={now.place?.[0] === id ? now.place[1] - 1 : 0}
          pageSize={60}
          label={file!.name}
          row={row}
        />
      ) : (
        <p class="vacant">{words.noSource}</p>
      )}
    </Panel>
  );
}
