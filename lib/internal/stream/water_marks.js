'use strict';
// How much a stream holds before it asks its writer to wait.

const defaults = { bytes: 64 * 1024, objects: 16 };

/** @param {unknown} objectMode */
const getDefaultHighWaterMark = (objectMode) => (objectMode ? defaults.objects : defaults.bytes);

/** @param {unknown} objectMode @param {number} value */
function setDefaultHighWaterMark(objectMode, value) {
  require('internal/validate').validateInteger(value, 'value', 0);
  defaults[objectMode ? 'objects' : 'bytes'] = value;
}

/**
 * The package's Readable shows its options to no other function, so the encoding is checked too.
 * @param {{ objectMode: boolean }} state
 * @param {any} options
 * @param {string} sideKey the option for one side of a duplex
 * @param {boolean} isDuplex
 */
function getHighWaterMark(state, options, sideKey, isDuplex) {
  const encoding = options?.defaultEncoding ?? 'utf8';
  if (encoding !== 'utf8' && !require('buffer').Buffer.isEncoding(encoding)) {
    throw require('internal/errors').unknownEncoding(encoding);
  }
  const mark = options?.highWaterMark ?? (isDuplex ? options?.[sideKey] : undefined);
  if (mark == null) return getDefaultHighWaterMark(state.objectMode);
  if (Number.isInteger(mark) && mark >= 0) return mark;
  const name = `options.${isDuplex ? sideKey : 'highWaterMark'}`;
  throw require('internal/errors').invalidArgValue(name, mark);
}

module.exports = { getDefaultHighWaterMark, getHighWaterMark, setDefaultHighWaterMark };
