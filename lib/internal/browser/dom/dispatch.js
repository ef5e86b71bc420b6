'use strict';
// An event's way down the tree to its target and up again, and then the default action.

const { implOf, interfaceOf, part, wrapperOf } = require('internal/browser/dom/library');
const { realm } = require('internal/browser/dom/realm');
const { watchers } = require('internal/browser/window');
const { PHASES } = require('internal/web/event');
const { listenerTableOf } = require('internal/web/event_target');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */
/** @typedef {import('internal/web/event').EventState & { relatedTarget?: Impl | null }} State */
/**
 * A listener outside a shadow tree sees its host in place of what is inside.
 * @typedef {{ node: Impl, target: Impl, related: Impl | null }} Stop
 */

const { nodeRoot } = part('helpers/node');
const { isShadowInclusiveAncestor, isShadowRoot, retarget } = part('helpers/shadow-dom');

/** The window gets these, but their target is the document. */
const OF_THE_DOCUMENT = new Set(['load', 'pageshow']);

/** @param {Impl} node @param {Impl} origin @param {State} state @returns {Impl | null} */
function parentOf(node, origin, state) {
  if (node === realm) return null;
  if (node === node._ownerDocument) return state.type === 'load' ? null : node._defaultView;
  if (!isShadowRoot(node)) return node._assignedSlot ?? node.parentNode;
  return state.composed || node !== nodeRoot(origin) ? node.host : null;
}

/** @param {Impl} origin @param {State} state */
function pathOf(origin, state) {
  if (origin === realm) {
    const isDocuments = state.isTrusted && OF_THE_DOCUMENT.has(state.type);
    const target = isDocuments ? implOf(realm._document) : realm;
    return [{ node: realm, target, related: state.relatedTarget ?? null }];
  }
  /** @type {Stop[]} */
  const path = [];
  let target = origin;
  for (let /** @type {Impl | null} */ node = origin; node; node = parentOf(node, origin, state)) {
    if (isShadowRoot(path.at(-1)?.node) && path.at(-1)?.node === nodeRoot(target)) target = node;
    const related = state.relatedTarget ? retarget(state.relatedTarget, node) : null;
    // A move within one shadow tree is no event outside it.
    if (related === target && (target !== origin || related !== state.relatedTarget)) break;
    path.push({ node, target, related });
  }
  return path;
}

/** @param {Impl} node @param {Impl} viewer */
function isHiddenFrom(node, viewer) {
  if (node === realm) return false;
  for (let root = nodeRoot(node); isShadowRoot(root); root = nodeRoot(root.host)) {
    if (root.mode === 'closed') return viewer === realm || !isShadowInclusiveAncestor(root, viewer);
  }
  return false;
}

/** @param {Stop[]} path @param {Stop} stop @param {object} event @param {State} state @param {boolean} capture */
function visit(path, { node, target, related }, event, state, capture) {
  const isAtTarget = node === target || path[0].node === node;
  if (state.isStopped || !(capture || isAtTarget || state.bubbles)) return;
  const passing = capture ? PHASES.CAPTURING_PHASE : PHASES.BUBBLING_PHASE;
  state.target = wrapperOf(target);
  if (related) state.relatedTarget = related;
  state.stop = {
    currentTarget: wrapperOf(node),
    capture,
    phase: isAtTarget ? PHASES.AT_TARGET : passing,
    path: () => path.filter((it) => !isHiddenFrom(it.node, node)).map((it) => wrapperOf(it.node)),
  };
  listenerTableOf(wrapperOf(node))?.runPhase(event, state, capture);
}

/** The element whose default action a click has. @param {Stop[]} path @param {State} state */
function activatedBy(path, state) {
  if (state.type !== 'click' || !interfaceOf('MouseEvent').isImpl(state)) return undefined;
  const reached = path.filter(({ node, target }) => state.bubbles || node === target);
  return reached.find(({ node }) => node._hasActivationBehavior)?.node;
}

/** @type {NonNullable<typeof import('internal/web/dispatch_rules').propagate>} */
function propagate(wrapper, event, state) {
  const origin = implOf(wrapper);
  if (origin === undefined) return false;
  const path = pathOf(origin, state);
  const activated = activatedBy(path, state);
  const nodes = watchers.length > 0 ? path.map(({ node }) => wrapperOf(node)) : [];
  for (const watcher of watchers) watcher.beginDispatch?.(event, nodes);
  activated?._legacyPreActivationBehavior?.();
  for (const stop of path.toReversed()) visit(path, stop, event, state, true);
  for (const stop of path) visit(path, stop, event, state, false);

  const last = path.at(-1)?.target ?? realm;
  state.target = last !== realm && isShadowRoot(nodeRoot(last)) ? null : wrapperOf(last);
  state.stop = undefined;
  state.isDispatching = state.isStopped = state.isStoppedAtOnce = false;
  if (state.isCanceled) {
    activated?._legacyCanceledActivationBehavior?.();
  } else if (activated) {
    for (const watcher of watchers) watcher.beforeDefaultAction?.(event, wrapperOf(activated));
    activated._activationBehavior({ target: origin, isTrusted: state.isTrusted });
  }
  for (const watcher of watchers) watcher.endDispatch?.(event);
  return true;
}

module.exports = { propagate };
