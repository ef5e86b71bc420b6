'use strict';
// What tools use of a page. Requiring this does not load the DOM.

const { loading, watchers } = require('internal/browser/window');

/**
 * Nodes and events are the objects that the program sees. A watcher must not change them.
 * @typedef {object} PageWatcher
 * @property {(document: any) => void} [documentMade] before it has any child
 * @property {(event: any, path: object[]) => void} [beginDispatch] at a node or the window, once the
 *   DOM is loaded. The path begins at the target.
 * @property {(event: any, element: object) => void} [beforeDefaultAction] of a click
 * @property {(event: any) => void} [endDispatch] after the default action
 * @property {(event: any, callback: unknown) => void} [beforeListener] of any EventTarget. The event
 *   has its currentTarget and eventPhase.
 * @property {(event: any) => void} [afterListener] before the microtasks that may follow it
 * @property {(change: Change) => void} [change] of any node, in the document or not, by the parser
 *   too. An attribute or a text may get its new value only after this call.
 */
/**
 * @typedef {object} Change
 * @property {'attributes' | 'characterData' | 'childList'} type
 * @property {any} target
 * @property {string | null} attributeName
 * @property {any[]} addedNodes
 * @property {any[]} removedNodes
 */

module.exports = {
  /** @param {PageWatcher} watcher */
  watchPage: (watcher) => void watchers.push(watcher),

  /** Calls back at the end of the task that fires a page's `load`. @param {() => void} callback */
  afterLoad: (callback) => void loading.waiting.push(callback),

  /** Call it from a task, with no script on the stack. @param {object} element */
  userClick: (element) => require('internal/browser/dom/user_click').userClick(element),
};
