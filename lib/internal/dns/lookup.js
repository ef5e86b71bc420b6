'use strict';
// Look-ups by the system's resolver, which dns and dns/promises share.

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { toPort } = require('internal/net/arguments');
const { isIP } = require('internal/net/ip');
const { isObserved, publishSpan } = require('internal/perf/publish');
const { errorName } = require('internal/system_errors');
const { nextTick } = require('internal/ticks');
const check = require('internal/validate');

const native = binding('lookup');

const Hint = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];

/** @typedef {{ family: number, hints: number, all: boolean, order: string }} Query */
/** @typedef {{ address: string, family: number }} Found */

/** @type {string} */
let defaultOrder = binding('startup').flags['dns-result-order'] ?? 'verbatim';

const getDefaultResultOrder = () => defaultOrder;

/** @param {string} order */
function setDefaultResultOrder(order) {
  check.validateOneOf(order, 'dnsOrder', ORDERS);
  defaultOrder = order;
}

/** @param {Status} errno @param {string} syscall @param {string} hostname */
function lookupError(errno, syscall, hostname) {
  const name = errorName(errno);
  const code = name === 'EAI_NODATA' || name === 'EAI_NONAME' ? 'ENOTFOUND' : name;
  const error = new Error(`${syscall} ${code} ${hostname}`);
  return Object.assign(error, { errno, code, syscall, hostname });
}

/** @param {any} hostname @param {any} options a family, or an object @returns {Query} */
function toQuery(hostname, options) {
  if (hostname) check.validateString(hostname, 'hostname');
  if (hostname && hostname.includes('\0')) {
    throw invalidArgValue('hostname', hostname, 'must be a string without null bytes');
  }
  if (typeof options === 'number') {
    check.validateOneOf(options, 'family', [0, 4, 6]);
    return toQuery(hostname, { family: options });
  }
  if (options !== undefined && typeof options !== 'object') {
    throw invalidArgType('options', ['object', 'integer'], options);
  }
  const hints = options?.hints ?? 0;
  check.validateNumber(hints, 'options.hints');
  if (hints & ~(Hint.ADDRCONFIG | Hint.ALL | Hint.V4MAPPED)) throw invalidArgValue('hints', hints);
  const given = options?.family ?? 0;
  const family = given === 'IPv4' ? 4 : given === 'IPv6' ? 6 : given;
  check.validateOneOf(family, 'options.family', [0, 4, 6]);
  const all = options?.all ?? false;
  check.validateBoolean(all, 'options.all');
  let order = defaultOrder;
  if (options?.verbatim != null) {
    check.validateBoolean(options.verbatim, 'options.verbatim');
    order = options.verbatim ? 'verbatim' : 'ipv4first';
  }
  order = options?.order ?? order;
  check.validateOneOf(order, 'options.order', ORDERS);
  return { family, hints, all, order };
}

/** @param {unknown} hostname */
function requireHostname(hostname) {
  if (!hostname) throw invalidArgValue('hostname', hostname, 'must be a non-empty string');
}

/** @param {AddressInfo[]} answer @param {string} order @returns {Found[]} */
function inOrder(answer, order) {
  const found = answer.map(({ address, family }) => ({ address, family: Number(family.at(-1)) }));
  const direction = { ipv4first: 1, ipv6first: -1 }[order] ?? 0;
  return found.sort((a, b) => direction * (a.family - b.family));
}

/**
 * @param {string} hostname a name, not an address
 * @param {Query} query
 * @param {(error: Error | null, found: Found[]) => void} done
 */
function findAddresses(hostname, { family, hints, order }, done) {
  const startMs = isObserved('dns') ? binding('clock').nowMs() : -1;
  /** @param {AddressInfo[] | Status} answer */
  const onAnswer = (answer) => {
    if (typeof answer === 'number') return done(lookupError(answer, 'getaddrinfo', hostname), []);
    const found = inOrder(answer, order);
    const addresses = found.map(({ address }) => address);
    done(null, found);
    if (startMs < 0) return;
    const detail = { hostname, family, hints, verbatim: order === 'verbatim', order, addresses };
    publishSpan('dns', 'lookup', startMs, detail);
  };
  const name = /[^ -~]/.test(hostname)
    ? /** @type {any} */ (require('url')).domainToASCII(hostname)
    : hostname;
  const status = native.addresses(name, family, hints, onAnswer);
  if (status < 0) nextTick(onAnswer, status);
}

/** @param {unknown} address @param {unknown} port @returns {number} the port */
function validateEndpoint(address, port) {
  if (!isIP(address)) throw invalidArgValue('address', address);
  return toPort(port);
}

/**
 * @param {string} host an address
 * @param {number} port
 * @param {(error: Error | null, hostname?: string, service?: string) => void} done
 */
function findName(host, port, done) {
  const startMs = isObserved('dns') ? binding('clock').nowMs() : -1;
  const status = native.name(host, port, (answer) => {
    if (typeof answer === 'number') return done(lookupError(answer, 'getnameinfo', host));
    const [hostname, service] = answer;
    done(null, hostname, service);
    if (startMs >= 0)
      publishSpan('dns', 'lookupService', startMs, { host, port, hostname, service });
  });
  if (status < 0) throw lookupError(status, 'getnameinfo', host);
}

module.exports = {
  Hint,
  findAddresses,
  findName,
  getDefaultResultOrder,
  requireHostname,
  setDefaultResultOrder,
  toQuery,
  validateEndpoint,
};
