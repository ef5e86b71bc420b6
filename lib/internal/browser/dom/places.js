'use strict';
// Where the page's code and files are. The page's folder is the root of its origin.

const { ORIGIN } = require('internal/browser/window');
const { pathToHref } = require('internal/file_url');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */
/** @typedef {{ name: string, lineOffset?: number, columnOffset?: number }} Place */

const page = {
  /** None for a plain script. @type {string | undefined} */
  file: undefined,
  /** With line feeds alone, as the parser sees it. */
  text: '',
};

/** By element, where in the text its start tag and each attribute begin.
 * @type {WeakMap<Impl, { tagEnd: number, attributes: Record<string, number> }>} */
const offsets = new WeakMap();

/** @param {string} reference @param {string} base */
const parseUrl = (reference, base) => new (require('internal/url/url').URL)(reference, base);

const pageFileUrl = () =>
  pathToHref(page.file ?? require('internal/modules/files').resolvePath('index.html'));

const pageAddress = () => `${ORIGIN}/${page.file ? pageFileUrl().split('/').at(-1) : ''}`;

/**
 * The file: URL that an address in the page stands for. That of another origin stays as it is.
 * @param {string} reference
 * @param {string} [base] a module's file: URL
 */
function fileUrlOf(reference, base = pageFileUrl()) {
  const isRelative = !/^\s*([a-z][a-z\d+.-]*:|[/\\])/i.test(reference);
  if (isRelative) return parseUrl(reference, base).href;
  const { href, origin, pathname, search } = parseUrl(reference, ORIGIN);
  return origin === ORIGIN ? parseUrl(`.${pathname}${search}`, pageFileUrl()).href : href;
}

/** @param {string} url from `fileUrlOf` @returns {{ name: string, source: string }} */
function readSource(url) {
  if (!url.startsWith('file:')) throw new Error("a page's scripts must be local files");
  const name = require('internal/esm/resolve').pathOf(url) ?? url;
  return { name, source: require('internal/modules/files').readText(name) };
}

/** @param {string} code @param {number | undefined} offset @param {string} otherName @returns {Place} */
function placeAt(code, offset, otherName) {
  const { file, text } = page;
  if (!file || offset === undefined || !text.startsWith(code, offset)) return { name: otherName };
  const lines = text.slice(0, offset).split('\n');
  return { name: file, lineOffset: lines.length - 1, columnOffset: lines.at(-1)?.length };
}

/** @param {Impl} script */
const placeOfScript = (script) => placeAt(script.text, offsets.get(script)?.tagEnd, '[script]');

/** @param {Impl} element @param {string} type */
function placeOfHandler(element, type) {
  const start = offsets.get(element)?.attributes[`on${type}`];
  const value = /[^=]*=\s*["']?/y;
  value.lastIndex = start ?? 0;
  const offset = start !== undefined && value.test(page.text) ? value.lastIndex : undefined;
  // A character reference makes the code differ from the page's text, but not its first line.
  const [beforeReferences] = element.getAttributeNS(null, `on${type}`).split(/[&<>"']/);
  return placeAt(beforeReferences, offset, `[on${type}]`);
}

module.exports = {
  fileUrlOf,
  offsets,
  page,
  pageAddress,
  pageFileUrl,
  parseUrl,
  placeOfHandler,
  placeOfScript,
  readSource,
};
