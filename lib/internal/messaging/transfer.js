'use strict';
// Structured cloning with a transfer list: what postMessage and structuredClone share.

const { RawBuffer, forbidTransfer, untransferable } = require('internal/buffer/bytes');
const { isLoaded } = require('internal/builtins');
const { read } = require('internal/clone/reader');
const { isMarked } = require('internal/clone/uncloneable');
const { write } = require('internal/clone/writer');
const { kCloneKind } = require('internal/web/interface');
const { isAnyArrayBuffer, isArrayBuffer } = require('util/types');

/** The endpoint of each MessagePort. @type {WeakMap<object, Endpoint>} */
const endpoints = new WeakMap();
const inbox = new RawBuffer(binding('port').inbox);
const uncloneable = new WeakSet();

/** @param {string} message @returns {any} */
const refusal = (message) =>
  new (require('internal/web/dom_exception').DOMException)(message, 'DataCloneError');

/** @param {string} message */
const badType = (message, code = 'ERR_INVALID_ARG_TYPE') =>
  require('internal/errors').codedError(TypeError, code, message);

const files = () => require('internal/fs/file_handle');
/** @param {unknown} value @returns {value is import('internal/fs/file_handle').FileHandle} */
const isFileHandle = (value) =>
  isLoaded('internal/fs/file_handle') && value instanceof files().FileHandle;

/** @param {any} value @returns {boolean} */
const isStream = (value) => value?.[kCloneKind]?.endsWith('Stream') && !untransferable.has(value);

/** @returns {never} */
function refuseUnlisted() {
  throw refusal('Object that needs transfer was found in message but not listed in transferList');
}

/** @param {string} kind @param {object} object */
const copiedStandIn = (kind, object) =>
  require('internal/messaging/stand_ins').standInFor(kind, object) ?? refuseUnlisted();

/** @param {object} value */
function check(value) {
  if (endpoints.has(value) || isFileHandle(value)) refuseUnlisted();
  const isUrl = isLoaded('internal/url/url') && value instanceof require('internal/url/url').URL;
  if (isUrl || uncloneable.has(value) || isMarked(value))
    throw refusal('Cannot clone object of unsupported type.');
}

/** @param {any[]} transfer @param {Endpoint} [source] */
function checkTransferList(transfer, source) {
  for (const [index, item] of transfer.entries()) {
    const endpoint = endpoints.get(item);
    if (untransferable.has(item) || item?.detached === true)
      throw refusal('Cannot transfer object of unsupported type.');
    if (isFileHandle(item) && !files().isIdle(item))
      throw refusal('Cannot transfer FileHandle while in use');
    if (endpoint === undefined && !isArrayBuffer(item) && !isFileHandle(item))
      throw refusal('Found invalid value in transferList.');
    if (endpoint !== undefined && endpoint === source)
      throw refusal('Transfer list contains source port');
    if (endpoint?.isClosed) throw refusal('MessagePort in transfer list is already detached');
    if (transfer.indexOf(item) < index) {
      throw refusal(`Transfer list contains duplicate ${endpoint ? 'MessagePort' : 'ArrayBuffer'}`);
    }
  }
}

/**
 * The result is valid until the next call. If this throws, nothing has been given up.
 * @param {unknown} value
 * @param {object[]} transfer
 * @param {Endpoint} [source]
 * @returns {{ bytes: Uint8Array, attached: object[] }}
 */
function pack(value, transfer, source, standInFor = copiedStandIn) {
  if (transfer.length > 0 && transfer.some(isStream))
    return packWithStreams(value, transfer, source);
  /** @type {any[]} */
  const attached = transfer.slice();
  if (transfer.length > 0) checkTransferList(transfer, source);
  const bytes = write(value, { attached, check, refusal, standInFor });
  // A getter may have closed or detached something meanwhile.
  if (transfer.length > 0) checkTransferList(transfer, source);
  for (let i = 0; i < transfer.length; i++) {
    const item = transfer[i];
    if (isFileHandle(item)) attached[i] = files().giveUp(item);
    const endpoint = endpoints.get(item);
    if (endpoint === undefined) continue;
    endpoint.isClosed = true;
    attached[i] = endpoint.box;
  }
  return { bytes, attached };
}

