'use strict';
// printf-like formatting. Plain primitives never load the inspector.

const defaults = require('internal/inspect/defaults');

/** @typedef {Partial<typeof defaults> | undefined} Options */

/** @param {unknown} value @param {Options} options @returns {string} */
function show(value, options) {
  if (options === undefined && !defaults.colors && !defaults.numericSeparator) {
    if (typeof value === 'number') return Object.is(value, -0) ? '-0' : `${value}`;
    if (typeof value === 'boolean' || value == null) return `${value}`;
  }
  return require('internal/inspect/inspect').inspect(value, options);
}

/** @param {number | bigint} number @param {Options} options */
const showNumber = (number, options) =>
  show(number, options || defaults.colors ? { ...options, colors: false } : undefined);

/** Whether the program, not the language, says how the object becomes a string. @param {any} value */
function hasCustomText(value) {
  const { isBuiltinPrototype, unwrapProxy } = require('internal/inspect/names');
  const object = unwrapProxy(value);
  const keys = ['toString', Symbol.toPrimitive].filter(
    (key) => typeof object?.[key] === 'function',
  );
  for (let owner = object; owner && keys.length > 0; owner = Object.getPrototypeOf(owner)) {
    if (keys.some((key) => Object.hasOwn(owner, key)))
      return owner === object || !isBuiltinPrototype(owner);
  }
  return false;
}

/** @param {unknown} value @param {Options} options */
function asString(value, options) {
  if (typeof value === 'number' || typeof value === 'bigint') return showNumber(value, options);
  if (typeof value !== 'object' || value === null || hasCustomText(value)) return String(value);
  return show(value, { ...options, depth: 0, colors: false, compact: 3 });
}

/** @param {unknown} value */
function asJson(value) {
  try {
    return `${JSON.stringify(value)}`;
  } catch (error) {
    if (error instanceof TypeError && error.message.startsWith('Converting circular'))
      return '[Circular]';
    throw error;
  }
}

/** @param {(value: any) => number} convert @returns {(value: unknown, options: Options) => string} */
const asNumber = (convert) => (value, options) => {
  if (typeof value === 'bigint' && convert !== parseFloat) return showNumber(value, options);
  return showNumber(typeof value === 'symbol' ? NaN : convert(value), options);
};

/** @type {Record<string, ((value: unknown, options: Options) => string) | undefined>} */
const DIRECTIVES = {
  s: asString,
  d: asNumber(Number),
  i: asNumber(parseInt),
  f: asNumber(parseFloat),
  j: asJson,
  o: (value, options) => show(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: show,
  c: () => '',
};

/** @param {Options} options @param {unknown[]} args */
function formatList(options, args) {
  const template = args[0];
  let text = '';
  let used = 0;
  if (typeof template === 'string') {
    if (args.length === 1) return template;
    used = 1;
    let copied = 0;
    for (let at = template.indexOf('%'); at >= 0; at = template.indexOf('%', at + 2)) {
      const letter = template.charAt(at + 1);
      const directive = used < args.length ? DIRECTIVES[letter] : undefined;
      if (!directive && letter !== '%') continue;
      text += template.slice(copied, at) + (directive ? directive(args[used++], options) : '%');
      copied = at + 2;
    }
    text += template.slice(copied);
  }
  for (; used < args.length; used++) {
    const value = args[used];
    text += (used > 0 ? ' ' : '') + (typeof value === 'string' ? value : show(value, options));
  }
  return text;
}

module.exports = { formatList };
