// What a page's events add to a recording: the document's history, and each dispatch of an event.
import { DocumentHistory, type PageNode } from './document';
import type { EventOf, TraceEvent } from './events';
import { NEVER } from './lane';
import type { Shown } from './recording';
import { countBy } from './search';

export interface Listener extends Shown<'listener'> {
  endStep: number;
  element: PageNode | undefined;
}

export interface Dispatch extends Shown<'dispatch'> {
  endStep: number;
  /** The one during which it began. */
  outer: Dispatch | undefined;
  listeners: Listener[];
  /** Where propagation was stopped: in the latest listener before that step. */
  stop: Shown<'stop'> | undefined;
  prevention: Shown<'prevent'> | undefined;
  action: Shown<'default'> | undefined;
}

export interface Page {
  document: DocumentHistory;
  /** The program is HTML, and not a script with an empty document. */
  isParsed: boolean;
  dispatches: Map<number, Dispatch>;
  /** From each of these steps on, that dispatch is the innermost, or else the one that ended last. */
  inSight: { step: number; dispatch: Dispatch }[];
  /** The node that a step adds first, changes or removes. */
  subjects: Map<number, PageNode>;
  cuts: Shown<'page-cut'>[];
}

export const dispatchInSight = ({ inSight }: Page, step: number): Dispatch | undefined =>
  inSight[countBy(inSight, step) - 1]?.dispatch;

/** The latest that has been called by `step`. */
export const listenerAt = ({ listeners }: Dispatch, step: number): Listener | undefined =>
  listeners[countBy(listeners, step) - 1];

/** How the actor's reader makes steps. Each function gives the step's number. */
interface Steps {
  add: (event: TraceEvent) => number;
  /** It shares the step of the statement that causes it. */
  addEffect: (event: TraceEvent) => number;
  now: () => number;
}

export class PageReader {
  /** None until the run uses the DOM. */
  page: Page | undefined;
  private open: Dispatch | undefined;
  private parserStep = -1;
  private lacksRoot = true;

  constructor(private readonly steps: Steps) {}

  private get made(): Page {
    return (this.page ??= {
      document: new DocumentHistory(),
      isParsed: false,
      dispatches: new Map(),
      inSight: [],
      subjects: new Map(),
      cuts: [],
    });
  }

  read(event: TraceEvent) {
    switch (event.e) {
      case 'node':
      case 'node-change':
      case 'node-end':
        this.changeDocument(event);
        break;
      case 'dispatch':
        this.begin(event);
        break;
      case 'page-cut':
        this.made.cuts.push({ ...event, step: this.steps.add(event) });
        if (event.what === 'events') while (this.open) this.end(this.open);
        break;
      default: {
        const dispatch = 'dispatch' in event && this.page?.dispatches.get(event.dispatch);
        if (dispatch) this.follow(event, dispatch);
      }
    }
  }

  /** What the parser does between two scripts is one step, and so is a subtree's arrival. */
  private stepOfChange(event: EventOf<'node' | 'node-change' | 'node-end'>) {
    const { steps } = this;
    if (event.e === 'node' && (event.along || event.parent === undefined)) return steps.now();
    if (event.by !== 'parser') return steps.addEffect(event);
    if (event.e === 'node' && event.text?.trim() === '') return steps.now();
    if (this.parserStep !== steps.now()) this.parserStep = steps.add(event);
    return this.parserStep;
  }

  private changeDocument(event: EventOf<'node' | 'node-change' | 'node-end'>) {
    const { document, subjects } = this.made;
    this.made.isParsed ||= event.by === 'parser' && this.lacksRoot;
    this.lacksRoot &&= event.e !== 'node' || event.kind !== 'element';
    const step = this.stepOfChange(event);
    if (event.e === 'node') document.add(event, step);
    else if (event.e === 'node-change') document.change(event, step);
    else document.remove(event, step);
    const node = document.find(event.node);
    if (node?.parent && !subjects.has(step)) subjects.set(step, node);
  }

  private begin(event: EventOf<'dispatch'>) {
    this.open = {
      ...event,
      step: NEVER,
      endStep: NEVER,
      outer: this.open,
      listeners: [],
      stop: undefined,
      prevention: undefined,
      action: undefined,
    };
    this.made.dispatches.set(event.dispatch, this.open);
    if (event.type === 'click') this.show(this.open);
  }

  /** A page has many events that nobody hears. Clicks aside, those take no step. */
  private show(dispatch: Dispatch) {
    if (dispatch.step !== NEVER) return;
    dispatch.step = this.steps.addEffect(dispatch);
    this.made.inSight.push({ step: dispatch.step, dispatch });
  }

  private end(dispatch: Dispatch, event?: TraceEvent) {
    this.open = dispatch.outer;
    if (dispatch.step === NEVER) return;
    dispatch.endStep = event ? this.steps.add(event) : this.steps.now();
    let { outer } = dispatch;
    while (outer?.step === NEVER) outer = outer.outer;
    if (outer) this.made.inSight.push({ step: dispatch.endStep + 1, dispatch: outer });
  }

  private follow(event: TraceEvent, dispatch: Dispatch) {
    const { steps } = this;
    switch (event.e) {
      case 'listener': {
        this.show(dispatch);
        const element = this.made.document.find(event.node);
        dispatch.listeners.push({ ...event, step: steps.add(event), endStep: NEVER, element });
        break;
      }
      case 'listener-end': {
        // With no script below it, the end of its callback is the step.
        const step = dispatch.by === 'script' ? steps.add(event) : steps.now();
        const listener = dispatch.listeners.at(-1);
        if (listener) listener.endStep = step;
        break;
      }
      case 'stop': {
        const step = steps.addEffect(event);
        dispatch.stop ??= { ...event, step };
        break;
      }
      case 'prevent': {
        const step = steps.addEffect(event);
        if (!event.ignored) dispatch.prevention ??= { ...event, step };
        break;
      }
      case 'default':
        this.show(dispatch);
        dispatch.action = { ...event, step: steps.add(event) };
        break;
      case 'dispatch-end':
        this.end(dispatch, event);
        break;
    }
  }
}
