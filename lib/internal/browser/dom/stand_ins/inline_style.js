'use strict';
// `element.style`. jsdom makes one for every element, and its CSS parser is slow to load.

const { parts } = require('internal/browser/dom/library');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

/** @param {Impl} element */
function makeStyle(element) {
  const style = new parts.cssstyle.CSSStyleDeclaration((/** @type {string} */ text) => {
    if (element._settingCssText) return;
    element._settingCssText = true;
    const isNew = !element.hasAttributeNS(null, 'style');
    element.setAttributeNS(null, 'style', text);
    if (isNew) element._unreadStyle = element.getAttributeNodeNS(null, 'style');
    element._settingCssText = false;
  });
  style.cssText = element.getAttributeNS(null, 'style') ?? '';
  element._settingCssText = false;
  return style;
}

class InlineStyle {
  /** While the flag is set, jsdom does not pass the attribute on to `_style`. @this {Impl} */
  _initElementCSSInlineStyle() {
    this._settingCssText = true;
    this._style = undefined;
  }

  get style() {
    const element = /** @type {Impl} */ (this);
    return (element._style ??= makeStyle(element));
  }
}

module.exports = { implementation: InlineStyle };
