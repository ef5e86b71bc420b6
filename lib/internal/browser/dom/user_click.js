'use strict';
// The events of a user's click with a mouse. No script is below them, so microtasks run after each
// listener.

const { PointerEvent } = require('internal/browser/dom/document');
const { refuseValues } = require('internal/browser/dom/layout');
const { implOf, part } = require('internal/browser/dom/library');
const { realm } = require('internal/browser/dom/realm');
const { fromTheLoop } = require('internal/browser/tasks');
const { dispatchTrusted } = require('internal/web/event_target');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

const COORDINATES = 'clientX clientY offsetX offsetY pageX pageY screenX screenY x y';
const POINTER = { pointerId: 1, pointerType: 'mouse' };

/** @param {Impl} element */
function* upFrom(element) {
  for (let node = element; node; node = node.parentNode ?? node._host) {
    if (node._localName) yield node;
  }
}

/** @param {object} element @param {string} type @param {object} options */
function fire(element, type, options) {
  const Kind = type.startsWith('mouse') ? realm.MouseEvent : PointerEvent;
  const usual = { bubbles: true, cancelable: true, composed: true, view: globalThis };
  const event = new Kind(type, { ...usual, ...POINTER, ...options });
  refuseValues(event, COORDINATES.split(' '), 'event');
  return fromTheLoop(() => dispatchTrusted(element, event));
}

/** @param {Impl} element */
function moveFocus(element) {
  const focusable = [...upFrom(element)].find(part('helpers/focusing').isFocusableAreaElement);
  fromTheLoop(() =>
    (focusable ?? element._ownerDocument._lastFocusedElement)?.[focusable ? 'focus' : 'blur'](),
  );
}

/** @param {object} element */
function userClick(element) {
  const impl = implOf(element);
  const { isDisabled } = part('helpers/form-controls');
  const isDeaf = () =>
    !impl.isConnected ||
    [...upFrom(impl)].some((node) => node._localName !== 'fieldset' && isDisabled(node));

  const hasMouseEvents = fire(element, 'pointerdown', { buttons: 1, isPrimary: true });
  const isPressed = hasMouseEvents && !isDeaf();
  if (!isPressed || fire(element, 'mousedown', { buttons: 1, detail: 1 })) moveFocus(impl);
  if (impl.isConnected) fire(element, 'pointerup', { isPrimary: true });
  if (hasMouseEvents && !isDeaf()) fire(element, 'mouseup', { detail: 1 });
  if (!isDeaf()) fire(element, 'click', { detail: 1 });
}

module.exports = { userClick };