/** @param {unknown} value @param {any[]} transfer @param {Endpoint} [source] */
function packWithStreams(value, transfer, source) {
  const plan = require('internal/messaging/streams').prepareTransfer(transfer.filter(isStream));
  const rest = [...transfer.filter((item) => !isStream(item)), ...plan.ports];
  try {
    const { bytes, attached } = pack(
      value,
      rest,
      source,
      (kind, object) => plan.standIns.get(object) ?? copiedStandIn(kind, object),
    );
    // A stream's source may clone something as it starts.
    const packed = { bytes: new RawBuffer(bytes), attached };
    plan.commit();
    return packed;
  } catch (error) {
    plan.abandon();
    throw error;
  }
}

/** @param {any} item a buffer, a descriptor or an endpoint */
function receiveAttachment(item) {
  if (typeof item === 'number') return files().adopt(item, 'transferred');
  return isAnyArrayBuffer(item) ? item : require('internal/messaging/port').portOver(item);
}

/** @param {Packet} packet @returns {{ data: any, ports: object[] }} */
function unpack(packet) {
  if (packet === true) return { data: read(inbox), ports: [] };
  if (!Array.isArray(packet)) return { data: read(new RawBuffer(packet)), ports: [] };
  const attached = packet.slice(1).map(receiveAttachment);
  const data = read(new RawBuffer(packet[0]), attached);
  const { innerPorts } = require('internal/messaging/stand_ins');
  return { data, ports: attached.filter((item) => endpoints.has(item) && !innerPorts.has(item)) };
}

/** @param {any} value */
const isIterable = (value) =>
  Object(value) === value && typeof value[Symbol.iterator] === 'function';

/** @param {any} list @param {string} name @returns {object[]} */
function itemsOf(list, name) {
  const iterator = isIterable(list) ? list[Symbol.iterator]() : undefined;
  if (typeof iterator?.next !== 'function')
    throw badType(`Optional ${name} argument must be an iterable`);
  return [...{ [Symbol.iterator]: () => iterator }];
}

/** @param {any} given the second argument of postMessage @returns {object[]} */
function transferListOf(given) {
  if (given == null) return [];
  if (Array.isArray(given)) return [...given];
  if (isIterable(given) || Object(given) !== given) return itemsOf(given, 'transferList');
  const { transfer = [] } = given;
  return itemsOf(transfer, 'options.transfer');
}

/** @param {unknown} value @param {any} [options] */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0)
    throw badType('The "value" argument must be specified', 'ERR_MISSING_ARGS');
  const context = "Failed to execute 'structuredClone':";
  if (options != null && Object(options) !== options) {
    throw badType(`${context} Options cannot be converted to a dictionary`);
  }
  const { transfer = [] } = options ?? {};
  if (!isIterable(transfer))
    throw badType(`${context} transfer in Options cannot be converted to sequence.`);
  const { bytes, attached } = pack(value, [...transfer]);
  return attached.length === 0 ? read(bytes) : unpack(binding('port').repack(bytes, attached)).data;
}

/** @param {any} value */
function markAsUntransferable(value) {
  if (Object(value) === value) forbidTransfer(value);
}

/** @param {any} value */
function markAsUncloneable(value) {
  if (Object(value) === value && !isAnyArrayBuffer(value)) uncloneable.add(value);
}

/** @param {any} value */
const isMarkedAsUntransferable = (value) => untransferable.has(value);

module.exports = {
  endpoints,
  isMarkedAsUntransferable,
  markAsUncloneable,
  markAsUntransferable,
  pack,
  structuredClone,
  transferListOf,
  unpack,
};
