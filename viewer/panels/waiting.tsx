import type { Stay } from '../trace/lane';
import { stateAt, type Wait, WAITS } from '../trace/recording';
import { useWords } from '../words';
import { duration } from '../words/format';
import { Entries, Size } from './entry';
import { Panel, type View } from './panel';

const NODE_ONLY: Wait[] = ['io', 'pool'];

/** The loop notices a timer up to about this late even when it is free. */
const ON_TIME_US = 2000;

/** How much of a timer's delay has passed. */
function Elapsed({ view: { recording, step }, stay }: { view: View; stay: Stay }) {
  const words = useWords();
  const delayMs = stateAt(stay.item, step).delay;
  if (!delayMs) return null;
  const waited = recording.steps[step].event.t - stay.item.t;
  const late = waited - delayMs * 1e3;
  // A timer that is refreshed is later than its delay says, with no lateness.
  const isRestarted = stay.step !== stay.item.step || stay.item.changes !== undefined;
  return (
    <>
      {late > ON_TIME_US && !isRestarted && <em>{words.overdue(duration(late))}</em>}
      <span class="elapsed" style={{ scale: `${Math.min(waited / (delayMs * 1e3), 1)} 1` }} />
    </>
  );
}

function Work({ view: { recording, step }, stay }: { view: View; stay: Stay }) {
  const words = useWords();
  const now = recording.steps[step].event.t;
  const since = recording.steps[stay.step].event.t;
  const spells = stay.item.work?.filter(({ t }) => t >= since) ?? [];
  if (spells.length === 0) return null;
  const [{ start, finish, thread }] = spells;
  if (now < start) return <em>{words.awaitsThread}</em>;
  return <em>{now < finish ? words.onThread(thread) : words.workDone}</em>;
}

export function Waiting(view: View) {
  const words = useWords();
  const { loop } = view.recording;
  const { waits } = view.actor;
  const isUsual = (wait: Wait) =>
    wait !== 'events' && !(loop === 'browser' && NODE_ONLY.includes(wait));
  const shown = WAITS.filter((wait) => isUsual(wait) || waits[wait].isUsed);
  const noteOf = (wait: Wait) => (stay: Stay) => {
    if (wait === 'timers') return <Elapsed view={view} stay={stay} />;
    return wait === 'pool' && <Work view={view} stay={stay} />;
  };
  return (
    <Panel name="waiting">
      <div class="groups">
        {shown.map((wait) => (
          <div class="group" key={wait} data-unused={!waits[wait].isUsed}>
            <h4>
              {words.waits[wait]} <Size of={waits[wait].sizeAt(view.step)} />
            </h4>
            <Entries view={view} lane={waits[wait]} label={words.waits[wait]} note={noteOf(wait)} />
          </div>
        ))}
      </div>
    </Panel>
  );
}
