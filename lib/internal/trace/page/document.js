'use strict';
// Records the document. Mutation records come before a new value is there, and after an inserted
// script has run, so this follows jsdom's own steps. It reads only impls, which no program can reach.

const { part, parts } = require('internal/browser/dom/library');
const { isScriptRunning } = require('internal/browser/window');
const { Notes, clipped } = require('internal/trace/page/notes');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

const MOST_NOTES = 10_000;
/** By nodeType. @type {Record<number, string | undefined>} */
const KINDS = { 1: 'element', 3: 'text', 8: 'comment', 9: 'document', 11: 'shadow' };
/** By element, jsdom's fields for the state that no attribute holds.
 * @type {Record<string, Record<string, 'checked' | 'value'>>} */
const CONTROLS = {
  input: { _checkedness: 'checked', _value: 'value' },
  option: { _selectedness: 'checked' },
  textarea: { _rawValue: 'value' },
};
const PARSERS_STEPS =
  'adoptAttributes appendChild detachNode insertBefore insertText insertTextBefore'.split(' ');

const { domSymbolTree: tree } = part('helpers/internal-constants');
const notes = new Notes('document', MOST_NOTES);
/** Of the nodes that are in the document. @type {WeakMap<Impl, number>} */
const ids = new WeakMap();
/** @type {WeakSet<Impl>} */
const followedControls = new WeakSet();
let lastId = 0;
let isParsing = false;
/** A plain script's document comes with an empty root, which is no change that it made. */
let lacksRoot = false;
/** The parser adds a text word by word, and it is recorded once whole. @type {Impl | undefined} */
let growingText;

const author = () => (isParsing ? 'parser' : isScriptRunning() ? 'script' : 'browser');

/** @param {Impl} node */
const idOf = (node) => (notes.isCut ? undefined : ids.get(node));

/** @param {Impl} node @returns {Impl | null} */
const parentOf = (node) => tree.parent(node) ?? (node.nodeType === 11 ? node.host : null);

/** Parents come first. @param {Impl} root @returns {Generator<Impl>} */
function* subtree(root) {
  for (const node of tree.treeIterator(root)) {
    yield node;
    if (node._shadowRoot) yield* subtree(node._shadowRoot);
  }
}

/** @param {string | boolean} state */
const shown = (state) => (typeof state === 'string' ? clipped(state) : state);

/** Gives the state that is worth showing at first. @param {Impl} node */
function followControl(node) {
  const fields = Object.entries(CONTROLS[node._localName] ?? {}).filter(([key]) => key in node);
  for (const [key, field] of followedControls.has(node) ? [] : fields) {
    let state = node[key];
    Object.defineProperty(node, key, {
      get: () => state,
      set(next) {
        if (shown(next) !== shown(state)) noteChange(node, { [field]: shown(next) });
        state = next;
      },
    });
  }
  if (fields.length > 0) followedControls.add(node);
  const held = fields.filter(([key]) => node[key]);
  return Object.fromEntries(held.map(([key, field]) => [field, shown(node[key])]));
}

/** @param {Impl} node */
function contentOf(node) {
  if (node.nodeType === 11) return { name: '#shadow-root' };
  if (node.nodeType !== 1) return { text: node._data && clipped(node._data) };
  /** @type {Impl[]} */
  const list = node._attributeList;
  const attributes = list.flatMap((it) => [clipped(it._qualifiedName), clipped(it._value)]);
  return { name: clipped(node._qualifiedName), attributes, ...followControl(node) };
}

/** @param {Impl} node */
function idOfNextSibling(node) {
  let next = node.nodeType === 11 ? tree.firstChild(node.host) : tree.nextSibling(node);
  while (next && !ids.has(next)) next = tree.nextSibling(next);
  return next ? ids.get(next) : undefined;
}

