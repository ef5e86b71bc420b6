'use strict';
// Plans for reads and writes on a descriptor. Each returns its plan beside the data that was passed,
// which the callback and promise forms hand back with the count.

const { Call, asIs, finished } = require('internal/fs/plan');
const { getBuffer, isUtf8, toFd } = require('internal/fs/arguments');
const { validateBytes, validateInteger, validateObject } = require('internal/validate');

const errors = () => require('internal/errors');

/** @typedef {{ plan: Call | FsSteps, data: unknown }} Transfer */

const DEFAULT_READ_SIZE = 16384;
const MAX_TRANSFER_SIZE = 2 ** 31 - 1;
const CURRENT_POSITION = -1;

/** @param {any} position @param {number} length */
function toReadPosition(position, length) {
  if (position == null) return CURRENT_POSITION;
  if (typeof position === 'number') {
    validateInteger(position, 'position', -1);
  } else if (typeof position === 'bigint') {
    const last = 2n ** 63n - 1n - BigInt(length);
    if (position < -1n || position > last) {
      throw errors().outOfRange('position', `>= -1 && <= ${last}`, position);
    }
  } else {
    throw errors().invalidArgType('position', ['integer', 'bigint'], position);
  }
  return position;
}

/** Anything but a whole number means the file's own position. @param {any} position */
const toWritePosition = (position) =>
  Number.isSafeInteger(position) || typeof position === 'bigint' ? position : CURRENT_POSITION;

/** @param {number} length @param {number} room */
function validateLength(length, room) {
  if (length < 0) throw errors().outOfRange('length', '>= 0', length);
  if (length > room) throw errors().outOfRange('length', `<= ${room}`, length);
}

/**
 * Takes (buffer, offset, length, position), (buffer, options), (options) or nothing.
 * @param {any} fd @param {any[]} args @returns {Transfer}
 */
function read(fd, ...args) {
  toFd(fd);
  let [buffer, offset, length, position] = args;
  if (args.length <= 1 && !ArrayBuffer.isView(buffer)) {
    const options = buffer ?? {};
    validateObject(options, 'options');
    ({ buffer = getBuffer().alloc(DEFAULT_READ_SIZE), offset, length, position } = options);
  } else if (args.length <= 2 || (offset !== null && typeof offset === 'object')) {
    validateBytes(buffer, 'buffer');
    if (offset != null) validateObject(offset, 'options');
    ({ offset, length, position } = offset ?? {});
  }
  validateBytes(buffer, 'buffer');
  offset ??= 0;
  validateInteger(offset, 'offset', 0);
  length = (length === undefined ? buffer.byteLength - offset : length) | 0;
  position = toReadPosition(position, length);
  if (length === 0) return { plan: finished(0), data: buffer };
  if (buffer.byteLength === 0) {
    throw errors().invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  }
  validateLength(length, buffer.byteLength - offset);
  return { plan: new Call('read', [fd, buffer, offset, length, position], asIs), data: buffer };
}

/** @param {unknown} data @param {string} name */
const invalidData = (data, name) =>
  errors().invalidArgType(name, ['string', 'Buffer', 'TypedArray', 'DataView'], data);

/** @param {number} fd @param {string} text @param {any} position @param {any} encoding */
function writeText(fd, text, position, encoding) {
  const needsEncoding = encoding && !isUtf8(encoding) && getBuffer().isEncoding(encoding);
  if (needsEncoding && encoding.toLowerCase() === 'hex' && text.length % 2 !== 0) {
    const reason = `is invalid for data of length ${text.length}`;
    throw errors().invalidArgValue('encoding', encoding, reason);
  }
  const data = needsEncoding ? getBuffer().from(text, encoding) : text;
  return new Call('write', [fd, data, 0, Number.MAX_SAFE_INTEGER, toWritePosition(position)], asIs);
}

/**
 * Takes (buffer, offset, length, position), (buffer, options) or (text, position, encoding).
 * @param {any} fd @param {any} data @param {any[]} args @returns {Transfer}
 */
function write(fd, data, ...args) {
  toFd(fd);
  if (typeof data === 'string') return { plan: writeText(fd, data, args[0], args[1]), data };
  if (!ArrayBuffer.isView(data)) throw invalidData(data, 'buffer');
  let [offset, length, position] = args;
  if (offset !== null && typeof offset === 'object') ({ offset, length, position } = offset);
  offset ??= 0;
  validateInteger(offset, 'offset', 0);
  if (offset > data.byteLength)
    throw errors().outOfRange('offset', `<= ${data.byteLength}`, offset);
  if (typeof length !== 'number') length = data.byteLength - offset;
  validateLength(length, data.byteLength - offset);
  validateInteger(length, 'length', 0, MAX_TRANSFER_SIZE);
  const plan = new Call('write', [fd, data, offset, length, toWritePosition(position)], asIs);
  return { plan, data };
}

/** @param {string} name @returns {(fd: any, buffers: any, position: any) => Transfer} */
const vectored = (name) => (fd, buffers, position) => {
  toFd(fd);
  const views = Array.isArray(buffers) && [...buffers];
  if (!views || !views.every(ArrayBuffer.isView)) {
    throw errors().invalidArgType('buffers', 'ArrayBufferView[]', buffers);
  }
  const at = Math.max(CURRENT_POSITION, Number(toWritePosition(position)));
  const isIdle = name === 'writev' && views.length === 0;
  return { plan: isIdle ? finished(0) : new Call(name, [fd, views, at], asIs), data: buffers };
};

module.exports = { read, write, readv: vectored('readv'), writev: vectored('writev') };
