import { isJobQueue, type Step } from '../trace/recording';
import { useWords } from '../words';
import type { Words } from '../words/english';
import { count } from '../words/format';
import { Panel, type View } from './panel';

const NODE = ['timers', 'pending', 'idle', 'prepare', 'poll', 'check', 'close'];
const BROWSER = ['task', 'render', 'idle'];

const OUTER = 100;
const INNER = 47;
const MIDDLE = (OUTER + INNER) / 2;
/** In turns: how far the tip of each arrow leads its corners. */
const TIP = 0.018;

/** Turns count clockwise from the top. */
function pointAt(turns: number, radius: number) {
  const angle = turns * 2 * Math.PI;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)].map((length) => length.toFixed(2));
}

function arrowPath(from: number, to: number) {
  return `M${pointAt(from, OUTER)} A${OUTER},${OUTER} 0 0 1 ${pointAt(to, OUTER)}
    L${pointAt(to + TIP, MIDDLE)} L${pointAt(to, INNER)}
    A${INNER},${INNER} 0 0 0 ${pointAt(from, INNER)} L${pointAt(from + TIP, MIDDLE)} Z`;
}

function turnOf({ position }: Step, words: Words) {
  if (position.phase) return position.turn > 0 ? words.turn(count(position.turn)) : words.firstPass;
  return position.hasBegun ? words.stopped : words.notStarted;
}

/** What goes on that is no phase's own work. */
function activityOf({ callback, event }: Step, words: Words) {
  if (event.e === 'sleep') return words.asleep;
  if (callback?.queue === 'main') return words.names.kind(callback.item.kindName);
  return callback && isJobQueue(callback.queue) ? words.names.queue(callback.queue) : undefined;
}

export function Ring({ recording, step, actor }: View) {
  const words = useWords();
  const now = recording.steps[step];
  const isBrowser = recording.loop === 'browser';
  const phases = isBrowser ? BROWSER : NODE;
  const turn = turnOf(now, words);
  const activity = activityOf(now, words);
  const label = [turn, words.names.phase(now.position.phase ?? ''), activity]
    .filter(Boolean)
    .join(', ');
  return (
    <Panel name="loop" aside={recording.actors.length > 1 && <p class="owner">{actor.name}</p>}>
      <svg class="ring" viewBox="-102 -102 204 204" role="img" aria-label={label}>
        {/* Node's idle phase runs no callbacks, and is as grey as prepare. */}
        {phases.map((phase, index) => {
          const [x, y] = pointAt(index / phases.length, MIDDLE);
          const from = (index - 0.5) / phases.length - TIP / 2;
          return (
            <g
              key={phase}
              data-hue={isBrowser || phase !== 'idle' ? phase : 'prepare'}
              data-passed={now.event.e === 'phase' && now.position.passed.includes(phase)}
              aria-current={phase === now.position.phase}
            >
              <path d={arrowPath(from, from + 1 / phases.length)} />
              <text x={x} y={y}>
                {words.names.phase(phase)}
              </text>
            </g>
          );
        })}
        <g class="hub" data-hue={now.callback?.queue} data-active={activity !== undefined}>
          <circle r={INNER - 4} />
          <text class="turn" y={activity ? -10 : 0}>
            {turn}
          </text>
          <text class="activity" y={9}>
            {activity}
          </text>
        </g>
      </svg>
    </Panel>
  );
}
