'use strict';
// Records each event's way through the document.

const { implOf } = require('internal/browser/dom/library');
const { isScriptRunning } = require('internal/browser/window');
const { finishText, idOf } = require('internal/trace/page/document');
const { Notes, clipped } = require('internal/trace/page/notes');
const { EventState, PHASES, eventStateOf } = require('internal/web/event');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

const MOST_NOTES = 20_000;
const USERS_TYPES = new Set(['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']);
const LEGS = {
  [PHASES.CAPTURING_PHASE]: 'capture',
  [PHASES.AT_TARGET]: 'target',
  [PHASES.BUBBLING_PHASE]: 'bubble',
};
/** @type {Record<string, string | undefined>} */
const ACTIONS_BY_NAME = { a: 'link', area: 'link', label: 'label', summary: 'details' };

const trace = binding('trace_page');
const notes = new Notes('events', MOST_NOTES);
/** An event's latest. @type {WeakMap<EventState, { dispatch: number, path: object[] }>} */
const dispatches = new WeakMap();
let lastDispatch = 0;
let openCount = 0;

/** @param {object} event */
const stateOf = (event) => /** @type {EventState} */ (eventStateOf(event));

/** @param {object} stop */
function nameOf(stop) {
  if (stop === globalThis) return 'window';
  const node = implOf(stop);
  if (node.nodeType !== 1) return node.nodeType === 9 ? 'document' : (node.nodeName ?? '?');
  const id = node.getAttributeNS(null, 'id');
  const firstClass = node.getAttributeNS(null, 'class')?.match(/\S+/)?.[0];
  return clipped(node._qualifiedName + (id ? `#${id}` : firstClass ? `.${firstClass}` : ''));
}

/** None where it has nothing to do, as for a button outside a form. @param {Impl} element */
function actionOf(element) {
  const name = element._localName;
  if (name === 'input' || name === 'button') {
    const { type, form } = element;
    if (type === 'checkbox' || type === 'radio') return 'check';
    if (form && (type === 'submit' || type === 'image')) return 'submit';
    return form && type === 'reset' ? 'reset' : undefined;
  }
  const action = ACTIONS_BY_NAME[name];
  if (action === 'link' && !element.hasAttributeNS(null, 'href')) return undefined;
  if (action === 'details' && element.parentNode?._localName !== 'details') return undefined;
  return action === 'label' && !element.control ? undefined : action;
}

/** @param {EventState} state @param {string} kind @param {import('internal/trace/page/notes').Fields} [fields] */
function note(state, kind, fields) {
  const dispatch = dispatches.get(state)?.dispatch;
  if (dispatch) notes.add(kind, { dispatch, ...fields });
}

/** @param {EventState} state */
function whyIgnored({ isDispatching, cancelable, isInPassiveListener }) {
  if (!cancelable) return 'uncancelable';
  if (!isDispatching) return 'late';
  return isInPassiveListener ? 'passive' : undefined;
}

/** @param {EventState} state */
function followFlags(state) {
  let { isStopped } = state;
  Object.defineProperties(state, {
    isStopped: {
      get: () => isStopped,
      set(value) {
        isStopped = value;
        const immediate = state.isStoppedAtOnce || undefined;
        if (value && state.isDispatching) note(state, 'stop', { immediate });
      },
    },
    cancel: {
      value() {
        note(state, 'prevent', { ignored: whyIgnored(state) });
        EventState.prototype.cancel.call(state);
      },
    },
  });
}

/** @param {EventState} state */
function dispatcherOf({ type, isTrusted }) {
  if (isScriptRunning()) return 'script';
  return isTrusted && openCount === 0 && USERS_TYPES.has(type) ? 'user' : 'browser';
}

/** @type {import('internal/browser/dom/hooks').PageWatcher} */
module.exports = {
  beginDispatch(event, path) {
    const state = stateOf(event);
    finishText();
    if (notes.isCut) return;
    if (!dispatches.has(state)) followFlags(state);
    dispatches.set(state, { dispatch: ++lastDispatch, path });
    const { type, bubbles } = state;
    const by = dispatcherOf(state);
    note(state, 'dispatch', { type: clipped(type), by, path: path.map(nameOf), bubbles });
    openCount++;
  },

  beforeListener(event) {
    const state = stateOf(event);
    const path = dispatches.get(state)?.path;
    if (!path || !state.stop || notes.isCut) return;
    const { currentTarget, phase, capture } = state.stop;
    trace.requireStep();
    note(state, 'listener', {
      hop: path.indexOf(currentTarget),
      phase: LEGS[phase],
      capture: capture || undefined,
      node: idOf(implOf(currentTarget)),
    });
  },

  afterListener(event) {
    if (stateOf(event).stop) note(stateOf(event), 'listener-end');
  },

  beforeDefaultAction(event, element) {
    const state = stateOf(event);
    const action = actionOf(implOf(element));
    if (action)
      note(state, 'default', { hop: dispatches.get(state)?.path.indexOf(element), action });
  },

  endDispatch(event) {
    openCount--;
    note(stateOf(event), 'dispatch-end');
  },
};
