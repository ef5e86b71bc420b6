// Where each player is, and the ways to move it.
import { useEffect, useMemo, useState } from 'preact/hooks';
import { useFrame } from './framed';
import { clampStep, hashOf, type Link, readLink } from './link';
import { isFoldedAway } from './trace/folding';
import { isInternalJob, isInternalStep, type Recording } from './trace/recording';

export const SPEEDS = [0.5, 1, 2, 4, 8, 32];
const STEP_MS = 1200;
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 150;

export type Move = (recording: Recording, step: number) => number;

interface State extends Link {
  isPlaying: boolean;
  speed: number;
  /** Whether a move applies to all players, or only to the chosen one. */
  isTogether: boolean;
  chosen: number;
  /** Whether moves pass over internal jobs. */
  isSkipping: boolean;
  /** Whether runners have no lanes, and moves pass over their steps. */
  isFolded: boolean;
}

function destination(recording: Recording, from: number, move: Move, state: State) {
  const isPassedOver = (step: number) =>
    (state.isSkipping && isInternalStep(recording, step)) ||
    (state.isFolded && isFoldedAway(recording, step));
  for (let step = from; ;) {
    const next = clampStep(recording, move(recording, step));
    if (next === step || !isPassedOver(next)) return next;
    step = next;
  }
}

export function usePlayback(recordings: Recording[], partings: number[][]) {
  const hasInternalJobs = useMemo(
    () => recordings.some((run) => run.callbacks.some(({ item }) => isInternalJob(run, item))),
    [recordings],
  );
  const [state, setState] = useState<State>(() => ({
    ...readLink(recordings),
    isPlaying: false,
    speed: 1,
    isTogether: true,
    chosen: 0,
    isSkipping: false,
    isFolded: true,
  }));
  const update = (change: (now: State) => Partial<State>) =>
    setState((now) => ({ ...now, ...change(now) }));
  useFrame((appearance) => update(() => appearance));

  const moved = (now: State, move: Move) =>
    now.steps.map((step, player) =>
      now.isTogether || player === now.chosen
        ? destination(recordings[player], step, move, now)
        : step,
    );
  const isAtEnd = (now: State) =>
    moved(now, () => Infinity).every((last, player) => last === now.steps[player]);

  const stepMs = STEP_MS / state.speed;
  useEffect(() => {
    if (!state.isPlaying) return;
    const advance = (now: State) => {
      if (!now.isPlaying) return {};
      const steps = moved(now, (_, step) => step + 1);
      return { steps, isPlaying: !isAtEnd({ ...now, steps }) };
    };
    const timer = setInterval(() => update(advance), stepMs);
    return () => clearInterval(timer);
  }, [state.isPlaying, stepMs]);

  const hash = hashOf(state);
  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, '', hash), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [hash]);
  useEffect(() => {
    // By the time of the event, the timer above may have put the former address back.
    const follow = ({ newURL }: HashChangeEvent) =>
      update(() => ({ ...readLink(recordings, new URL(newURL)), isPlaying: false }));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [recordings]);

  return {
    ...state,
    recordings,
    partings,
    hasInternalJobs,
    stepMs,
    hash,
    update,
    move: (move: Move) => update((now) => ({ steps: moved(now, move), isPlaying: false })),
    /** Playing begins with a step, so that it answers at once. From the end it starts over. */
    toggle: () =>
      update((now) =>
        now.isPlaying
          ? { isPlaying: false }
          : { isPlaying: true, steps: moved(now, (_, step) => (isAtEnd(now) ? 0 : step + 1)) },
      ),
    /** A move that the browser's Back undoes. */
    jump(steps: number[]) {
      history.replaceState(null, '', hash);
      history.pushState(null, '', hashOf({ ...state, steps }));
      update(() => ({ steps, isPlaying: false }));
    },
  };
}

export type Playback = ReturnType<typeof usePlayback>;
