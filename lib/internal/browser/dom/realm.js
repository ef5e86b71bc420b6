'use strict';
// What jsdom takes for the window. Its private fields stay here, off the program's global object.

const { idl, interfaceOf } = require('internal/browser/dom/library');
const { INTERFACES, UNNAMED_INTERFACES } = require('internal/browser/dom/names');
const host = require('internal/browser/dom/stand_ins/host');
const { implementation: TargetImpl } = require('internal/browser/dom/stand_ins/event_target');
const { defineLazy } = require('internal/lazy');
const { Event } = require('internal/web/event');
const { EventTarget } = require('internal/web/event_target');

const window = globalThis;

/** @type {import('internal/browser/dom/library').Impl} */
const realm = Object.create(TargetImpl.prototype);
const constructors = { __proto__: null, '%Object.prototype%': Object.prototype, Event };

Object.assign(realm, host, {
  ...{ Array, Error, Event, EventTarget, Number, Object, Promise, RangeError, String, TypeError },
  [idl.ctorRegistrySymbol]: constructors,
  [idl.implSymbol]: realm,
  [idl.wrapperSymbol]: window,
  _globalObject: realm,
  _globalProxy: window,
  _parent: realm,
  _top: realm,
  _pretendToBeVisual: true,
  _resourceLoader: { fetch: () => null },
  // Chromium says nothing of a style sheet that it cannot parse.
  _virtualConsole: { emit() {} },
});
Object.assign(constructors, {
  '%IteratorPrototype%': Reflect.getPrototypeOf(Reflect.getPrototypeOf([].values()) ?? {}),
});
defineLazy(realm, 'DOMException', () => require('internal/web/dom_exception').DOMException);
// By these jsdom knows a window, where one is passed to it.
Object.defineProperties(window, {
  [idl.implSymbol]: { value: realm },
  _globalProxy: { value: window },
});

for (const name of [...INTERFACES, ...UNNAMED_INTERFACES]) {
  defineLazy(realm, name, () => {
    interfaceOf(name).install(realm, ['Window']);
    return realm[name];
  });
  defineLazy(constructors, name, () => realm[name]);
}

module.exports = { realm };
