'use strict';
// How a Buffer is shown: <Buffer 01 02, extra: 3>.

const { encodingId } = require('internal/encodings');

/** Above this size, listing every index to find the other keys costs more than they are worth. */
const MAX_SIZE_WITH_EXTRAS = 64 * 1024;

/** @param {Uint8Array} buffer @param {any} options */
function describeExtras(buffer, options) {
  if (!options || buffer.length > MAX_SIZE_WITH_EXTRAS) return '';
  const extras = Object.create(null);
  const keys = Reflect.ownKeys(buffer).slice(buffer.length);
  for (const key of keys) {
    const isShown = options.showHidden || Object.prototype.propertyIsEnumerable.call(buffer, key);
    if (isShown) extras[key] = Reflect.get(buffer, key);
  }
  if (Reflect.ownKeys(extras).length === 0) return '';
  const text = require('util').inspect(extras, {
    ...options,
    breakLength: Infinity,
    compact: true,
  });
  return text.slice(text.indexOf('{') + 2, -2);
}

/** @param {Uint8Array} buffer @param {number} maxBytes @param {object} [options] */
function describe(buffer, maxBytes, options) {
  const shown = Math.min(buffer.length, maxBytes);
  const hex = binding('buffer').readString(buffer, 0, shown, encodingId('hex'));
  const hidden = buffer.length - shown;
  const more = hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : '';
  const parts = [hex.replace(/..(?!$)/g, '$& ') + more, describeExtras(buffer, options)];
  return `<${buffer.constructor?.name || 'Buffer'} ${parts.filter(Boolean).join(', ')}>`;
}

module.exports = { describe };
