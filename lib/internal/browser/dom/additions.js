'use strict';
// What pages often use, and jsdom lacks or makes with parts that are left out.

const { PointerEvent, ToggleEvent } = require('internal/browser/dom/event_kinds');
const { implOf, part } = require('internal/browser/dom/library');
const { realm } = require('internal/browser/dom/realm');
const { defineInterface } = require('internal/web/interface');

class HTMLDocument extends realm.Document {}
defineInterface(HTMLDocument);
Object.setPrototypeOf(realm.document, HTMLDocument.prototype);

/** @param {number} [width] @param {number} [height] */
function Image(width, height) {
  const image = realm.document.createElement('img');
  if (width !== undefined) image.width = width;
  if (height !== undefined) image.height = height;
  return image;
}

/** @param {string} [value] */
function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  const option = realm.document.createElement('option');
  if (text !== '') option.append(`${text}`);
  if (value !== undefined) option.value = value;
  return Object.assign(option, { defaultSelected, selected });
}

/** @this {import('internal/browser/dom/library').Impl} a dialog */
function show() {
  if (this.open) return;
  this.open = true;
  implOf(this)._focusedBefore = implOf(this)._ownerDocument._lastFocusedElement;
  const controls = [...this.querySelectorAll('*')].map(implOf);
  const focusable = controls.filter(part('helpers/focusing').isFocusableAreaElement);
  (focusable.find((it) => it.hasAttributeNS(null, 'autofocus')) ?? focusable[0])?.focus();
}

/** @this {import('internal/browser/dom/library').Impl} a dialog @param {unknown} [returnValue] */
function close(returnValue = undefined) {
  if (!this.open) return;
  this.open = false;
  implOf(this)._focusedBefore?.focus();
  if (returnValue !== undefined) this.returnValue = `${returnValue}`;
  realm.setTimeout(() => part('helpers/events').fireAnEvent('close', implOf(this)));
}

Object.assign(realm.HTMLDialogElement.prototype, { close, returnValue: '', show, showModal: show });

module.exports = { HTMLDocument, Image, Option, PointerEvent, ToggleEvent };
