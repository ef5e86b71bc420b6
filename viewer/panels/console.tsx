import { type OutputLine, textAt } from '../trace/recording';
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

export function Console({ recording: { output, steps, actors }, step, jump }: View) {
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
      {/* The latest write is read from its first line, which is an error's message. */}
      <Excerpt
        length={length}
        anchor={length > 0 ? countBy(output, output[length - 1].step - 1) : 0}
        pageSize={25}
        label={words.panels.console}
        row={row}
      />
    </Panel>
  );
}
