'use strict';
// The default actions in which jsdom differs from Chromium.

const { ToggleEvent } = require('internal/browser/dom/event_kinds');
const { interfaceOf, part, wrapperOf } = require('internal/browser/dom/library');
const { realm } = require('internal/browser/dom/realm');
const { dispatchTrusted } = require('internal/web/event_target');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

const { fireAnEvent } = part('helpers/events');
const { isDisabled, isInteractiveContent, isSubmitButton } = part('helpers/form-controls');
const CANCELABLE = { bubbles: true, cancelable: true };

/** @param {string} name @returns {Impl} */
const prototypeOf = (name) => part(`nodes/HTML${name}Element-impl`).implementation.prototype;

/** @this {Impl} a label @param {{ target: Impl, isTrusted: boolean }} click */
function passClickToControl({ target, isTrusted }) {
  const { control } = this;
  if (!control || isDisabled(control)) return;
  for (let node = target; node && node !== this; node = node.parentNode) {
    if (node === control || isInteractiveContent(node)) return;
  }
  control.focus();
  fireAnEvent('click', control, interfaceOf('MouseEvent'), { ...CANCELABLE, detail: 1, isTrusted });
}

/** A cancelled click gives the check back to the button that had it. */
function restoreRadios() {
  const input = prototypeOf('Input');
  const { _legacyPreActivationBehavior: begin, _legacyCanceledActivationBehavior: undo } = input;
  /** @this {Impl} */
  input._legacyPreActivationBehavior = function () {
    this._checkedBefore = this._otherRadioGroupElements.find(
      (/** @type {Impl} */ it) => it.checked,
    );
    begin.call(this);
  };
  /** @this {Impl} */
  input._legacyCanceledActivationBehavior = function () {
    undo.call(this);
    if (this._otherRadioGroupElements.includes(this._checkedBefore))
      this._checkedBefore.checked = true;
  };
}

/** One event tells of all the changes since the last. @this {Impl} a details element */
function fireToggle() {
  const oldState = this._toggledTo ?? 'closed';
  const newState = this.hasAttributeNS(null, 'open') ? 'open' : 'closed';
  this._toggledTo = newState;
  this._taskQueue = null;
  dispatchTrusted(wrapperOf(this), new ToggleEvent('toggle', { oldState, newState }));
}

/** @this {Impl} a form @param {Impl | null} submitter */
function submit(submitter = null) {
  const method = submitter?.getAttributeNS(null, 'formmethod') ?? this.method;
  if (method.toLowerCase() !== 'dialog')
    return require('internal/browser/dom/stand_ins/missing')('HTMLFormElement.prototype.submit');
  const result = submitter?.getAttributeNS(null, 'value') ?? undefined;
  wrapperOf(this).closest('dialog')?.close(result);
}

/** @this {Impl} a form @param {Impl | null} submitter */
function requestSubmit(submitter = null) {
  if (submitter && !isSubmitButton(submitter))
    throw new TypeError('The specified element is not a submit button');
  if (submitter && submitter.form !== this)
    throw new realm.DOMException('The submit button belongs to another form', 'NotFoundError');
  const skipsChecks =
    this.hasAttributeNS(null, 'novalidate') || submitter?.hasAttributeNS(null, 'formnovalidate');
  if (!this.isConnected || !(skipsChecks || this.reportValidity())) return;
  if (fireAnEvent('submit', this, interfaceOf('SubmitEvent'), { ...CANCELABLE, submitter }))
    submit.call(this, submitter);
}

function correctDefaultActions() {
  prototypeOf('Label')._activationBehavior = passClickToControl;
  prototypeOf('Details')._dispatchToggleEvent = fireToggle;
  Object.assign(prototypeOf('Form'), { requestSubmit, submit });
  restoreRadios();
}

module.exports = { correctDefaultActions };
