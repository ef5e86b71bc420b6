'use strict';
// rondo lays nothing out. What needs a layout throws, where jsdom would answer 0.

const { LAYOUT_FUNCTIONS } = require('internal/browser/dom/names');

/** @param {string} name */
const noLayout = (name) => new Error(`${name} needs layout, and rondo's pages have none`);

/** For each interface, its values and then its methods. */
const NEEDS_LAYOUT = {
  Document: ['', 'caretPositionFromPoint elementFromPoint elementsFromPoint'],
  Element: [
    'clientHeight clientLeft clientTop clientWidth scrollHeight scrollLeft scrollTop scrollWidth',
    'animate checkVisibility getBoundingClientRect getClientRects scroll scrollBy scrollIntoView scrollTo',
  ],
  HTMLElement: ['offsetHeight offsetLeft offsetParent offsetTop offsetWidth', ''],
  HTMLImageElement: ['naturalHeight naturalWidth', ''],
  Range: ['', 'getBoundingClientRect getClientRects'],
};

/** @param {string} name */
const refusal = (name) =>
  function () {
    throw noLayout(name);
  };

/** @param {object} object @param {string[]} names @param {string} owner */
function refuseValues(object, names, owner) {
  for (const name of names) {
    const refuse = refusal(`${owner}.${name}`);
    Object.defineProperty(object, name, {
      configurable: true,
      enumerable: false,
      get: refuse,
      set: refuse,
    });
  }
}

/** Reading it gives the text as rendered, which is known only for plain text with no styles. */
const innerText = {
  configurable: true,
  /** @this {any} */
  get() {
    if (!this.isConnected) return this.textContent;
    const isStyled =
      this.ownerDocument.querySelector('style, link[rel~=stylesheet]') ||
      this.closest('[style], [hidden], head, listing, pre, script, textarea, xmp');
    if (isStyled || this.firstElementChild) {
      throw new Error(`${noLayout('innerText').message}: read textContent`);
    }
    return this.textContent.replace(/[ \t\n\r]+/g, ' ').replace(/^ | $/g, '');
  },
  /** @this {any} @param {unknown} value */
  set(value) {
    const lines = `${value === null ? '' : value}`.split(/\r\n?|\n/);
    const nodes = lines.flatMap((line, i) => [
      i > 0 && this.ownerDocument.createElement('br'),
      line,
    ]);
    this.replaceChildren(...nodes.filter(Boolean));
  },
};

/** @param {import('internal/browser/dom/library').Impl} realm */
function refuseLayout(realm) {
  for (const [owner, lists] of Object.entries(NEEDS_LAYOUT)) {
    const { prototype } = realm[owner];
    const [values, methods] = lists.map((list) => list.split(' ').filter(Boolean));
    refuseValues(prototype, values, owner);
    for (const name of methods) prototype[name] = refusal(`${owner}.${name}()`);
  }
  Object.defineProperty(realm.HTMLElement.prototype, 'innerText', innerText);
}

module.exports = {
  functions: Object.fromEntries(LAYOUT_FUNCTIONS.map((name) => [name, refusal(name)])),
  noLayout,
  refuseLayout,
  refuseValues,
};
