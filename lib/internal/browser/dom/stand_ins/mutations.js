'use strict';
// From a change of a node to its MutationObservers. jsdom's own would queue the microtask for a
// change that nobody observes, which delivers later records too early.

const { queueJob } = require('internal/browser/callbacks');
const { interfaceOf, part, wrapperOf } = require('internal/browser/dom/library');
const { watchers } = require('internal/browser/window');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */
/**
 * @typedef {object} Mutation
 * @property {'attributes' | 'characterData' | 'childList'} type
 * @property {Impl} target
 * @property {string | null} attributeName
 * @property {string | null} attributeNamespace
 * @property {Impl[]} addedNodes
 * @property {Impl[]} removedNodes
 * @property {Impl | null} previousSibling
 * @property {Impl | null} nextSibling
 */

/** Those with something to deliver. @type {Set<Impl>} */
const due = new Set();
/** Slots that are owed a `slotchange`. jsdom adds them. @type {Impl[]} */
const signalSlotList = [];
/** By observer, the removed nodes that it follows until it is next called. @type {Map<Impl, Impl[]>} */
const followed = new Map();
let isQueued = false;

/** @param {Impl} observer */
function deliver(observer) {
  for (const node of followed.get(observer) ?? []) {
    node._registeredObserverList = node._registeredObserverList.filter(
      (/** @type {Impl} */ entry) => entry.observer !== observer || !entry.origin,
    );
  }
  followed.delete(observer);
  const records = observer._recordQueue.splice(0).map(wrapperOf);
  try {
    const self = wrapperOf(observer);
    if (records.length > 0) observer._callback.objectReference.call(self, records, self);
  } catch (error) {
    require('internal/browser/errors').reportException(error);
  }
}

function notifyMutationObservers() {
  isQueued = false;
  const observers = [...due].sort((a, b) => a._id - b._id);
  const slots = signalSlotList.splice(0);
  due.clear();
  observers.forEach(deliver);
  for (const slot of slots) {
    part('helpers/events').fireAnEvent('slotchange', slot, undefined, { bubbles: true });
  }
}

function queueMutationObserverMicrotask() {
  if (!isQueued) queueJob(notifyMutationObservers, 'MutationObserver');
  isQueued = true;
}

/** @param {Impl} options @param {Mutation} mutation */
function wants(options, { type, attributeName, attributeNamespace }) {
  const filter = type === 'attributes' ? options.attributeFilter : undefined;
  return options[type] && (!filter || (!attributeNamespace && filter.includes(attributeName)));
}

/** @param {Impl} entry a node's tie to an observer @param {Impl[]} removedNodes */
function follow({ observer, options, origin }, removedNodes, /** @type {Impl} */ node) {
  if (!followed.has(observer)) followed.set(observer, []);
  for (const removed of removedNodes) {
    removed._registeredObserverList.push({ observer, options, origin: origin ?? node });
    followed.get(observer)?.push(removed);
  }
  due.add(observer);
  queueMutationObserverMicrotask();
}

/** @param {Mutation} mutation */
function tellWatchers({ type, target, attributeName, addedNodes, removedNodes }) {
  const nodes = {
    addedNodes: addedNodes.map(wrapperOf),
    removedNodes: removedNodes.map(wrapperOf),
  };
  const change = { type, target: wrapperOf(target), attributeName, ...nodes };
  for (const watcher of watchers) watcher.change?.(change);
}

/** @param {Mutation} mutation @param {string | null} oldValue */
function note(mutation, oldValue) {
  const { type, target, removedNodes } = mutation;
  if (watchers.length > 0) tellWatchers(mutation);
  const oldValueOption = type === 'attributes' ? 'attributeOldValue' : 'characterDataOldValue';
  /** Whether each asked for the old value. @type {Map<Impl, boolean>} */
  const interested = new Map();
  for (let node = target; node; node = node.parentNode) {
    for (const entry of node._registeredObserverList) {
      const { observer, options, origin } = entry;
      const isDisconnected = origin && !observer._nodeList.includes(origin);
      if (isDisconnected || (node !== target && !options.subtree)) continue;
      if (options.subtree && removedNodes.length > 0) follow(entry, removedNodes, node);
      if (!wants(options, mutation)) continue;
      interested.set(observer, interested.get(observer) || options[oldValueOption]);
    }
  }
  for (const [observer, hasOldValue] of interested) {
    const fields = { ...mutation, oldValue: hasOldValue ? oldValue : null };
    observer._recordQueue.push(
      interfaceOf('MutationRecord').createImpl(target._globalObject, [], fields),
    );
    due.add(observer);
    queueMutationObserverMicrotask();
  }
}

const NO_ATTRIBUTE = { attributeName: null, attributeNamespace: null };
const NO_NODES = { addedNodes: [], removedNodes: [], previousSibling: null, nextSibling: null };

module.exports = {
  MUTATION_TYPE: { CHARACTER_DATA: 'characterData' },
  queueMutationObserverMicrotask,
  signalSlotList,

  /** @type {(type: 'characterData', target: Impl, name: null, space: null, old: string) => void} */
  queueMutationRecord: (type, target, _name, _space, oldValue) =>
    note({ type, target, ...NO_ATTRIBUTE, ...NO_NODES }, oldValue),

  /** @type {(target: Impl, name: string, space: string | null, old: string | null) => void} */
  queueAttributeMutationRecord: (target, attributeName, attributeNamespace, oldValue) =>
    note({ type: 'attributes', target, attributeName, attributeNamespace, ...NO_NODES }, oldValue),

  /** @type {(target: Impl, added: Impl[], removed: Impl[], before: Impl, after: Impl) => void} */
  queueTreeMutationRecord(target, addedNodes, removedNodes, previousSibling, nextSibling) {
    const nodes = { addedNodes, removedNodes, previousSibling, nextSibling };
    note({ type: 'childList', target, ...NO_ATTRIBUTE, ...nodes }, null);
  },
};