/** @param {Impl} root @param {string} by */
function noteSubtree(root, by, isAlong = false) {
  for (const node of subtree(root)) {
    const kind = KINDS[node.nodeType];
    if (notes.isCut) return;
    if (!kind) continue;
    const parent = parentOf(node);
    ids.set(node, ++lastId);
    notes.add('node', {
      node: lastId,
      by,
      kind,
      parent: parent ? ids.get(parent) : undefined,
      before: node === root ? idOfNextSibling(node) : undefined,
      along: isAlong || node !== root || undefined,
      ...contentOf(node),
    });
  }
}

function finishText() {
  const node = growingText;
  if (!node) return;
  growingText = undefined;
  if (!ids.has(node)) noteSubtree(node, 'parser');
  else notes.add('node-change', { node: ids.get(node), by: 'parser', text: clipped(node._data) });
}

/** @param {Impl} node @param {import('internal/trace/page/notes').Fields} change */
function noteChange(node, change) {
  if (!idOf(node)) return;
  finishText();
  notes.add('node-change', { node: ids.get(node), by: author(), ...change });
}

/** @param {Impl} node */
function noteInsertion(node) {
  const parent = parentOf(node);
  if (!parent || !idOf(parent)) return;
  finishText();
  if (isParsing && node.nodeType === 3) growingText = node;
  else noteSubtree(node, lacksRoot ? 'browser' : author(), lacksRoot);
  lacksRoot &&= node.nodeType !== 1;
}

/** @param {Impl} node which is about to leave its parent */
function noteRemoval(node) {
  finishText();
  if (!idOf(node)) return;
  notes.add('node-end', { node: ids.get(node), by: author() });
  for (const each of subtree(node)) ids.delete(each);
}

/** @param {Impl} node */
function noteText(node) {
  if (!isParsing) return noteChange(node, { text: clipped(node._data) });
  if (node === growingText || !idOf(node)) return;
  finishText();
  growingText = node;
}

/**
 * @param {Impl} owner
 * @param {string} name of its method
 * @param {(run: () => Impl, self: Impl, ...args: never[]) => unknown} around
 */
function wrap(owner, name, around) {
  const method = owner[name];
  /** @this {Impl} @param {never[]} args */
  owner[name] = function (...args) {
    return around(() => Reflect.apply(method, this, args), this, ...args);
  };
}

/** @param {Impl} owner @param {string} name @param {(self: Impl, ...args: never[]) => void} note */
const after = (owner, name, note) =>
  wrap(owner, name, (run, self, ...args) => {
    const result = run();
    note(self, ...args);
    return result;
  });

/** @param {string} method @param {Impl} sample @returns {Impl} */
const prototypeWith = (method, sample) =>
  Object.hasOwn(sample, method) ? sample : prototypeWith(method, Object.getPrototypeOf(sample));

function followParser() {
  const { prototype } = parts['lib/jsdom/browser/parser/html'].Adapter;
  after(prototype, 'onItemPop', finishText);
  for (const name of PARSERS_STEPS) {
    wrap(prototype, name, (run) => {
      const wasParsing = isParsing;
      isParsing = true;
      try {
        return run();
      } finally {
        isParsing = wasParsing;
      }
    });
  }
}

/** @param {Impl} document @param {boolean} isParsed */
function followDocument(document, isParsed) {
  lacksRoot = !isParsed;
  const element = prototypeWith('attachShadow', document.createElement('p'));
  after(tree, 'appendChild', (_tree, _parent, node) => noteInsertion(node));
  after(tree, 'insertBefore', (_tree, _sibling, node) => noteInsertion(node));
  wrap(tree, 'remove', (run, _tree, node) => (noteRemoval(node), run()));
  after(element, 'attachShadow', (host) => noteInsertion(host._shadowRoot));
  after(element, '_attrModified', (node, name, /** @type {string | null} */ value) =>
    noteChange(node, {
      attribute: clipped(name),
      text: value === null ? undefined : clipped(value),
    }),
  );
  after(prototypeWith('replaceData', document.createTextNode('')), 'replaceData', noteText);
  followParser();
  noteSubtree(document, 'browser');
}

module.exports = { finishText, followDocument, idOf };
