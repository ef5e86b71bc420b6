// All that the reader can ask for. The buttons, the keys and the help are drawn from this table.
import { type Playback, SPEEDS } from './playback';
import { arrowsOf, farEnd } from './trace/arrows';
import { isFoldedAway } from './trace/folding';
import { matchingStep } from './trace/matching';
import type { Recording } from './trace/recording';
import { countBy, countUpTo } from './trace/search';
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

/** Along the arrow of this step, or else to where the next one arrives. */
function followArrow({ recordings, steps, chosen, jump }: Playback) {
  const [recording, step] = [recordings[chosen], steps[chosen]];
  const [arrow] = arrowsOf(recording, step);
  const { arrows } = recording;
  const next = arrows[countUpTo(arrows, step, ({ to }) => to)] ?? arrows[0];
  jump(steps.with(chosen, arrow ? farEnd(arrow, step) : (next?.to ?? step)));
}

/** The next step in sight that is another actor's. */
function nextActorStep(recording: Recording, step: number, isFolded: boolean) {
  const { steps } = recording;
  const isPassedOver = (at: number) =>
    steps[at].actor === steps[step].actor || (isFolded && isFoldedAway(recording, at));
  let next = step;
  while (next < steps.length && isPassedOver(next)) next++;
  return next;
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
    nextActor: {
      keys: ['a'],
      isAbsent: recordings.every(({ actors }) => actors.length === 1),
      run: () => move((run, step) => nextActorStep(run, step, playback.isFolded)),
    },
    arrow: {
      keys: ['m'],
      isAbsent: recordings.every(({ arrows }) => arrows.length === 0),
      run: () => followArrow(playback),
    },
    nextTest: {
      keys: ['e'],
      isAbsent: recordings.every(({ tests }) => tests.length === 0),
      run: () => move(({ tests }, step) => (tests[countBy(tests, step)] ?? tests[0])?.step ?? step),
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
    runners: {
      keys: ['r'],
      isAbsent: !recordings.some(({ actors }) => actors.some(({ isRunner }) => isRunner)),
      run: () => update(({ isFolded }) => ({ isFolded: !isFolded })),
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
