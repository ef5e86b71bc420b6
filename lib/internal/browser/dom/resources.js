'use strict';
// Images, style sheets and frames. Nothing is decoded: a local file that is there has loaded.

const { implOf, part } = require('internal/browser/dom/library');
const { realm } = require('internal/browser/dom/realm');
const { fetchFile, fire, urlIn } = require('internal/browser/dom/scripts');
const refuse = require('internal/browser/dom/stand_ins/missing');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

/** @param {Impl} element @param {string} attribute */
function isThere(element, attribute) {
  try {
    const url = urlIn(element, attribute);
    const file = require('internal/esm/resolve').pathOf(url);
    return file === undefined ? url.startsWith('data:') : require('fs').statSync(file).isFile();
  } catch {
    return false;
  }
}

/** @this {Impl} an image */
function fetchImage() {
  const src = this.getAttributeNS(null, 'src');
  if (src === null || !this._ownerDocument._defaultView) return;
  const request = (this._request = {});
  this._currentRequestState = 'unavailable';
  fetchFile('image', () => {
    if (this._request !== request) return;
    const hasLoaded = src !== '' && isThere(this, 'src');
    this._currentRequestState = hasLoaded ? 'completelyAvailable' : 'broken';
    fire(hasLoaded ? 'load' : 'error', this);
  });
}

/** @param {string} _url @param {{ element: object }} request */
function fetchStyleSheet(_url, { element }) {
  const link = implOf(element);
  fetchFile('style sheet', () => fire(isThere(link, 'href') ? 'load' : 'error', link));
  return null;
}

function takeOverResources() {
  realm._resourceLoader.fetch = fetchStyleSheet;
  part('nodes/HTMLImageElement-impl').implementation.prototype._updateTheImageData = fetchImage;
  const { prototype: frame } = part('nodes/HTMLFrameElement-impl').implementation;
  for (const step of ['_attach', '_detach', '_attrModified']) delete frame[step];
  for (const name of ['contentDocument', 'contentWindow']) {
    Object.defineProperty(frame, name, { get: () => refuse(`a frame's ${name}`) });
  }
}

module.exports = { takeOverResources };
