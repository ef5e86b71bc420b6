'use strict';
// Checks the typed arrays and DataViews that programs give to byte streams.

const { invalidArgType, invalidArgValue } = require('internal/errors');

/** @typedef {import('internal/web_streams/byte_state').View} View */
/** @typedef {import('internal/web_streams/byte_state').ViewClass} ViewClass */

const typedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);

/** @param {unknown} view @param {string} name @param {string} [nameIfShared] */
function viewFrom(view, name, nameIfShared = name) {
  if (!ArrayBuffer.isView(view))
    throw invalidArgType(name, ['Buffer', 'TypedArray', 'DataView'], view);
  const { buffer } = view;
  if (!(buffer instanceof ArrayBuffer) && require('util/types').isSharedArrayBuffer(buffer))
    throw invalidArgValue(nameIfShared, view, 'must not be backed by a SharedArrayBuffer');
  return /** @type {View} */ (view);
}

/** @param {View} view */
const isEmpty = (view) => view.buffer.detached || view.byteLength === 0;

/** The built-in class of a view, whatever subclass it has. @param {View} view @returns {ViewClass} */
function classOf(view) {
  const name = Reflect.get(typedArrayPrototype, Symbol.toStringTag, view);
  if (name === 'Uint8Array') return Uint8Array;
  return name === undefined ? DataView : Reflect.get(globalThis, name);
}

module.exports = { classOf, isEmpty, viewFrom };
