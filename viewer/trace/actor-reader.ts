// Turns an actor's events into steps. Events that a person would see as one move share a step: a
// statement and what it schedules, or a callback's start and the entry to its function.
import { baseName } from '../words/format';
import type { EventOf, Place, TraceEvent } from './events';
import { NEVER } from './lane';
import { PageReader } from './page';
import {
  type Actor,
  type Callback,
  type Frame,
  type Item,
  KINDS,
  type OutputLine,
  type Position,
  type Recording,
  stateAt,
  type StepEvent,
} from './recording';
import { leave, type TrackedItem, Whereabouts } from './whereabouts';

const NOWHERE: Place = [-1, 0, 0];

/** The lists to which all actors add. */
export type Shared = Pick<Recording, 'steps' | 'callbacks' | 'output' | 'departures' | 'errors'>;

export class ActorReader {
  readonly actor: Actor;
  /** Its latest step. Other actors may have taken steps since. */
  now = -1;
  private readonly items = new Map<number, TrackedItem>();
  private readonly whereabouts = new Whereabouts();
  private readonly pageReader = new PageReader({
    add: (event) => (this.addStep(event), this.now),
    addEffect: (event) => (this.addEffect(event), this.now),
    now: () => this.now,
  });

  private callback: Callback | undefined;
  private frame: Frame | undefined;
  private position: Position = { hasBegun: false, turn: 0, phase: undefined, passed: [] };
  private turn = 0;
  /** Phases that began since the last step. Only one in which something happens becomes a step. */
  private quietPhases: EventOf<'phase'>[] = [];
  private unfinishedLine: OutputLine | undefined;
  private hasThrown = false;
  /** An error that nothing handled has come in this callback. */
  private hasFailed = false;
  /** What is read belongs to a fold, and takes no step of its own. */
  private isInFold = false;

  constructor(
    private readonly made: Shared,
    identity: Pick<Actor, 'id' | 'parent' | 'kind' | 'name' | 'isRunner'>,
    first: StepEvent,
  ) {
    this.actor = {
      ...identity,
      ...this.whereabouts.lanes(),
      steps: [],
      callbacks: [],
      files: new Map(),
      heap: [],
      page: undefined,
      tests: [],
    };
    this.push(first, undefined);
  }

  private get last() {
    return this.made.steps[this.now];
  }

  private push(event: StepEvent, item: Item | undefined) {
    const place = this.last?.place;
    this.now = this.made.steps.length;
    this.actor.steps.push(this.now);
    this.setStep(event, item, place);
  }

  private setStep(event: StepEvent, item: Item | undefined, placeBefore: Place | undefined) {
    const { actor, callback, frame, position } = this;
    // In a folded loop the frame's place is not kept up, but an item knows where it is made.
    const isMade = event.e === 'make' || (event.e === 'queue' && item?.step === this.now);
    const exact = event.e === 'error' ? event.at : isMade && item?.at;
    const place = exact || (frame?.at ?? item?.at ?? placeBefore);
    this.made.steps[this.now] = { event, actor, item, callback, frame, position, place };
    if (callback) callback.lastStep = this.now;
  }

  private addStep(event: StepEvent, item?: Item) {
    if (this.isInFold) return;
    const phase = this.quietPhases.pop();
    if (phase) {
      const passed = [...new Set(this.quietPhases.map(({ name }) => name))];
      this.quietPhases = [];
      this.position = { hasBegun: true, turn: this.turn, phase: phase.name, passed };
      this.push(phase, undefined);
    }
    this.push(event, item);
  }

  private replaceStep(event: StepEvent, item?: Item) {
    this.setStep(event, item, this.made.steps[this.actor.steps.at(-2)!]?.place);
  }

  /** Something that a statement does shares that statement's step, if it is the first and no other actor came between. */
  private addEffect(event: StepEvent, item?: Item) {
    if (this.made.steps.at(-1) === this.last && this.last.event.e === 'line')
      this.replaceStep(event, item);
    else this.addStep(event, item);
  }

  private leaveLoop() {
    this.quietPhases = [];
    this.position = { hasBegun: true, turn: this.turn, phase: undefined, passed: [] };
  }

  /** The step that made an item which has not ended. */
  stepOfItem(id: number | undefined) {
    return this.items.get(id ?? -1)?.step;
  }

