// The address holds the step of each player, and the theme and language if they were chosen.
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

export function readLink(recordings: Recording[]): Link {
  const fields = new URLSearchParams(location.hash.slice(1));
  const numberOf = (name: string, player: number) => Number(fields.get(name)?.split(',')[player]);
  const stepOf = (recording: Recording, player: number) =>
    recording.callbacks[numberOf('callback', player) - 1]?.step ?? numberOf('step', player);
  return {
    steps: recordings.map((recording, player) => clampStep(recording, stepOf(recording, player))),
    theme: (['light', 'dark'] as const).find((theme) => theme === fields.get('theme')),
    language: (['en', 'ja'] as const).find((language) => language === fields.get('lang')),
  };
}

export function hashOf({ steps, theme, language }: Link) {
  return `#step=${steps.join()}${theme ? `&theme=${theme}` : ''}${language ? `&lang=${language}` : ''}`;
}
