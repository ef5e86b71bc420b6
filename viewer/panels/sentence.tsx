import { isInternalStep } from '../trace/recording';
import { useWords } from '../words';
import { explain } from '../words/explain';
import { takeover } from '../words/explain-tree';
import { count } from '../words/format';
import { joined } from '../words/phrase';
import { ActorLine } from './actor-line';
import { hueOf } from './entry';
import type { View } from './panel';

/** A figure stays on one line with its unit. */
const SHORT = 10;
const ALARMS = new Set(['throw', 'error', 'cut']);

interface Props extends View {
  /** A screen reader could not keep up with playing, or with several players at once. */
  isAnnounced: boolean;
}

export function Sentence({ isAnnounced, ...view }: Props) {
  const { recording, step } = view;
  const words = useWords();
  const { event, callback, item, position } = recording.steps[step];
  const isDeparture = event.e === 'departure';
  const isFailure =
    ('status' in event && event.status !== 0) ||
    (event.e === 'return' && event.failed) ||
    (event.e === 'test' && event.outcome === 'failed');
  const isAlarm = ALARMS.has(event.e) || isFailure;
  const usualHue = callback?.queue ?? (item ? hueOf(item) : position.phase);
  const hue = isDeparture ? 'departure' : isAlarm ? 'alarm' : usualHue;
  return (
    <section class="why" data-hue={hue} aria-label={words.panels.why}>
      {recording.actors.length > 1 && <ActorLine {...view} />}
      <p aria-live={isAnnounced ? 'polite' : 'off'} aria-atomic>
        {joined(takeover(recording, step, words), explain(recording, step, words)).map(
          (part, index) =>
            index % 2 ? <b class={part.length < SHORT ? 'short' : undefined}>{part}</b> : part,
        )}
      </p>
      {isDeparture && <span class="tag">{words.departure}</span>}
      {isInternalStep(recording, step) && <span class="tag">{words.internalJob}</span>}
      {callback && <span class="caption">{words.callback(count(callback.number))}</span>}
    </section>
  );
}
