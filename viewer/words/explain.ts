// Chooses the sentence for a step. It looks only at what was recorded: what ran before, and what
// the queues hold. It predicts nothing.
import type { EventOf, Subject } from '../trace/events';
import {
  type Callback,
  callbackBefore,
  type Frame,
  isJobQueue,
  type Item,
  ownStep,
  queueSizeAt,
  type Recording,
  stateAt,
} from '../trace/recording';
import type { Words } from './english';
import { whyInPage } from './explain-page';
import { whyInTree } from './explain-tree';
import { clip, duration, itemName, placeName, printable } from './format';
import type { Phrase } from './phrase';

type Why = Words['why'];

const LONGEST_QUOTE = 200;
/** A cut may fall inside any callback. One that has run for this long was in the way. */
const BLOCKED_US = 100_000;

export function functionName(frame: Frame | undefined, words: Words) {
  if (frame?.isTopLevel) return words.topLevel;
  return clip(frame?.name || words.anonymous, 48);
}

const delayOf = (timer: Item, step: number) => `${stateAt(timer, step).delay ?? '?'} ms`;

function subjectName(subject: Subject, { subjects }: Words) {
  const { kind, is, role, delay, frame, ordinal, file, line } = subject;
  if (frame) return subjects.frame(frame);
  const name = role && Object.hasOwn(subjects.roles, role) ? subjects.roles[role] : kind;
  const timed = delay === undefined ? name : `${delay} ms ${name}`;
  const placed = subjects.named(file ? `${timed} (${file}:${line})` : timed, ordinal, is);
  return is === 'handle' ? subjects.eventOf(placed) : placed;
}

/** Release 0.1 recorded only the English text, which also stands for a later release's kinds. */
export function departureText(event: EventOf<'departure'>, words: Words) {
  const { kind, ms = '?', subject, until, text } = event;
  if (!kind || !subject || !Object.hasOwn(words.departures, kind)) return printable(text);
  const other = until && subjectName(until, words);
  return printable(words.departures[kind](subjectName(subject, words), `${ms} ms`, other));
}

function whyMainRuns({ kind, kindName }: Item, why: Why) {
  if (kind === 'script' || kind === 'beforeExit' || kind === 'rejections') return why[kind]();
  if (kind === 'exit') return why.exitEvent();
  return kind === 'uncaughtException' ? why.uncaught() : why.callback(kindName);
}

function whyJobRuns(recording: Recording, { queue, step }: Callback, why: Why) {
  const previous = callbackBefore(recording, step);
  if (recording.loop === 'node10' && previous?.queue === 'timers') return why.node10TimersDrain();
  if (recording.loop === 'node10' && previous?.queue === 'check')
    return why.node10ImmediatesDrain();
  if (queue === 'ticks') {
    if (queueSizeAt(recording, 'microtasks', step) > 0) return why.tickBeforeMicrotasks();
    if (previous?.queue === 'microtasks') return why.tickAfterMicrotasks();
    return previous?.queue === 'ticks' ? why.nextTick() : why.tick();
  }
  if (queueSizeAt(recording, 'ticks', step) > 0) {
    return previous?.item.kind === 'script' ? why.moduleMicrotask() : why.microtaskBeforeTicks();
  }
  if (previous?.queue === 'microtasks') return why.nextMicrotask();
  return recording.loop === 'browser' ? why.browserMicrotask() : why.microtask();
}

/** Whether another callback of its queue has run in this phase. */
function followsInPhase(recording: Recording, { queue, step }: Callback) {
  const { position } = recording.steps[step];
  let previous = callbackBefore(recording, step);
  while (previous && isJobQueue(previous.queue))
    previous = callbackBefore(recording, previous.step);
  return previous?.queue === queue && recording.steps[previous.step].position === position;
}

function whyCallbackRuns(recording: Recording, callback: Callback, why: Why) {
  const { item, queue, step } = callback;
  if (queue === 'main') return whyMainRuns(item, why);
  if (isJobQueue(queue)) return whyJobRuns(recording, callback, why);

  if (queueSizeAt(recording, 'ticks', step) + queueSizeAt(recording, 'microtasks', step) > 0) {
    if (callback.followsThrow) return why.skippedDrain();
    if (recording.loop === 'node10' && queue === 'timers') return why.node10Timer();
    if (recording.loop === 'node10' && queue === 'check') return why.node10Immediate();
  }
  const name = itemName(item);
  switch (queue) {
    case 'timers':
      return why.timer(delayOf(item, step), duration(recording.steps[step].event.t - item.t));
    case 'check':
      return followsInPhase(recording, callback) ? why.nextImmediate() : why.immediate();
    case 'poll':
      return item.is === 'request' ? why.request(name) : why.handle(name);
    case 'pending':
      return why.pending(name);
    case 'close':
      return why.closed(name);
    case 'tasks': {
      const first = recording.steps[step].actor.queues.get(queue)?.headAt(step - 1, 1)[0];
      return first && first.item !== item ? why.overtakingTask(name) : why.task(name);
    }
    case 'frames':
      return why.frame();
    case 'idle':
      return why.idle();
    default:
      return why.fromQueue(name, queue);
  }
}

