'use strict';
// Makes a global of each element's id. The engine's global object has no prototype to hold them.

const { interfaceOf, part, wrapperOf } = require('internal/browser/dom/library');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

const window = globalThis;
const KNOWN_BY_NAME = new Set(['embed', 'form', 'img', 'object']);

/** @type {Map<string, { elements: Set<Impl>, get: () => unknown }>} */
const named = new Map();

/** @param {Set<Impl>} elements */
function valueOf(elements) {
  const [first] = elements;
  if (elements.size === 1) return wrapperOf(first);
  const { domSymbolTree } = part('helpers/internal-constants');
  const element = first._ownerDocument;
  const filter = (/** @type {Impl} */ node) => elements.has(node);
  const query = () => domSymbolTree.treeToArray(element, { filter });
  return interfaceOf('HTMLCollection').create(first._globalObject, [], { element, query });
}

/** @param {string} name @param {Impl} element */
function add(name, element) {
  if (named.get(name)?.elements.add(element) || name in window) return;
  const elements = new Set([element]);
  const get = () => valueOf(elements);
  named.set(name, { elements, get });
  Object.defineProperty(window, name, {
    configurable: true,
    get,
    set(value) {
      Object.defineProperty(window, name, { value, writable: true, enumerable: true });
    },
  });
}

/** @param {string} name @param {Impl} element */
function remove(name, element) {
  const entry = named.get(name);
  if (!entry?.elements.delete(element) || entry.elements.size > 0) return;
  named.delete(name);
  const isStillOurs = Reflect.getOwnPropertyDescriptor(window, name)?.get === entry.get;
  if (isStillOurs) Reflect.deleteProperty(window, name);
}

/** @param {Impl} node @returns {string[]} */
function namesOf(node) {
  if (!node._attributeList?.length || !node._ownerDocument._defaultView) return [];
  const name = KNOWN_BY_NAME.has(node._localName) && node.getAttributeNS(null, 'name');
  return [node.getAttributeNS(null, 'id'), name].filter(Boolean);
}

/** @param {Impl} node */
function nodeAttachedToDocument(node) {
  for (const name of namesOf(node)) add(name, node);
}

module.exports = {
  nodeAttachedToDocument,

  /** @param {Impl} node */
  nodeDetachedFromDocument(node) {
    for (const name of namesOf(node)) remove(name, node);
  },

  /** @param {Impl} element @param {string} attribute @param {unknown} _value @param {string} old */
  elementAttributeModified(element, attribute, _value, old) {
    if (!element._attached || (attribute !== 'id' && attribute !== 'name')) return;
    remove(old, element);
    nodeAttachedToDocument(element);
  },
};
