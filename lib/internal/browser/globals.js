'use strict';
// The globals of a page: those that Node has from the web, without its own, and a browser's.

const domNames = require('internal/browser/dom/names');
const { requireBuiltin } = require('internal/builtins');
const { defineLazy } = require('internal/lazy');
require('internal/globals');

const NODE_ONLY = ['global', 'process', 'Buffer', 'setImmediate', 'clearImmediate'];

/** The globals that each module exports under their own names. */
const exportedBy = {
  callbacks: [
    'setTimeout',
    'clearTimeout',
    'setInterval',
    'clearInterval',
    'queueMicrotask',
    'requestAnimationFrame',
    'cancelAnimationFrame',
    'requestIdleCallback',
    'cancelIdleCallback',
    'IdleDeadline',
  ],
  clone: ['structuredClone'],
  dialogs: ['alert', 'confirm', 'prompt'],
  errors: ['reportError'],
  events: ['ErrorEvent', 'MessageEvent', 'PromiseRejectionEvent', 'TaskPriorityChangeEvent'],
  fetch: ['fetch', 'Request'],
  messages: ['postMessage', 'BroadcastChannel', 'MessageChannel', 'MessagePort'],
  scheduler: ['scheduler', 'Scheduler', 'TaskController', 'TaskSignal'],
  storage: ['localStorage', 'sessionStorage', 'Storage'],
};

const dom = () => require('internal/browser/dom/document');

/** @param {string} name */
function domInterface(name) {
  dom();
  return require('internal/browser/dom/realm').realm[name];
}

/** A program may still give the name a meaning of its own. @param {string} name */
function refuse(name) {
  Object.defineProperty(globalThis, name, {
    configurable: true,
    get() {
      throw require('internal/browser/dom/layout').noLayout(name);
    },
    set(value) {
      Object.defineProperty(globalThis, name, { value, writable: true, enumerable: true });
    },
  });
}

for (const name of NODE_ONLY) Reflect.deleteProperty(globalThis, name);
for (const [file, names] of Object.entries(exportedBy)) {
  for (const name of names) {
    const make = () => requireBuiltin(`internal/browser/${file}`)[name];
    defineLazy(globalThis, name, make, name[0] >= 'a');
  }
}
defineLazy(
  globalThis,
  'console',
  () => require('internal/browser/failure').makePageConsole(),
  false,
);
// Libraries read it to learn whether Node's API is there.
defineLazy(globalThis, 'navigator', () =>
  Object.defineProperty(require('internal/web/navigator').navigator, 'userAgent', {
    value: 'rondo',
  }),
);
for (const name of domNames.INTERFACES)
  defineLazy(globalThis, name, () => domInterface(name), false);
for (const name of [...domNames.OWN_GLOBALS, ...domNames.LAYOUT_FUNCTIONS]) {
  defineLazy(globalThis, name, () => Reflect.get(dom(), name), false);
}
domNames.LAYOUT_VALUES.forEach(refuse);
Object.defineProperty(globalThis, 'location', {
  get: () => dom().location,
  set(address) {
    dom().location.href = address;
  },
});
require('internal/browser/window').install();