  read(event: TraceEvent) {
    // Used only for events about an item, which rondo has checked is there.
    const item = this.items.get('id' in event ? event.id : -1)!;
    switch (event.e) {
      case 'queue':
        this.enqueue(event, item);
        break;
      case 'unqueue':
        this.addEffect(event, item);
        this.leaveQueue(item);
        break;
      case 'run':
        this.run(event, item);
        break;
      case 'end':
        this.end(event, item);
        break;
      case 'change': {
        const { detail, delay } = { ...stateAt(item, this.now), ...event };
        const isUnref = event.ref === false && event.active !== false;
        (item.changes ??= []).push({ step: this.now, t: event.t, detail, delay, isUnref });
        break;
      }
      case 'work':
        (item.work ??= []).push(event);
        break;
      case 'make':
        this.make(event);
        break;
      case 'call':
        this.call(event);
        break;
      case 'line':
        if (!this.frame || !event.at) break;
        this.frame = { ...this.frame, at: event.at };
        if (this.callback) this.callback.firstStatement ??= event.at;
        this.addStep(event);
        break;
      case 'return':
        if (!this.frame) break;
        this.frame = this.frame.caller;
        this.addStep(event);
        break;
      case 'throw':
        this.addEffect(event);
        break;
      case 'catch':
        if (this.frame && event.at) this.frame = { ...this.frame, at: event.at };
        this.addStep(event);
        break;
      case 'fold':
        this.fold(event);
        break;
      case 'done':
        this.done(event);
        break;
      case 'output':
        this.write(event);
        break;
      case 'turn':
        this.turn = event.n;
        break;
      case 'phase':
        this.quietPhases.push(event);
        break;
      case 'file':
        this.actor.files.set(event.id, { ...event, name: baseName(event.path) });
        break;
      case 'heap':
        this.actor.heap.push({ ...event, step: this.now });
        break;
      case 'error':
        this.hasFailed ||= !event.handled;
        this.hasThrown ||= event.origin === 'uncaughtException';
        this.addStep(event);
        this.made.errors.push({ ...event, step: this.now });
        break;
      case 'departure':
        this.depart(event);
        break;
      case 'exit':
        this.leaveLoop();
        this.addStep(event);
        break;
      case 'actor-end':
        this.callback = this.frame = undefined;
        this.leaveLoop();
        this.addStep(event);
        break;
      case 'piped':
        if (this.callback) this.callback.hasPrinted = true;
        this.addEffect(event);
        break;
      case 'send':
        this.addEffect(event);
        break;
      case 'receive':
        this.addStep(event);
        if (this.callback) (this.callback.receipts ??= []).push({ ...event, step: this.now });
        break;
      case 'test':
      case 'sleep':
      case 'wake':
      case 'skip':
      case 'cut':
        this.addStep(event);
        break;
      default:
        this.pageReader.read(event);
    }
  }

  private fold(event: EventOf<'fold'>) {
    this.addStep(event);
    this.isInFold = true;
    for (const change of event.changes) {
      if (change.e === 'run') this.leaveQueue(this.items.get(change.id)!);
      else this.read(change);
    }
    this.isInFold = false;
    const phase = this.quietPhases.pop()?.name;
    if (phase)
      this.position = this.last.position = { hasBegun: true, turn: this.turn, phase, passed: [] };
  }

  private depart(event: EventOf<'departure'>) {
    this.addStep(event);
    this.made.departures.push({ ...event, step: this.now });
    // The source shows the line of what is delayed, if its file's name leaves no doubt.
    const { file, line } = event.subject ?? {};
    const files = [...this.actor.files.values()].filter(({ name }) => name === file);
    if (!this.frame && line && files.length === 1) this.last.place = [files[0].id, line, 0];
  }

  private enqueue(event: EventOf<'queue'>, item: TrackedItem) {
    item.queue ??= event.queue;
    if (event.queue === 'main' || item.continues) return;
    if (this.last.item === item && this.last.event.e === 'make') this.replaceStep(event, item);
    else this.addEffect(event, item);
    this.whereabouts.enqueue(item, event.queue, this.now);
  }

