'use strict';

const { validateObject } = require('internal/validate');
const {
  defineInterface,
  inspectAs,
  kInspect,
  requireArguments,
  stateOf,
} = require('internal/web/interface');

const { nowMs } = binding('clock');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };
const kEvent = Symbol('kEvent');
const kDetail = Symbol('kDetail');

/** What an event shares with the code that dispatches it. */
class EventState {
  /** @type {object | null} */
  target = null;
  timeStamp = nowMs();
  isTrusted = false;
  isDispatching = false;
  isInPassiveListener = false;
  isCanceled = false;
  isStopped = false;
  isStoppedAtOnce = false;
  /** Where it is on its way through a document.
   * @type {{ currentTarget: object, phase: number, capture: boolean,
   *   path: () => object[] } | undefined} */
  stop;

  /** @param {string} type @param {any} options */
  constructor(type, options) {
    this.type = type;
    this.bubbles = Boolean(options?.bubbles);
    this.cancelable = Boolean(options?.cancelable);
    this.composed = Boolean(options?.composed);
  }

  cancel() {
    if (this.cancelable && !this.isInPassiveListener) this.isCanceled = true;
  }
}

/** @param {unknown} event @returns {EventState} */
const own = (event) => stateOf(event, kEvent, 'Event');

class Event {
  /** @param {string} type @param {any} [options] */
  constructor(type, options = undefined) {
    requireArguments(arguments.length, 'type');
    if (options != null) validateObject(options, 'options');
    /** @type {any} */ (this)[kEvent] = new EventState(`${type}`, options);
  }

  /** @param {string} type */
  initEvent(type, bubbles = false, cancelable = false) {
    requireArguments(arguments.length, 'type');
    const state = own(this);
    if (state.isDispatching) return;
    Object.assign(state, new EventState(`${type}`, { bubbles, cancelable }), {
      composed: state.composed,
      timeStamp: state.timeStamp,
    });
  }

  stopImmediatePropagation() {
    own(this).isStopped = own(this).isStoppedAtOnce = true;
  }

  preventDefault() {
    own(this).cancel();
  }

  get target() {
    return own(this).target;
  }

  get currentTarget() {
    const { isDispatching, stop, target } = own(this);
    return isDispatching ? (stop?.currentTarget ?? target) : null;
  }

  get srcElement() {
    return own(this).target;
  }

  get type() {
    return own(this).type;
  }

  get cancelable() {
    return own(this).cancelable;
  }

  get defaultPrevented() {
    return own(this).isCanceled;
  }

  get timeStamp() {
    return own(this).timeStamp;
  }

  composedPath() {
    const { isDispatching, stop, target } = own(this);
    return isDispatching ? (stop?.path() ?? [target]) : [];
  }

  get returnValue() {
    return !own(this).isCanceled;
  }

  set returnValue(value) {
    if (!value) own(this).cancel();
  }

  get bubbles() {
    return own(this).bubbles;
  }

  get composed() {
    return own(this).composed;
  }

  get eventPhase() {
    return own(this).isDispatching ? (own(this).stop?.phase ?? PHASES.AT_TARGET) : PHASES.NONE;
  }

  get cancelBubble() {
    return own(this).isStopped;
  }

  set cancelBubble(value) {
    if (value) own(this).isStopped = true;
  }

  stopPropagation() {
    own(this).isStopped = true;
  }

  get isTrusted() {
    return own(this).isTrusted;
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    const { type, isCanceled: defaultPrevented, cancelable, timeStamp } = own(this);
    return inspectAs(this, { type, defaultPrevented, cancelable, timeStamp }, depth, options);
  }
}

class CustomEvent extends Event {
  /** @param {string} type @param {any} [options] */
  constructor(type, options = undefined) {
    requireArguments(arguments.length, 'type');
    super(type, options);
    /** @type {any} */ (this)[kDetail] = options?.detail ?? null;
  }

  get detail() {
    return stateOf(this, kDetail, 'CustomEvent');
  }
}

defineInterface(Event, PHASES);
defineInterface(CustomEvent);

/** Undefined for what is no Event. @param {any} event @returns {EventState | undefined} */
const eventStateOf = (event) => event?.[kEvent];

module.exports = { CustomEvent, Event, EventState, PHASES, eventStateOf, kDetail, kEvent };
