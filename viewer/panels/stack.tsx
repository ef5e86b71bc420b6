import type { Frame } from '../trace/recording';
import { useWords } from '../words';
import { functionName } from '../words/explain';
import { count } from '../words/format';
import { Entry, Size, Where } from './entry';
import { Panel, type View } from './panel';

const MOST_FRAMES = 30;

export function Stack(view: View) {
  const words = useWords();
  const { frame: top, callback } = view.recording.steps[view.step];
  const frames: Frame[] = [];
  for (let frame = top; frame && frames.length < MOST_FRAMES; frame = frame.caller)
    frames.push(frame);
  const rest = (top?.depth ?? 0) - frames.length;
  return (
    <Panel name="stack" aside={<Size of={top?.depth ?? 0} />}>
      <ol class="frames" data-hue={callback?.queue}>
        {frames.map((frame) => (
          <li key={frame.depth}>
            <b>{functionName(frame, words)}</b>{' '}
            <Where view={view} at={frame.at} isFileKnown={view.actor.files.size === 1} />
          </li>
        ))}
        {rest > 0 && <li class="more">{words.more(count(rest))}</li>}
      </ol>
      <div class="running">
        {callback ? (
          <Entry key={callback.number} view={view} item={callback.item} />
        ) : (
          <p class="vacant">{words.empty}</p>
        )}
      </div>
    </Panel>
  );
}
