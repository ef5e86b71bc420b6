'use strict';
// Chromium adds the attribute for `element.style` only when it is first read, so those that are set
// in between stand before it.

const { part } = require('internal/browser/dom/library');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

/** @param {Impl} element */
function placeStyle(element) {
  const list = element._attributeList;
  const index = element._unreadStyle ? list.indexOf(element._unreadStyle) : -1;
  if (index < 0) return;
  list.push(...list.splice(index, 1));
  element._unreadStyle = undefined;
}

function placeStylesWhenRead() {
  const elements = part('nodes/Element-impl').implementation.prototype;
  for (const key of ['getAttribute', 'getAttributeNames', 'hasAttribute']) {
    const read = elements[key];
    elements[key] = function (name = 'style') {
      if (name === 'style') placeStyle(this);
      return read.call(this, name);
    };
  }
  const maps = part('attributes/NamedNodeMap-impl').implementation.prototype;
  Object.defineProperty(maps, '_attributeList', {
    get() {
      placeStyle(this._element);
      return this._element._attributeList;
    },
  });
  const serializer = part('domparsing/parse5-adapter-serialization');
  const { getAttrList } = serializer;
  serializer.getAttrList = (/** @type {Impl} */ element) => {
    placeStyle(element);
    return getAttrList(element);
  };
}

module.exports = { placeStylesWhenRead };
