// All that the reader can ask for. The buttons, the keys and the help are drawn from this table.
import { type Playback, SPEEDS } from './playback';
import { matchingStep, type Recording } from './trace/recording';
import { countBy } from './trace/search';
import type { Words } from './words/english';

export type CommandName = keyof Words['commands'];

export interface Command {
  /** As KeyboardEvent names them, with `Shift+` before a named key. */
  keys: string[];
  run: () => void;
  /** It means nothing for these traces. */
  isAbsent?: boolean;
}

export type Commands = Record<CommandName, Command>;

type PageActions = Record<'link' | 'theme' | 'language' | 'help', () => void>;

/** A run that has no departures keeps pace with the first that has. */
function toNextDeparture({ recordings, steps, move }: Playback) {
  const nextIn = ({ departures }: Recording, step: number): number | undefined =>
    (departures[countBy(departures, step)] ?? departures[0])?.step;
  const leader = recordings.findIndex(({ departures }) => departures.length > 0);
  const goal = nextIn(recordings[leader], steps[leader])!;
  move((run, step) => nextIn(run, step) ?? matchingStep(recordings[leader], goal, run));
}

/** From one pair's parting it goes to the next pair's. */
function toNextParting({ partings, steps, jump }: Playback) {
  const here = partings.findLastIndex((parting) => parting.every((step, at) => step === steps[at]));
  jump(partings[(here + 1) % partings.length]);
}

export function commandsOf(playback: Playback, page: PageActions): Commands {
  const { move, update, recordings, partings } = playback;
  const changeSpeed = (by: number) =>
    update(({ speed }) => ({ speed: SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed }));
  return {
    play: { keys: [' ', 'k'], run: playback.toggle },
    forward: { keys: ['ArrowRight', 'PageDown'], run: () => move((_, step) => step + 1) },
    back: { keys: ['ArrowLeft', 'PageUp'], run: () => move((_, step) => step - 1) },
    nextCallback: {
      keys: ['Shift+ArrowRight', 'n'],
      run: () =>
        move(({ callbacks }, step) => callbacks[countBy(callbacks, step)]?.step ?? Infinity),
    },
    previousCallback: {
      keys: ['Shift+ArrowLeft', 'p'],
      run: () =>
        move(({ callbacks }, step) => callbacks[countBy(callbacks, step - 1) - 1]?.step ?? 0),
    },
    start: { keys: ['Home'], run: () => move(() => 0) },
    end: { keys: ['End'], run: () => move(() => Infinity) },
    faster: { keys: ['+', '='], run: () => changeSpeed(1) },
    slower: { keys: ['-'], run: () => changeSpeed(-1) },
    departure: {
      keys: ['d'],
      isAbsent: recordings.every(({ departures }) => departures.length === 0),
      run: () => toNextDeparture(playback),
    },
    parting: { keys: ['f'], isAbsent: partings.length === 0, run: () => toNextParting(playback) },
    together: {
      keys: ['s'],
      isAbsent: recordings.length < 2,
      run: () => update(({ isTogether }) => ({ isTogether: !isTogether })),
    },
    skip: {
      keys: ['j'],
      isAbsent: !playback.hasInternalJobs,
      run: () => update(({ isSkipping }) => ({ isSkipping: !isSkipping })),
    },
    link: { keys: ['c'], run: page.link },
    theme: { keys: ['t'], run: page.theme },
    language: { keys: ['l'], run: page.language },
    help: { keys: ['?'], run: page.help },
  };
}

export function keyName(key: string) {
  return key
    .replace(' ', 'Space')
    .replace('ArrowRight', '→')
    .replace('ArrowLeft', '←')
    .replace(/^[a-z]$/, (letter) => letter.toUpperCase());
}

/** The command that a key press asks for, unless the press belongs to the browser or a control. */
export function commandFor(event: KeyboardEvent, commands: Commands) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const target = event.target as Element;
  if (target.closest('dialog') && event.key !== '?') return undefined;
  if (event.key === ' ' && target.closest('button, select')) return undefined;
  const key =
    event.key.length === 1
      ? event.key.toLowerCase()
      : `${event.shiftKey ? 'Shift+' : ''}${event.key}`;
  return Object.values(commands).find(({ keys, isAbsent }) => !isAbsent && keys.includes(key));
}