const isReaction = ({ kind }: Item) => kind === 'then' || kind === 'await';

function whyMade(item: Item, why: Why) {
  if (item.kind === 'timer') return why.setTimer(delayOf(item, item.step));
  if (isReaction(item)) return why.awaitPromise(itemName(item));
  if (item.is === 'request') return why.startRequest(itemName(item));
  return item.is === 'handle' ? why.openHandle(itemName(item)) : why.make(itemName(item));
}

function whyQueued(item: Item, { queue, late }: EventOf<'queue'>, step: number, why: Why) {
  const name = itemName(item);
  if (late) return why.queueLate(name);
  if (isReaction(item)) return item.step === step ? why.queueSettled(name) : why.settle(name);
  if (item.kind === 'timer' && item.step === step) return why.timerAtOnce();
  if (item.kind === 'timer') return why.timerDue(delayOf(item, step), queue);
  if (queue === 'ticks') return why.queueTick();
  if (item.kind === 'queueMicrotask') return why.queueMicrotask();
  if (queue === 'tasks') return why.queueTask(name);
  if (queue === 'check') return why.queueImmediate();
  if (queue === 'frames') return why.queueFrame();
  if (queue === 'idle') return why.queueIdle();
  if (queue === 'poll') return why.ready(name);
  return queue === 'close' ? why.closing(name) : why.queue(name, queue);
}

function whyError({ origin, handled, message }: EventOf<'error'>, why: Why) {
  const quote = printable(clip(message, LONGEST_QUOTE));
  if (origin === 'unhandledRejection')
    return handled ? why.handledRejection(quote) : why.rejection(quote);
  return handled ? why.handledException(quote) : why.exception(quote);
}

function whyCut(event: EventOf<'cut'>, isBlocked: boolean, why: Why) {
  const detail = clip(event.detail || event.why, LONGEST_QUOTE);
  if (event.why === 'truncated') return why.truncated();
  if (event.why === 'limit') return why.cutLimit(detail);
  if (event.why === 'timeout') return (isBlocked ? why.cutBlocked : why.cutTimeout)(detail);
  if (event.why === 'interrupt') return why.cutInterrupt(detail);
  return event.why === 'crash' ? why.cutCrash(detail) : why.cut(detail);
}

export function explain(recording: Recording, step: number, words: Words): Phrase {
  const { why } = words;
  const { event, actor, item, callback, frame, position } = recording.steps[step];
  const before = ownStep(recording, step, -1)!;
  const inPage = whyInPage(recording, step, words);
  if (inPage) return inPage;
  switch (event.e) {
    case 'run':
      return whyCallbackRuns(recording, callback!, why);
    case 'make':
      return whyMade(item!, why);
    case 'queue':
      return whyQueued(item!, event, step, why);
    case 'unqueue':
    case 'end':
      if (item!.is === 'task' && item!.endStep === step) return why.cancel(itemName(item!));
      return why[event.e](itemName(item!));
    case 'call':
      return (event.resumed ? why.resume : why.call)(functionName(frame, words));
    case 'line':
      return why.line(placeName(actor, frame!.at));
    case 'return': {
      const { paused } = event;
      const sentence = paused === 'await' || paused === 'yield' ? why[paused] : why.return;
      return sentence(functionName(before.frame, words));
    }
    case 'done':
      return (item!.kind === 'script' ? why.scriptDone : why.done)(duration(event.us));
    case 'skip':
    case 'output':
      return why[event.e]();
    case 'phase':
      if (position.passed.length > 0) return why.phaseAfter(event.name, position.passed);
      return (position.turn > before.position.turn ? why.newTurn : why.phase)(event.name);
    case 'sleep':
      return typeof event.ms !== 'number' ? why.sleepForIo() : why.sleep(duration(event.ms * 1e3));
    case 'wake': {
      const slept = duration(event.t - before.event.t);
      if (event.events === 0) return why.wakeOnTime(slept);
      // A descriptor of the runtime's own, such as the collector's timer, wakes it too.
      const next = ownStep(recording, step, 1)?.event.e;
      return next === 'phase' || next === 'sleep' ? why.wakeInVain(slept) : why.wake(slept);
    }
    case 'error':
      return whyError(event, why);
    case 'departure':
      return why.departure(departureText(event, words));
    case 'exit':
      if (event.why === 'exit') return why.exitCalled(event.status);
      return event.why === 'error' ? why.exitError(event.status) : why.exitEmpty(event.status);
    case 'cut':
      return whyCut(
        event,
        callback !== undefined && event.t - recording.steps[callback.step].event.t > BLOCKED_US,
        why,
      );
    default:
      return whyInTree(recording, step, words) ?? why.start();
  }
}
