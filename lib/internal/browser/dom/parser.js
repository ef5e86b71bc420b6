'use strict';
// Runs a page: parse5 gets its text in pieces that end at each </script>, so that a script sees
// only what stands before it, and what it writes is parsed next. They end at each <link> too,
// where it may have to wait for a style sheet.

const { implOf, part, parts } = require('internal/browser/dom/library');
const { offsets, page } = require('internal/browser/dom/places');
const { checkpoint } = require('internal/browser/tasks');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */
/** @typedef {{ startOffset: number, endOffset: number, attrs?: Record<string, Span> }} Span */

/** @param {string} text */
const piecesOf = (text) => text.match(/[^]*?<(?:\/script|link)[^>]*>|[^]+/gi) ?? [];

class PageParser {
  /** Of the page, last first. @type {string[]} */
  #pieces;
  /** Written while the parser waits for a file. They come before those. @type {string[]} */
  #written = [];
  /** How much the tokenizer has had that is not the page's. */
  #writtenLength = 0;
  /** One whose end tag the last piece had. @type {Impl | undefined} */
  #script;
  #isBlocked = false;
  #hasMetScript = false;
  /** How many of the parser's scripts are running. */
  depth = 0;
  #tokenizer;

  /** @param {Impl} document @param {string} text */
  constructor(document, text) {
    this.#pieces = piecesOf(text).reverse();
    const options = { treeAdapter: this.#adapterFor(document), sourceCodeLocationInfo: true };
    const noteScript = (/** @type {Impl} */ script) => (this.#script = script);
    this.#tokenizer = new parts.parse5.Parser(options, document, null, noteScript).tokenizer;
  }

  /** @param {Impl} document */
  #adapterFor(document) {
    const { Adapter } = parts['lib/jsdom/browser/parser/html'];
    const elements = part('helpers/custom-elements');
    const adapter = new Adapter(document);
    const { adoptAttributes, appendChild, createElement } = adapter;
    const cleanUp = () => this.depth === 0 && checkpoint();
    return Object.assign(adapter, {
      /** A custom element's constructor is a script. @param {string} name @param {string} space @param {object[]} attributes */
      createElement(name, space, attributes) {
        const isCustom = elements.lookupCEDefinition(adapter._ownerDocument(), space, name);
        if (isCustom) cleanUp();
        const element = createElement.call(adapter, name, space, attributes);
        if (isCustom) cleanUp();
        if (name === 'link' || name === 'style') element._isOfPageParser = true;
        return element;
      },
      /** @param {Impl} element @param {object[]} attributes */
      adoptAttributes(element, attributes) {
        if (element._ceState === 'custom') cleanUp();
        adoptAttributes.call(adapter, element, attributes);
      },
      /** connectedCallback runs before the children are parsed. @param {Impl} parent @param {Impl} node */
      appendChild(parent, node) {
        elements.ceReactionsPreSteps();
        appendChild.call(adapter, parent, node);
        elements.ceReactionsPostSteps();
        if (node._ceState === 'custom') cleanUp();
      },
      setNodeSourceCodeLocation: this.#noteSpan.bind(this),
      getNodeSourceCodeLocation() {},
    });
  }

  /** @param {Impl} node @param {Span | null} span */
  #noteSpan(node, span) {
    if (!span || !node?._localName || this.depth > 0) return;
    const starts = Object.entries(span.attrs ?? {})
      .filter(([name]) => name.startsWith('on'))
      .map(([name, { startOffset }]) => [name, startOffset - this.#writtenLength]);
    if (starts.length === 0 && node._localName !== 'script') return;
    const tagEnd = span.endOffset - this.#writtenLength;
    offsets.set(node, { tagEnd, attributes: Object.fromEntries(starts) });
  }

  /** @param {() => void} run */
  #asScript(run) {
    this.depth++;
    try {
      run();
    } finally {
      this.depth--;
    }
  }

  /** @type {import('internal/browser/dom/scripts').Resume} */
  #resume = (run, after) => {
    const later = this.#written.splice(0);
    this.#isBlocked = false;
    this.#asScript(run);
    this.#written.push(...later);
    after?.();
    this.run();
  };

  /** @param {string} piece */
  #feed(piece) {
    this.#tokenizer.write(piece, false);
    const script = this.#script;
    if (script === undefined) return;
    this.#script = undefined;
    const isOutermost = this.depth === 0;
    // Before the first script nothing can be queued, and a trace would show an empty step.
    if (isOutermost && this.#hasMetScript) checkpoint();
    this.#hasMetScript = true;
    this.#asScript(() => {
      const { start } = require('internal/browser/dom/scripts');
      if (start(script, { isOutermost, resume: this.#resume })) this.#isBlocked = true;
    });
  }

  /** @param {string} text */
  write(text) {
    for (const piece of piecesOf(text)) {
      if (this.#isBlocked) {
        this.#written.push(piece);
      } else {
        this.#writtenLength += piece.length;
        this.#feed(piece);
      }
    }
  }

  run() {
    const { endParsing, pausesForSheet } = require('internal/browser/dom/scripts');
    const mustWait = () => (this.#isBlocked ||= pausesForSheet(this.#resume));
    this.write(this.#written.splice(0).join(''));
    while (!mustWait() && this.#pieces.length > 0) this.#feed(String(this.#pieces.pop()));
    if (this.#isBlocked) return;
    this.#tokenizer.write('', true);
    checkpoint();
    endParsing();
  }
}

/** @param {{ source: string, name: string }} file */
function runPage({ source, name }) {
  Object.assign(page, { file: name, text: source.replace(/\r\n?/g, '\n') });
  const document = implOf(require('internal/browser/dom/document').document);
  const parser = new PageParser(document, page.text);
  const { write } = document;
  /** At any other time it replaces the document. @param {string[]} texts */
  document.write = (...texts) => {
    if (parser.depth > 0) return parser.write(texts.join(''));
    if (!document._currentScript?.hasAttributeNS(null, 'src')) write.apply(document, texts);
  };
  parser.run();
}

module.exports = { runPage };
