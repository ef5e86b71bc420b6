'use strict';
// What pages often use, and jsdom lacks or makes with parts that are left out.

const { realm } = require('internal/browser/dom/realm');
const { defineInterface } = require('internal/web/interface');

class PointerEvent extends realm.MouseEvent {
  #pointerId;
  #pointerType;
  #isPrimary;

  /** @param {string} type @param {Record<string, unknown>} [options] */
  constructor(type, options = undefined) {
    super(type, options);
    this.#pointerId = Number(options?.pointerId) | 0;
    this.#pointerType = `${options?.pointerType ?? ''}`;
    this.#isPrimary = Boolean(options?.isPrimary);
  }

  get pointerId() {
    return this.#pointerId;
  }

  get pointerType() {
    return this.#pointerType;
  }

  get isPrimary() {
    return this.#isPrimary;
  }
}
defineInterface(PointerEvent);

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

module.exports = { HTMLDocument: realm.Document, Image, Option, PointerEvent };
