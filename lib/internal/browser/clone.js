'use strict';
// Structured cloning within a page. Both ends share a heap, so a message is copied as it is posted.

const { dictionaryOf, domException, failureOf, requireCount } = require('internal/browser/idl');
const { read } = require('internal/clone/reader');
const { write } = require('internal/clone/writer');
const { isArrayBuffer } = require('util/types');

/** What can be transferred though it is no buffer: a MessagePort. */
const kTransfer = Symbol('kTransfer');

/** The page's own classes, which hold more than their properties show. */
const UNCLONEABLE = /^(Abort|Task|Message|Broadcast|Idle|URL)|(Event|EventTarget|Window)$/;

/** @param {any[]} transfer @param {(message: string) => Error} refusal @param {object} [source] */
function checkTransferList(transfer, refusal, source) {
  for (const [index, item] of transfer.entries()) {
    const port = item?.[kTransfer];
    if (!port && !isArrayBuffer(item)) {
      throw refusal(`Value at index ${index} does not have a transferable type.`);
    }
    const type = port ? 'Port' : 'ArrayBuffer';
    const subject = `${type} at index ${index}`;
    if (transfer.indexOf(item) < index) {
      throw refusal(`${subject} is a duplicate of an earlier ${port ? 'port' : type}.`);
    }
    if (item === source) throw refusal(`${subject} contains the source port.`);
    if (port?.isGone) throw refusal(`${subject} is already neutered.`);
    if (item.detached) throw refusal(`${subject} is already detached.`);
  }
}

/**
 * @param {string} failure
 * @param {unknown} value
 * @param {Iterable<unknown>} [given] the transfer list
 * @param {object} [source] the port that sends it
 * @returns {{ data: any, ports: object[] }}
 */
function cloneMessage(failure, value, given = [], source = undefined) {
  /** @type {any[]} */
  const transfer = [...given];
  /** @param {string} message */
  const refusal = (message) => domException(failure, message, 'DataCloneError');
  /** @param {any} object */
  const check = (object) => {
    const tag = Reflect.getPrototypeOf(object) === Object.prototype || object[Symbol.toStringTag];
    if (object[kTransfer]) {
      throw refusal('A MessagePort could not be cloned because it was not transferred.');
    }
    if (typeof tag === 'string' && UNCLONEABLE.test(tag)) {
      throw refusal(`${tag} object could not be cloned.`);
    }
  };
  /** @param {string} kind */
  const standInFor = (kind) => {
    throw refusal(`${kind} object could not be cloned.`);
  };
  const attached = transfer.slice();
  const bytes = write(value, { attached, check, refusal, standInFor });
  // Last, as a getter may detach something.
  checkTransferList(transfer, refusal, source);
  for (const [index, item] of transfer.entries()) {
    attached[index] = (item[kTransfer] ?? item).transfer();
  }
  return { data: read(bytes, attached), ports: attached.filter((item) => item[kTransfer]) };
}

/** @param {string} failure @param {any} given a list, or options that hold one */
const transferListOf = (failure, given) =>
  Object(given) === given && Symbol.iterator in given
    ? given
    : dictionaryOf(failure, given, 'StructuredSerializeOptions').transfer;

/** @param {unknown} value @param {unknown} [options] */
function structuredClone(value, options = undefined) {
  const failure = failureOf('Window', 'structuredClone');
  requireCount(failure, arguments.length);
  const { transfer } = dictionaryOf(failure, options, 'StructuredSerializeOptions');
  return cloneMessage(failure, value, transfer).data;
}

module.exports = { cloneMessage, kTransfer, structuredClone, transferListOf };
