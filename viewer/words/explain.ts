// Chooses the sentence for a step. It looks only at what was recorded: what ran before, and what
// the queues hold. It predicts nothing.
import type { EventOf, Subject } from '../trace/events';
import { NEVER } from '../trace/lane';
import {
  type Callback,
  callbackBefore,
  type Frame,
  isJobQueue,
  type Item,
  ownStep,
  queueSizeAt,
  type Recording,
  type Step,
  WAITS,
} from '../trace/recording';
import type { Words } from './english';
import { whyFails } from './explain-failures';
import { whyInPage } from './explain-page';
import { delayOf, whyTimerIsSet, whyTimerRuns, whyWakes } from './explain-time';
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

function subjectName(subject: Subject, { subjects, names }: Words) {
  const { kind, is, role, delay, frame, ordinal, file, line } = subject;
  if (frame) return subjects.frame(frame);
  const name =
    role && Object.hasOwn(subjects.roles, role) ? subjects.roles[role] : names.kind(kind);
  const timed = delay === undefined ? name : subjects.timed(`${delay} ms`, name);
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

function whyMainRuns(
  { calls }: Recording,
  { item, entry, hasPrinted }: Callback,
  { why, names }: Words,
) {
  const { kind, kindName } = item;
  if (kind === 'script' && calls && !entry && !hasPrinted) return why.load();
  if (kind === 'script' || kind === 'beforeExit' || kind === 'rejections') return why[kind]();
  if (kind === 'exit') return why.exitEvent();
  return kind === 'uncaughtException' ? why.uncaught() : why.callback(names.kind(kindName));
}

function whyJobRuns(recording: Recording, { item, queue, step }: Callback, why: Why) {
  if (item.kind !== 'await' && recording.steps[step].frame?.isTopLevel) return why.module();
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

function whyCallbackRuns(recording: Recording, callback: Callback, words: Words) {
  const { why, names } = words;
  const { item, queue, step } = callback;
  if (queue === 'main') return whyMainRuns(recording, callback, words);
  if (isJobQueue(queue)) return whyJobRuns(recording, callback, why);

  if (queueSizeAt(recording, 'ticks', step) + queueSizeAt(recording, 'microtasks', step) > 0) {
    if (callback.followsThrow) return why.skippedDrain();
    if (recording.loop === 'node10' && queue === 'timers') return why.node10Timer();
    if (recording.loop === 'node10' && queue === 'check') return why.node10Immediate();
  }
  const name = itemName(item, words);
  switch (queue) {
    case 'timers':
      return whyTimerRuns(recording, item, step, words);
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
      return why.fromQueue(name, names.queue(queue));
  }
}

const isReaction = ({ kind }: Item) => kind === 'then' || kind === 'await';

/** It is made by a callback that the program does not outlive. */
function isTooLate({ item, callback }: Step) {
  const isLast = callback?.isUnfinished || callback?.item.kind === 'exit';
  return (
    isLast &&
    item!.is !== 'handle' &&
    item!.is !== 'request' &&
    !item!.callback &&
    item!.endStep === NEVER
  );
}

function whyMade(item: Item, words: Words) {
  const { why } = words;
  if (isReaction(item)) return why.awaitPromise(itemName(item, words));
  if (item.is === 'request') return why.startRequest(itemName(item, words));
  return item.is === 'handle'
    ? why.openHandle(itemName(item, words))
    : why.make(itemName(item, words));
}

function whyQueued(item: Item, { queue, late }: EventOf<'queue'>, step: number, words: Words) {
  const { why, names } = words;
  const name = itemName(item, words);
  if (late) return why.queueLate(name);
  if (isReaction(item)) return item.step === step ? why.queueSettled(name) : why.settle(name);
  if (item.kind === 'timer' && item.step === step) return why.timerAtOnce();
  if (item.kind === 'timer') return why.timerDue(delayOf(item, step), names.queue(queue));
  if (queue === 'ticks') return why.queueTick();
  if (item.kind === 'queueMicrotask') return why.queueMicrotask();
  if (queue === 'tasks') return why.queueTask(name);
  if (queue === 'check') return why.queueImmediate();
  if (queue === 'frames') return why.queueFrame();
  if (queue === 'idle') return why.queueIdle();
  if (queue === 'poll') return why.ready(name);
  return queue === 'close' ? why.closing(name) : why.queue(name, names.queue(queue));
}

function whyError({ origin, handled, message }: EventOf<'error'>, why: Why) {
  const quote = printable(clip(message, LONGEST_QUOTE));
  if (origin === 'unhandledRejection')
    return handled ? why.handledRejection(quote) : why.rejection(quote);
  return handled ? why.handledException(quote) : why.exception(quote);
}

function whyCut(event: EventOf<'cut'>, isBlocked: boolean, { why, names }: Words) {
  const detail = clip(names.cutDetail(event.detail || event.why), LONGEST_QUOTE);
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
  const failure = whyFails(recording, step, words, functionName(before?.frame, words));
  if (failure) return failure;
  const inPage = whyInPage(recording, step, words);
  if (inPage) return inPage;
  switch (event.e) {
    case 'run':
      return whyCallbackRuns(recording, callback!, words);
    case 'make':
      if (isTooLate(recording.steps[step])) return why.tooLate(itemName(item!, words));
      return item!.kind === 'timer' ? whyTimerIsSet(recording, step, words) : whyMade(item!, words);
    case 'queue':
      if (isTooLate(recording.steps[step])) return why.tooLate(itemName(item!, words));
      return whyQueued(item!, event, step, words);
    case 'unqueue':
    case 'end':
      if (item!.is === 'task' && item!.endStep === step) return why.cancel(itemName(item!, words));
      return why[event.e](itemName(item!, words));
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
      if (event.us === 0)
        return item!.kind === 'script' ? why.scriptDoneUntimed() : why.doneUntimed();
      return (item!.kind === 'script' ? why.scriptDone : why.done)(duration(event.us));
    case 'output':
      return why.output();
    case 'phase': {
      const [phase, ...passed] = [event.name, ...position.passed].map(words.names.phase);
      if (passed.length > 0) return why.phaseAfter(phase, passed);
      return (position.turn > before.position.turn ? why.newTurn : why.phase)(phase);
    }
    case 'sleep':
      if (typeof event.ms !== 'number') return why.sleepForIo();
      return (recording.loop === 'browser' ? why.sleepInPage : why.sleep)(duration(event.ms * 1e3));
    case 'wake':
      return whyWakes(recording, step, event, words);
    case 'error':
      return whyError(event, why);
    case 'departure':
      return why.departure(departureText(event, words));
    case 'exit':
      if (event.why === 'exit') return why.exitCalled(event.status);
      if (event.why === 'error') return why.exitError(event.status);
      return WAITS.some((wait) => actor.waits[wait].sizeAt(step) > 0)
        ? why.exitLeaving(event.status)
        : why.exitEmpty(event.status);
    case 'cut':
      return whyCut(
        event,
        callback !== undefined && event.t - recording.steps[callback.step].event.t > BLOCKED_US,
        words,
      );
    default:
      return whyInTree(recording, step, words) ?? why.start();
  }
}
