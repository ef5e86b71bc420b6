// The address holds the step of each player, and the theme and language if they were chosen.
import { matchingStep } from './trace/matching';
import type { Recording } from './trace/recording';
import type { Language } from './words';

export type Theme = 'light' | 'dark';

export interface Link {
  steps: number[];
  theme: Theme | undefined;
  language: Language | undefined;
}

export const clampStep = ({ steps }: Recording, step: number) =>
  Math.min(Math.max(Math.trunc(step) || 0, 0), steps.length - 1);

/** Runs side by side open at the first departure, if one of them has any. */
function openingSteps(recordings: Recording[]) {
  const leader =
    recordings.length > 1 && recordings.find(({ departures }) => departures.length > 0);
  if (!leader) return [];
  const goal = leader.departures[0].step;
  return recordings.map((run) => run.departures[0]?.step ?? matchingStep(leader, goal, run));
}

export function readLink(recordings: Recording[], { hash }: { hash: string } = location): Link {
  const fields = new URLSearchParams(hash.slice(1));
  const numberOf = (name: string, player: number) => Number(fields.get(name)?.split(',')[player]);
  const opening = fields.has('step') || fields.has('callback') ? [] : openingSteps(recordings);
  const stepOf = ({ actors }: Recording, player: number) => {
    const actor = actors.find(({ id }) => id === (numberOf('actor', player) || 0));
    const callback = actor?.callbacks.find(({ number }) => number === numberOf('callback', player));
    return opening[player] ?? callback?.step ?? numberOf('step', player);
  };
  return {
    steps: recordings.map((recording, player) => clampStep(recording, stepOf(recording, player))),
    theme: (['light', 'dark'] as const).find((theme) => theme === fields.get('theme')),
    language: (['en', 'ja'] as const).find((language) => language === fields.get('lang')),
  };
}

export function hashOf({ steps, theme, language }: Link) {
  return `#step=${steps.join()}${theme ? `&theme=${theme}` : ''}${language ? `&lang=${language}` : ''}`;
}
