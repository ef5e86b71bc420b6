import { type OutputLine, type Recording, textAt } from '../trace/recording';
import { countBy } from '../trace/search';
import { useWords } from '../words';
import { clip, printable } from '../words/format';
import { Excerpt } from './excerpt';
import { Panel, type View } from './panel';

const LONGEST_LINE = 2000;

/** Nothing schedules the script, so its output leads to the statement that printed it. */
function originOf({ callback, step }: OutputLine) {
  return callback && callback.queue !== 'main' ? callback.item.step : step;
}

/** The latest write is read from its first line or, if it reports an error, from the message. */
function anchorAt({ output, errors, steps }: Recording, step: number) {
  const end = countBy(output, step);
  if (end > 0 && steps[output[end - 1].step].event.e === 'fold') return end - 1;
  const start = end > 0 ? countBy(output, output[end - 1].step - 1) : 0;
  const message = errors[countBy(errors, step) - 1]?.message.split('\n')[0];
  // The code that is quoted above an error may hold the same words.
  const found = output
    .slice(start, end)
    .findIndex(
      (line) => message && printable(textAt(line, step)).startsWith(message.split(':')[0]),
    );
  return start + Math.max(found, 0);
}

export function Console({ recording, step, jump }: View) {
  const { output, steps, actors } = recording;
  const words = useWords();
  const length = countBy(output, step);
  const row = (index: number) => {
    const line = output[index];
    return (
      <li
        key={index}
        data-hue={line.callback?.queue}
        data-fd={line.fd}
        aria-current={line.step === step}
      >
        <button title={words.goToOrigin} onClick={() => jump(originOf(line))}>
          {actors.length > 1 && <small class="owner">{steps[line.step].actor.name} </small>}
          {printable(clip(textAt(line, step), LONGEST_LINE))}
        </button>
      </li>
    );
  };
  return (
    <Panel name="console">
      {recording.mayLackOutput && <p class="unrecorded">{words.notices.unrecorded}</p>}
      <Excerpt
        length={length}
        anchor={anchorAt(recording, step)}
        pageSize={25}
        label={words.panels.console}
        row={row}
      />
    </Panel>
  );
}
