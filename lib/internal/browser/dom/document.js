'use strict';
// Joins jsdom to the window, and makes the document. It exports the DOM's globals.

const { propagate } = require('internal/browser/dom/dispatch');
const layout = require('internal/browser/dom/layout');
const { implOf, interfaceOf, part, wrapperOf } = require('internal/browser/dom/library');
const { followLink, makeSessionHistory } = require('internal/browser/dom/navigation');
const { page, pageAddress } = require('internal/browser/dom/places');
const { realm } = require('internal/browser/dom/realm');
const scripts = require('internal/browser/dom/scripts');
const { handledTypes, noteAttribute } = require('internal/browser/dom/stand_ins/handlers');
const { loading, watchers } = require('internal/browser/window');
const rules = require('internal/web/dispatch_rules');
const { defineEventHandler } = require('internal/web/event_target');

const window = globalThis;

// Elements copy these mixins as they load, so they are changed first.
Object.assign(part('nodes/GlobalEventHandlers-impl').implementation.prototype, {
  _initGlobalEvents() {},
  _globalEventChanged: noteAttribute,
});
part('nodes/HTMLHyperlinkElementUtils-impl').implementation.prototype._followAHyperlink =
  followLink;
// jsdom's files need each other in circles, which close only when they are entered in this order.
for (const name of ['Node', 'Attr', 'Element', 'DOMImplementation', 'HTMLBodyElement'])
  interfaceOf(name);

/** A program may have set one before the DOM was loaded. @param {string} type */
function addWindowHandler(type) {
  const key = `on${type}`;
  const existing = Reflect.getOwnPropertyDescriptor(window, key);
  if (existing?.get || existing?.configurable === false) return;
  Reflect.deleteProperty(window, key);
  defineEventHandler(window, type);
  if (existing) Reflect.set(window, key, existing.value);
}

const options = { parsingMode: 'html', url: pageAddress(), defaultView: realm, global: realm };
const document = interfaceOf('Document').create(realm, [], { options });
const impl = implOf(document);
Object.assign(realm, {
  document,
  _document: document,
  _origin: impl._origin,
  _customElementRegistry: interfaceOf('CustomElementRegistry').create(realm),
  _selection: interfaceOf('Selection').createImpl(realm),
  _sessionHistory: makeSessionHistory(impl),
  _runScripts: 'dangerously',
  eval: (/** @type {string} */ code) => binding('loader').evaluate(code, '[link]'),
});
rules.propagate = propagate;
handledTypes.forEach(addWindowHandler);
layout.refuseLayout(realm);
scripts.takeOverScripts();
require('internal/browser/dom/resources').takeOverResources();
require('internal/browser/dom/forms').extendForms();
require('internal/browser/dom/default_actions').correctDefaultActions();
require('internal/browser/dom/style_order').placeStylesWhenRead();
require('internal/browser/dom/printing');
for (const watcher of watchers) watcher.documentMade?.(document);

if (page.file === undefined) {
  const root = document.createElement('html');
  root.append(document.createElement('head'), document.createElement('body'));
  document.append(document.implementation.createDocumentType('html', '', ''));
  document.append(root);
  if (loading.isOver) scripts.skipLoading();
  else loading.finish = scripts.endParsing;
}

module.exports = {
  ...layout.functions,
  ...require('internal/browser/dom/additions'),
  customElements: realm._customElementRegistry,
  document,
  getSelection: () => wrapperOf(realm._selection),
  history: wrapperOf(impl._history),
  location: wrapperOf(impl._location),
};
