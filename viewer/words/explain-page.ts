// The sentences about a page's events and its document.
import { nodeAt, type PageNode } from '../trace/document';
import type { EventOf } from '../trace/events';
import { type Dispatch, dispatchInSight, listenerAt, type Page } from '../trace/page';
import { callbackBefore, queueSizeAt, type Recording } from '../trace/recording';
import type { Words } from './english';
import { clip, printable } from './format';
import type { Phrase } from './phrase';

type PageWords = Words['page'];

const LONGEST_QUOTE = 40;

export const brief = (text = '') => printable(clip(text, LONGEST_QUOTE));
const quoted = (text = '') => `"${brief(text.trim())}"`;

function nodeName(node: PageNode | undefined, step: number, words: PageWords) {
  if (!node) return '?';
  const { text, attributes } = nodeAt(node, step);
  if (node.kind === 'text') return words.text(quoted(text));
  if (node.kind === 'comment') return words.comment;
  const id = attributes.get('id');
  const firstClass = attributes.get('class')?.match(/\S+/)?.[0];
  return brief(node.name + (id ? `#${id}` : firstClass ? `.${firstClass}` : ''));
}

function whyChanged(event: EventOf<'node-change'>, name: string, parent: string, words: PageWords) {
  const { attribute, text, checked, value } = event;
  if (attribute !== undefined) {
    return text === undefined
      ? words.removeAttribute(name, brief(attribute))
      : words.setAttribute(name, brief(attribute), quoted(text));
  }
  if (checked !== undefined) return (checked ? words.check : words.uncheck)(name);
  return value === undefined
    ? words.setText(parent, quoted(text))
    : words.setValue(name, quoted(value));
}

function whyInDispatch(recording: Recording, step: number, dispatch: Dispatch, words: PageWords) {
  const { event } = recording.steps[step];
  const type = brief(dispatch.type);
  // A later rondo may have more terms, for which there is no sentence here.
  switch (event.e) {
    case 'dispatch':
      return words.dispatch[event.by]?.(type, brief(event.path[0]));
    case 'listener':
      return words.listener[event.phase]?.(type, brief(dispatch.path[event.hop]));
    case 'listener-end':
      return queueSizeAt(recording, 'microtasks', step) > 0
        ? words.microtasksWait(type)
        : words.scriptRemains(type);
    case 'stop':
      return (event.immediate ? words.stopAtOnce : words.stop)(type);
    case 'prevent':
      return (event.ignored ? words.preventIgnored[event.ignored] : words.prevent)?.(type);
    case 'default':
      return words.actions[event.action]?.(brief(dispatch.path[event.hop]));
    default:
      if (dispatch.prevention) return words.dispatchPrevented(type);
      return (dispatch.listeners.length > 0 ? words.dispatchEnds : words.dispatchUnheard)(type);
  }
}

/** For the first microtask after a listener that had no script below it. */
function whyMicrotaskRuns(recording: Recording, page: Page, step: number, words: PageWords) {
  const dispatch = dispatchInSight(page, step);
  const listener = dispatch && dispatch.endStep > step && listenerAt(dispatch, step);
  if (!listener || recording.steps[listener.step].callback !== callbackBefore(recording, step))
    return undefined;
  return words.microtaskAfterListener(brief(dispatch.type));
}

/** Undefined for a step about which a page has nothing particular to say. */
export function whyInPage(recording: Recording, step: number, all: Words): Phrase | undefined {
  const words = all.page;
  const { event, item, actor } = recording.steps[step];
  const { page } = actor;
  if (event.e === 'run' && item!.continues) return words.taskGoesOn();
  if (!page) return undefined;
  switch (event.e) {
    case 'run':
      if (item!.kind === 'script' && event.queue === 'main' && page.isParsed)
        return words.pageBegins();
      return event.queue === 'microtasks'
        ? whyMicrotaskRuns(recording, page, step, words)
        : undefined;
    case 'done':
      // A listener of the page's loading is part of the same item as its scripts.
      return item!.kind === 'script' && page.isParsed ? words.loadingPauses() : undefined;
    case 'queue':
      return item!.kind === 'MutationObserver' ? words.queueObservers() : undefined;
    case 'page-cut':
      return words.cut[event.what]?.();
    case 'node':
    case 'node-end':
    case 'node-change': {
      if (event.by === 'parser') return words.parse();
      const node = page.subjects.get(step);
      const name = nodeName(node, step - 1, words);
      const parent = nodeName(node?.parent, step, words);
      if (node?.name === 'option' && event.e === 'node-change' && event.checked !== undefined)
        return (event.checked ? words.select : words.unselect)(name);
      if (event.e === 'node-change') return whyChanged(event, name, parent, words);
      return (event.e === 'node' ? words.add : words.remove)(name, parent);
    }
    default: {
      const dispatch = 'dispatch' in event && page.dispatches.get(event.dispatch);
      return dispatch ? whyInDispatch(recording, step, dispatch, words) : undefined;
    }
  }
}
