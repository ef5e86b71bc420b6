'use strict';
// Event handlers: `element.onclick`, and the attribute `onclick="..."`.

const { implOf, wrapperOf } = require('internal/browser/dom/library');
const { compileScript } = require('internal/source/pipeline');
const { listenerTableOf } = require('internal/web/event_target');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

const window = globalThis;
/** Each type for which some node has a handler. @type {Set<string>} */
const handledTypes = new Set();
/** An attribute is compiled on first use. @type {WeakMap<object, () => AnyFunction | null>} */
const uncompiled = new WeakMap();

/** Some handlers of the body are the window's. @param {Impl} node @param {string} type */
const ownerOf = (node, type) => wrapperOf(node._getEventHandlerTarget(type));

/** @param {Impl} node @param {string} type @param {unknown} handler */
function setHandler(node, type, handler) {
  const owner = ownerOf(node, type);
  if (owner === window) Reflect.set(window, `on${type}`, handler);
  else listenerTableOf(owner)?.setHandler(type, handler);
}

/** @param {Impl} prototype @param {string} type */
function createEventAccessor(prototype, type) {
  handledTypes.add(type);
  Object.defineProperty(prototype, `on${type}`, {
    configurable: true,
    enumerable: true,
    get() {
      const handler = listenerTableOf(ownerOf(this, type))?.handler(type) ?? null;
      return uncompiled.has(handler) ? uncompiled.get(handler)?.() : handler;
    },
    set(handler) {
      setHandler(this, type, handler?.objectReference ?? null);
    },
  });
}

/** @param {Impl} element @param {string} type @param {string} body @returns {AnyFunction | null} */
function compile(element, type, body) {
  const isWindows = ownerOf(element, type) === window;
  const scopes = isWindows ? [] : [element._ownerDocument, element.form, element].filter(Boolean);
  const parameters = isWindows && type === 'error' ? 'event,source,lineno,colno,error' : 'event';
  const withs = scopes.map((_, index) => `with(arguments[${index}])`).join('');
  const functionName = `on${type}`;
  const wrapper = [`(function(){${withs}return function ${functionName}(${parameters}){`, '\n}})'];
  const { name, ...place } = require('internal/browser/dom/places').placeOfHandler(element, type);
  try {
    return compileScript(body, name, { wrapper, functionName, ...place })()(
      ...scopes.map(wrapperOf),
    );
  } catch (error) {
    require('internal/browser/errors').reportException(error);
    return null;
  }
}

/** @this {Impl} @param {string} type whose attribute has changed */
function noteAttribute(type) {
  if (!handledTypes.has(type)) return;
  const body = this.getAttributeNS(null, `on${type}`);
  if (body === null) return setHandler(this, type, null);
  /** @type {AnyFunction | null | undefined} */
  let compiled;
  /** @this {object} @param {unknown[]} args */
  function handler(...args) {
    // A document with no window, such as DOMParser's, runs no scripts.
    const isLive = this === window || implOf(this)._ownerDocument._defaultView;
    return isLive ? uncompiled.get(handler)?.()?.apply(this, args) : undefined;
  }
  uncompiled.set(handler, () =>
    compiled === undefined ? (compiled = compile(this, type, body)) : compiled,
  );
  setHandler(this, type, Object.defineProperty(handler, 'name', { value: `on${type}` }));
}

module.exports = { createEventAccessor, handledTypes, noteAttribute };
