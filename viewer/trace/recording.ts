// A trace as the panels read it. A step is a position of the player; a callback spans several.
import type { EventOf, Header, Place, Term, TraceEvent } from './events';
import type { Lane } from './lane';
import type { Page } from './page';
import { countBy, countUpTo } from './search';

export interface ItemState {
  step: number;
  t: number;
  detail: string | undefined;
  /** A timer's, in milliseconds. */
  delay: number | undefined;
  /** It is at work, but does not keep the loop alive. */
  isUnref: boolean;
}

/** The kinds that the player has words for, as src/record/kinds.h names them. */
export const KINDS = [
  'script',
  'beforeExit',
  'exit',
  'rejections',
  'uncaughtException',
  'timer',
  'postTask',
  'signal timeout',
  'then',
  'await',
  'queueMicrotask',
  'MutationObserver',
] as const;

/** Anything that can run. As an ItemState, it is as it was when made. */
export interface Item extends ItemState {
  id: number;
  kind: (typeof KINDS)[number] | undefined;
  /** Only to be shown. */
  kindName: string;
  is: Term<'class'>;
  /** It is a request that the thread pool works on. */
  pool: boolean;
  /** It is no new task, but the rest of one whose microtasks have run. */
  continues: boolean;
  name: string | undefined;
  at: Place | undefined;
  /** The first queue that it enters, which gives it its colour. */
  queue: Term<'queue'> | undefined;
  changes: ItemState[] | undefined;
  work: EventOf<'work'>[] | undefined;
  endStep: number;
  /** Its first run. */
  callback: Callback | undefined;
}

export interface Callback {
  item: Item;
  /** Its number among its actor's, from 1. */
  number: number;
  queue: Term<'queue'>;
  step: number;
  lastStep: number;
  /** Where it first entered the program's code. */
  entry: Place | undefined;
  firstStatement: Place | undefined;
  hasPrinted: boolean;
  /** Its actor ended inside it, as by `process.exit`. */
  isUnfinished: boolean;
  /** Whether an uncaught exception came since the last callback that was no handler of one. */
  followsThrow: boolean;
  /** The messages that it received, in order. */
  receipts: Shown<'receive'>[] | undefined;
}

export interface Frame {
  name: string;
  isTopLevel: boolean;
  at: Place;
  caller: Frame | undefined;
  depth: number;
}

export interface Position {
  hasBegun: boolean;
  turn: number;
  phase: string | undefined;
  /** The phases just before this one in which nothing happened. */
  passed: string[];
}

/** The player adds one to the recorded events, for the first step. */
export type StepEvent = TraceEvent | { t: number; e: 'start' };

export interface Step {
  event: StepEvent;
  actor: Actor;
  /** What the event is about. */
  item: Item | undefined;
  callback: Callback | undefined;
  frame: Frame | undefined;
  position: Position;
  /** The latest place in the source, this step's or an earlier one's. */
  place: Place | undefined;
}

export type SourceFile = EventOf<'file'> & { name: string };

export interface OutputLine {
  step: number;
  fd: number;
  callback: Callback | undefined;
  /** A line can take several writes. */
  writes: { step: number; text: string }[];
}

/** An event, and the step that shows it. */
export type Shown<Kind extends TraceEvent['e']> = EventOf<Kind> & { step: number };

export const WAITS = ['timers', 'events', 'io', 'pool', 'promises'] as const;
export type Wait = (typeof WAITS)[number];

/** A process or a worker, with a loop of its own. Its steps are numbered as the whole run's. */
export interface Actor {
  id: number;
  parent: Actor | undefined;
  kind: Term<'actor'>;
  /** No other actor of the run has it. */
  name: string;
  /** It only starts the program or its tests, as npm does. */
  isRunner: boolean;
  steps: number[];
  callbacks: Callback[];
  files: Map<number, SourceFile>;
  queues: Map<string, Lane>;
  waits: Record<Wait, Lane>;
  heap: Shown<'heap'>[];
  /** Only where the DOM is used. */
  page: Page | undefined;
  tests: Test[];
}

/** From the step that sends a message or starts an actor, to the one where that arrives. */
export interface Arrow {
  kind: 'message' | 'start';
  from: number;
  to: number;
}

/** A test case, or with no name a test file. */
export interface Test {
  file: string;
  name: string | undefined;
  outcome: Term<'outcome'>;
  step: number;
  endStep: number;
}

export interface Recording extends Required<Pick<Header, 'loop' | 'args' | 'calls'>> {
  steps: Step[];
  /** For each event, the step that shows it. The header is event 0. */
  stepOfEvent: number[];
  /** In order of their starts. */
  actors: Actor[];
  callbacks: Callback[];
  output: OutputLine[];
  /** Some command could print to the run's output without being recorded. */
  mayLackOutput: boolean;
  departures: Shown<'departure'>[];
  /** Uncaught exceptions and unhandled rejections. */
  errors: Shown<'error'>[];
  /** In order of arrival. */
  arrows: Arrow[];
  /** By the step at either end. */
  arrowsAt: Map<number, Arrow[]>;
  /** The cases, and the files that failed outside them. */
  tests: Test[];
}

export function stateAt(item: Item, step: number): ItemState {
  return item.changes?.[countBy(item.changes, step) - 1] ?? item;
}

export const isJobQueue = (queue: string) => queue === 'ticks' || queue === 'microtasks';

/** A tick or microtask that ran none of the program's code and printed nothing, as a stream's do. */
export function isInternalJob({ calls }: Recording, item: Item | undefined) {
  const callback = item?.callback;
  if (!calls || !callback) return false;
  return isJobQueue(callback.queue) && !callback.entry && !callback.hasPrinted;
}

/** The first step of a statement is the program's, whatever it queues. */
export function isInternalStep(recording: Recording, step: number) {
  const { item, frame } = recording.steps[step];
  return (
    isInternalJob(recording, item) && (!frame || frame === ownStep(recording, step, -1)?.frame)
  );
}

/** How many steps `actor` has taken by `step`. */
export const stepsTaken = (actor: Actor, step: number) => countUpTo(actor.steps, step, Number);

/** The step just before or after this one in the same actor. */
export function ownStep({ steps }: Recording, step: number, by: -1 | 1): Step | undefined {
  const { actor } = steps[step];
  return steps[actor.steps[stepsTaken(actor, step) - 1 + by]];
}

export function callbackBefore({ steps }: Recording, step: number): Callback | undefined {
  const { callbacks } = steps[step].actor;
  return callbacks[countBy(callbacks, step - 1) - 1];
}

export function queueSizeAt({ steps }: Recording, queue: string, step: number) {
  return steps[step].actor.queues.get(queue)?.sizeAt(step) ?? 0;
}

/** The text of a line as far as it was written by `step`. */
export function textAt({ writes }: OutputLine, step: number) {
  return writes
    .slice(0, countBy(writes, step))
    .map((write) => write.text)
    .join('');
}
