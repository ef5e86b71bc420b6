'use strict';
// How much a stream holds before it asks its writer to wait.

/** @import { Options } from 'internal/stream/types' */

const defaults = { bytes: 64 * 1024, objects: 16 };

/** @param {unknown} objectMode */
const getDefaultHighWaterMark = (objectMode) => (objectMode ? defaults.objects : defaults.bytes);

/** @param {unknown} objectMode @param {number} value */
function setDefaultHighWaterMark(objectMode, value) {
  require('internal/validate').validateInteger(value, 'value', 0);
  defaults[objectMode ? 'objects' : 'bytes'] = value;
}

/**
 * @param {boolean} objectMode
 * @param {Options | undefined} options
 * @param {'readableHighWaterMark' | 'writableHighWaterMark' | false} sideKey for a side of a duplex
 */
function getHighWaterMark(objectMode, options, sideKey) {
  const mark = options?.highWaterMark ?? (sideKey ? options?.[sideKey] : undefined);
  if (mark == null) return getDefaultHighWaterMark(objectMode);
  if (Number.isInteger(mark) && mark >= 0) return mark;
  throw require('internal/errors').invalidArgValue(`options.${sideKey || 'highWaterMark'}`, mark);
}

/** The mark at which a stream can serve a read of this size. @param {number} size */
function markFor(size) {
  if (size > 2 ** 30) throw require('internal/errors').outOfRange('size', '<= 1GiB', size);
  return 2 ** (32 - Math.clz32(size - 1));
}

module.exports = { getDefaultHighWaterMark, getHighWaterMark, markFor, setDefaultHighWaterMark };
