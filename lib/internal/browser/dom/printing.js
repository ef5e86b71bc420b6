'use strict';
// How the console shows nodes, whose state is hidden from it.

const { realm } = require('internal/browser/dom/realm');
const { inspectAs, kInspect } = require('internal/web/interface');

/** @typedef {import('internal/browser/dom/library').Impl} Wrapper */

/** @this {Wrapper} */
function showNode() {
  if (this.nodeType !== realm.Node.ELEMENT_NODE) {
    return this.nodeValue === null
      ? this.nodeName
      : `${this.nodeName} ${JSON.stringify(this.nodeValue)}`;
  }
  const attributes = [...this.attributes].map(
    ({ name, value }) => ` ${name}=${JSON.stringify(value)}`,
  );
  return `<${this.localName}${attributes.join('')}>`;
}

/** @this {unknown[]} @param {number} depth @param {object} options */
function showList(depth, options) {
  return inspectAs(this, [...this], depth, options);
}

realm.Node.prototype[kInspect] = showNode;
for (const name of ['DOMTokenList', 'HTMLCollection', 'NodeList'])
  realm[name].prototype[kInspect] = showList;
