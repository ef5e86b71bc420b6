'use strict';
// Images, style sheets and frames. Nothing is decoded: a local file that is there has loaded.

const { implOf, part } = require('internal/browser/dom/library');
const { fileUrlOf } = require('internal/browser/dom/places');
const { realm } = require('internal/browser/dom/realm');
const { fetchBlockingSheet, fetchFile, fire, urlIn } = require('internal/browser/dom/scripts');
const refuse = require('internal/browser/dom/stand_ins/missing');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

/** @param {() => string} findUrl it throws for what is not local */
function isThere(findUrl) {
  try {
    const url = findUrl();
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
    const hasLoaded = src !== '' && isThere(() => urlIn(this, 'src'));
    this._currentRequestState = hasLoaded ? 'completelyAvailable' : 'broken';
    fire(hasLoaded ? 'load' : 'error', this);
  });
}

/** With no layout, a query about the screen's features is taken to match. */
const FOR_SCREEN = /(^|,)\s*((only\s+)?(all|screen)\b|not\s+print\b|\()|^\s*$/i;

/** @param {Impl} link */
const blocksScripts = (link) =>
  link._isOfPageParser &&
  FOR_SCREEN.test(link.getAttributeNS(null, 'media') ?? '') &&
  !/\balternate\b/i.test(link.getAttributeNS(null, 'rel') ?? '');

/** A <style> has one event for all that it imports. @param {string} url @param {{ element: object }} request */
function fetchStyleSheet(url, { element }) {
  const owner = implOf(element);
  if (owner._localName === 'link' && owner.hasAttributeNS(null, 'disabled')) return null;
  if (owner._localName === 'style' && owner._sheetUrls) {
    owner._sheetUrls.push(url);
    return null;
  }
  const urls = (owner._sheetUrls = [url]);
  function announce() {
    owner._sheetUrls = undefined;
    fire(urls.every((each) => isThere(() => fileUrlOf(each))) ? 'load' : 'error', owner);
  }
  if (blocksScripts(owner)) fetchBlockingSheet(owner.closest('head') === null, announce);
  else fetchFile('style sheet', announce);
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
