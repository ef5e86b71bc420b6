'use strict';
// The arguments that connect and listen share.

const { codedError, describeValue, invalidArgType } = require('internal/errors');
const { validateNumber } = require('internal/validate');

/** @type {WeakSet<object>} */
const normalized = new WeakSet();

/** @param {unknown} value */
const isPath = (value) => typeof value === 'string' && !(Number(value) >= 0);

/**
 * Turns (options), (path) or (port, host), each with a callback or not, into one form. It also takes
 * its own result as the only argument, since that is how packages that wrap connect pass it on.
 * @param {any[]} args
 * @returns {[any, AnyFunction | null]}
 */
function normalizeArgs(args) {
  const [first, second] = args;
  if (normalized.has(first)) return first;
  let options;
  if (typeof first === 'object' && first !== null) options = first;
  else if (isPath(first)) options = { path: first };
  else if (typeof second === 'string') options = { port: first, host: second };
  else options = args.length > 0 ? { port: first } : {};
  const last = args.at(-1);
  /** @type {[any, AnyFunction | null]} */
  const result = [options, typeof last === 'function' ? last : null];
  normalized.add(result);
  return result;
}

/** @param {any} port a number, or one as text @returns {number} */
function toPort(port, name = 'Port', allowZero = true) {
  const isGiven = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  const number = isGiven ? Number(port) : NaN;
  if (Number.isInteger(number) && number >= (allowZero ? 0 : 1) && number <= 0xffff) {
    return number | 0;
  }
  const message = `${name} should be ${allowZero ? '>=' : '>'} 0 and < 65536. Received ${describeValue(port)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

/** @param {any} options @returns {number} */
function keepAliveDelayMsOf({ keepAliveInitialDelay: delay = 0 }) {
  validateNumber(delay, 'options.keepAliveInitialDelay');
  return Math.max(delay, 0);
}

/** @param {any} options */
function blockListOf({ blockList }) {
  if (!blockList || require('internal/net/block_list').BlockList.isBlockList(blockList)) {
    return blockList;
  }
  throw invalidArgType('options.blockList', 'net.BlockList', blockList);
}

module.exports = { blockListOf, isPath, keepAliveDelayMsOf, normalizeArgs, toPort };