  private make(event: EventOf<'make'>) {
    const { id, t, kind, is, name, detail, delay, pool = false, at, ref } = event;
    const item: TrackedItem = {
      id,
      t,
      kind: KINDS.find((known) => known === kind),
      kindName: kind,
      is,
      name,
      detail,
      delay,
      pool,
      continues: event.continues ?? false,
      at,
      // A new handle is not referenced because it is not yet started.
      isUnref: ref === false && is === 'task',
      step: NEVER,
      endStep: NEVER,
      callback: undefined,
      queue: undefined,
      changes: undefined,
      work: undefined,
      inQueue: undefined,
      inWait: undefined,
    };
    this.items.set(id, item);
    // The runtime's own entries, such as the script, appear when they run.
    if (is === 'main' || item.continues) return;
    this.addEffect(event, item);
    item.step = this.now;
    this.whereabouts.wait(item, this.now);
  }

  private leaveQueue(item: TrackedItem) {
    leave(item, 'inQueue', this.now);
    // Unless its end follows, it waits again: a refreshed timer, or a request with more to do.
    if (item.is !== 'main') this.whereabouts.wait(item, this.now);
  }

  private run(event: EventOf<'run'>, item: TrackedItem) {
    if (item.kind === 'beforeExit' || item.kind === 'exit') this.leaveLoop();
    this.addStep(event, item);
    this.callback = this.last.callback = {
      item,
      number: event.step,
      queue: event.queue,
      step: this.now,
      lastStep: this.now,
      entry: undefined,
      firstStatement: undefined,
      hasPrinted: false,
      isUnfinished: false,
      followsThrow: this.hasThrown,
      receipts: undefined,
    };
    this.made.callbacks.push(this.callback);
    this.actor.callbacks.push(this.callback);
    item.callback ??= this.callback;
    this.hasThrown &&= item.is === 'main';
    item.step = Math.min(item.step, this.now);
    this.leaveQueue(item);
  }

  private end(event: EventOf<'end'>, item: TrackedItem) {
    const { e } = this.last.event;
    const hasJustLeft = this.last.item === item && (e === 'run' || e === 'unqueue');
    if (!hasJustLeft && item.is !== 'main') this.addEffect(event, item);
    item.endStep = this.now;
    leave(item, 'inQueue', this.now);
    leave(item, 'inWait', this.now);
    this.items.delete(item.id);
  }

  private call(event: EventOf<'call'>) {
    const caller = this.frame;
    // A function that is resumed goes on from its await, not from its first line.
    const item = this.callback?.item;
    const at =
      (event.resumed && !caller && item?.kind === 'await' && item.at) || event.at || NOWHERE;
    const { name, top: isTopLevel = false } = event;
    this.frame = { name, isTopLevel, at, caller, depth: (caller?.depth ?? 0) + 1 };
    if (this.callback) this.callback.entry ??= at;
    if (!caller && this.last.event.e === 'run') this.replaceStep(this.last.event, this.last.item);
    else this.addStep(event);
  }

  private done(event: EventOf<'done'>) {
    const { callback, last, hasFailed } = this;
    if (callback && this.frame) {
      callback.isUnfinished = true;
      return;
    }
    this.callback = this.frame = undefined;
    this.hasFailed = false;
    // The exception has told how it ended.
    if (hasFailed || (last.event.e === 'return' && last.event.failed)) return;
    // The end of a callback that ran none of the program's code is not worth a step.
    if (!callback?.entry) return;
    if (last.event.e !== 'return') this.addStep(event, callback.item);
    else this.replaceStep(last.event.paused ? last.event : event, callback.item);
    this.last.place = last.place;
  }

  private write(event: EventOf<'output'>) {
    this.addEffect(event);
    const { now: step, callback } = this;
    if (callback) callback.hasPrinted = true;
    for (let from = 0; from < event.text.length;) {
      const end = event.text.indexOf('\n', from);
      const write = { step, text: event.text.slice(from, end < 0 ? undefined : end) };
      if (this.unfinishedLine?.fd === event.fd) this.unfinishedLine.writes.push(write);
      else this.made.output.push({ step, fd: event.fd, callback, writes: [write] });
      this.unfinishedLine = end < 0 ? this.made.output.at(-1) : undefined;
      from = end < 0 ? Infinity : end + 1;
    }
  }

  finish() {
    return Object.assign(this.actor, this.whereabouts.lanes(), { page: this.pageReader.page });
  }
}
