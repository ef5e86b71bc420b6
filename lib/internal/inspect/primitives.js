'use strict';
// Primitives as source text.

/** @typedef {import('internal/inspect/inspector').Inspector} Inspector */

/** @type {Record<string, string>} */
const SHORT_ESCAPES = {
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\f': '\\f',
  '\r': '\\r',
  '\\': '\\\\',
};
const PLAIN_TEXT = /^[ -&(-[\]-~]*$/;
const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\\]|[\ud800-\udbff][\udc00-\udfff]?|[\udc00-\udfff]/g;

/** @param {string} found one character, or a surrogate pair */
function escapeCharacter(found) {
  if (found.length === 2) return found;
  const code = found.charCodeAt(0);
  if (code > 0xff) return `\\u${code.toString(16)}`;
  return SHORT_ESCAPES[found] ?? `\\x${code.toString(16).toUpperCase().padStart(2, '0')}`;
}

/** @param {string} text */
const escapeText = (text) => text.replace(UNPRINTABLE, escapeCharacter);

/** Uses whichever quotation mark needs no escape. @param {string} text */
function quote(text) {
  if (PLAIN_TEXT.test(text)) return `'${text}'`;
  const body = escapeText(text);
  if (!text.includes("'")) return `'${body}'`;
  if (!text.includes('"')) return `"${body}"`;
  if (!text.includes('`') && !text.includes('${')) return `\`${body}\``;
  return `'${body.replaceAll("'", "\\'")}'`;
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} number */
function separateDigits(number) {
  if (number.includes('e')) return number;
  const [whole, fraction] = number.split('.');
  const head = whole.replace(/\B(?=(\d{3})+$)/g, '_');
  return fraction ? `${head}.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}` : head;
}

const SHORTEST_SPLIT_STRING = 17;

/** @param {Inspector} inspector @param {string} whole */
function showString(inspector, whole) {
  const { maxStringLength, compact, breakLength } = inspector.options;
  const text = whole.slice(0, Math.max(0, maxStringLength ?? Infinity));
  const cut = whole.length - text.length;
  const isLong =
    text.length >= SHORTEST_SPLIT_STRING && text.length > breakLength - inspector.margin - 4;
  const lines = isLong && compact !== true ? text.split(/(?<=\n)/) : [text];
  const joint = lines.length > 1 ? ` +\n${' '.repeat(inspector.margin + 2)}` : '';
  const shown = lines.map((line) => inspector.style(quote(line), 'string')).join(joint);
  return cut > 0 ? `${shown}... ${counted(cut, 'more character')}` : shown;
}

/** @param {Inspector} inspector @param {unknown} value @returns {string} */
function showPrimitive(inspector, value) {
  if (typeof value === 'string') return showString(inspector, value);
  if (typeof value !== 'number' && typeof value !== 'bigint') {
    return inspector.style(String(value), value === null ? 'null' : typeof value);
  }
  let digits = Object.is(value, -0) ? '-0' : `${value}`;
  if (inspector.options.numericSeparator) digits = separateDigits(digits);
  return inspector.style(typeof value === 'bigint' ? `${digits}n` : digits, typeof value);
}

module.exports = { counted, escapeText, quote, showPrimitive };
