'use strict';
// The kinds of event that jsdom lacks, or would make from classes that are not the page's.

const { implOf, interfaceOf, part, wrapperOf } = require('internal/browser/dom/library');
const { realm } = require('internal/browser/dom/realm');
const { CustomEvent, Event, eventStateOf, kDetail } = require('internal/web/event');
const { defineInterface } = require('internal/web/interface');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

class PointerEvent extends realm.MouseEvent {
  /** @param {string} type @param {Record<string, unknown>} [options] */
  constructor(type, options = undefined) {
    super(type, options);
    Object.assign(implOf(this), {
      pointerId: Number(options?.pointerId) | 0,
      pointerType: `${options?.pointerType ?? ''}`,
      isPrimary: Boolean(options?.isPrimary),
    });
  }

  get pointerId() {
    return implOf(this).pointerId;
  }

  get pointerType() {
    return implOf(this).pointerType;
  }

  get isPrimary() {
    return implOf(this).isPrimary;
  }
}

class ToggleEvent extends Event {
  #oldState;
  #newState;

  /** @param {string} type @param {Record<string, unknown>} [options] */
  constructor(type, options = undefined) {
    super(type, options);
    this.#oldState = `${options?.oldState ?? ''}`;
    this.#newState = `${options?.newState ?? ''}`;
  }

  get oldState() {
    return this.#oldState;
  }

  get newState() {
    return this.#newState;
  }
}

/** The clicks that jsdom makes, for click() and for a label, are PointerEvents in Chromium. */
function usePointerEvents() {
  const mouseEvents = interfaceOf('MouseEvent');
  const { createImpl } = mouseEvents;
  /** @param {Impl} _realm @param {[string, Impl?]} args */
  mouseEvents.createImpl = (_realm, [type, options]) => {
    if (type !== 'click') return createImpl(realm, [type, options]);
    const init = { ...options, view: globalThis, composed: true, pointerId: -1 };
    const click = implOf(new PointerEvent(type, init));
    return Object.assign(click, { isTrusted: options?.isTrusted !== false });
  };
}

/** @this {Impl} @param {string} type */
function initCustomEvent(type, bubbles = false, cancelable = false, detail = null) {
  if (eventStateOf(this)?.isDispatching) return;
  Event.prototype.initEvent.call(this, type, bubbles, cancelable);
  this[kDetail] = detail;
}

function createOwnEvents() {
  const documents = part('nodes/Document-impl').implementation.prototype;
  const { createEvent } = documents;
  /** @param {string} kind */
  documents.createEvent = function (kind) {
    if (/^CustomEvent$/i.test(kind)) return new CustomEvent('');
    if (/^ErrorEvent$/i.test(kind)) return new (require('internal/browser/events').ErrorEvent)('');
    if (/^MessageEvent$/i.test(kind))
      return new (require('internal/browser/events').MessageEvent)('');
    return wrapperOf(createEvent.call(this, kind));
  };
  Object.assign(CustomEvent.prototype, { initCustomEvent });
}

defineInterface(PointerEvent);
defineInterface(ToggleEvent);
usePointerEvents();
createOwnEvents();

module.exports = { PointerEvent, ToggleEvent };
