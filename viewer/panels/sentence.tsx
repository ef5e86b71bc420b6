import { useWords } from '../words';
import { explain } from '../words/explain';
import { count } from '../words/format';
import { hueOf } from './entry';
import type { View } from './panel';

const ALARMS = new Set(['error', 'cut', 'broken']);

interface Props extends View {
  /** A screen reader could not keep up with playing, or with several players at once. */
  isAnnounced: boolean;
  isParting: boolean;
}

export function Sentence({ recording, step, isAnnounced, isParting }: Props) {
  const words = useWords();
  const { event, callback, item, position } = recording.steps[step];
  const isDeparture = event.e === 'departure';
  const usualHue = callback?.queue ?? (item ? hueOf(item) : position.phase);
  const hue = isDeparture ? 'departure' : ALARMS.has(event.e) ? 'alarm' : usualHue;
  return (
    <section class="why" data-hue={hue} aria-label={words.panels.why}>
      <p aria-live={isAnnounced ? 'polite' : 'off'} aria-atomic>
        {explain(recording, step, words).map((part, index) => (index % 2 ? <b>{part}</b> : part))}
      </p>
      <div class="tags">
        {isParting && (
          <span class="tag" data-hue="parting">
            {words.commands.parting}
          </span>
        )}
        {isDeparture && <span class="tag">{words.departure}</span>}
        {callback && <span class="caption">{words.callback(count(callback.number))}</span>}
      </div>
    </section>
  );
}
