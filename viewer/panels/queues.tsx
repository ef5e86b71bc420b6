import { queueSizeAt } from '../trace/recording';
import { useWords } from '../words';
import { Entries, Size } from './entry';
import { Panel, type View } from './panel';

const NODE = {
  jobs: ['ticks', 'microtasks'],
  tasks: ['timers', 'pending', 'poll', 'check', 'close'],
};
const BROWSER = { jobs: ['microtasks'], tasks: ['tasks', 'frames', 'idle'] };

function Queue({ view, name }: { view: View; name: string }) {
  const { recording, step, actor } = view;
  const label = useWords().names.queue(name);
  const lane = actor.queues.get(name);
  const isServed = recording.steps[step].callback?.queue === name;
  return (
    <div class="queue" data-hue={name} aria-current={isServed}>
      <h4>
        {label} <Size of={queueSizeAt(recording, name, step)} />
      </h4>
      <Entries view={view} lane={lane} label={label} />
    </div>
  );
}

export function Queues(view: View) {
  const words = useWords();
  const { jobs, tasks } = view.recording.loop === 'browser' ? BROWSER : NODE;
  const others = [...view.actor.queues.keys()].filter(
    (name) => !jobs.includes(name) && !tasks.includes(name),
  );
  const rows = (names: string[]) =>
    names.map((name) => <Queue key={name} view={view} name={name} />);
  return (
    <Panel name="queues" aside={<p class="caption">{words.betweenCallbacks}</p>}>
      <div class="rows" data-loop={view.recording.loop}>
        {rows(jobs)}
        <p class="caption divider">{words.inPhases}</p>
        {rows([...tasks, ...others])}
      </div>
    </Panel>
  );
}
