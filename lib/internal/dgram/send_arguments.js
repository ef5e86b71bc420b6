'use strict';
// The many forms of socket.send: (data[, offset, length][, port][, address][, callback]).

const { Buffer } = require('buffer');
const { codedError, invalidArgType } = require('internal/errors');
const { toPort } = require('internal/net/arguments');
const { validateString } = require('internal/validate');

const DATA_TYPES = ['Buffer', 'TypedArray', 'DataView', 'string'];

/** @param {any} data @param {string} name @param {unknown} [shown] @returns {any} */
function toBuffer(data, name, shown = data) {
  if (typeof data === 'string') return Buffer.from(data);
  if (ArrayBuffer.isView(data)) return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  throw invalidArgType(name, DATA_TYPES, shown);
}

/** @param {any} data @param {number} offset @param {number} length */
function slice(data, offset, length) {
  const bytes = toBuffer(data, 'buffer');
  const [start, end] = [offset >>> 0, (offset >>> 0) + (length >>> 0)];
  if (end <= bytes.length) return bytes.subarray(start, end);
  const message = `"${start > bytes.length ? 'offset' : 'length'}" is outside of buffer bounds`;
  throw codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

/** @param {any} data */
const whole = (data) =>
  Array.isArray(data)
    ? Buffer.concat(data.map((part) => toBuffer(part, 'buffer list arguments', data)))
    : toBuffer(data, 'buffer');

const alreadyConnected = () =>
  codedError(Error, 'ERR_SOCKET_DGRAM_IS_CONNECTED', 'Already connected');

/** @param {any} data @param {any[]} rest @param {boolean} isConnected */
function parseSendArguments(data, rest, isConnected) {
  const isSliced = isConnected
    ? typeof rest[1] === 'number'
    : Boolean(rest[3] || (rest[2] && typeof rest[2] !== 'function'));
  const bytes = isSliced ? slice(data, rest[0], rest[1]) : whole(data);
  const tail = isSliced ? rest.slice(2) : rest;
  const callback = tail.find((value) => typeof value === 'function');
  const [port, address] = tail.map((value) => (value === callback ? undefined : value));
  if (isConnected && (port || address)) throw alreadyConnected();
  if (address != null) validateString(address, 'address');
  return { bytes, port: isConnected ? undefined : toPort(port, 'Port', false), address, callback };
}

module.exports = { alreadyConnected, parseSendArguments };
