'use strict';

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { isIPv6, parseIPv4, parseIPv6 } = require('internal/net/ip');
const { SocketAddress, inspectAs } = require('internal/net/socket_address');
const { validateArray, validateInt32, validateString } = require('internal/validate');
const { markCloneKind } = require('internal/web/interface');

/** An IPv4 address counts as the IPv6 address that maps it, so one rule covers both spellings. */
const MAPPED_PREFIX = 0xffffn;
const KINDS = ['Address', 'Subnet', 'Range'];
const RULE = /^(Address|Subnet|Range): (IPv[46]) ([\da-fA-F:.]+)(?:[-/]([\da-fA-F:.]+))?$/;

/** @typedef {{ text: string, first: bigint, last: bigint }} Rule */
/** @typedef {string | SocketAddress} Address */

/** @param {Address} address @param {string} family @param {string} name */
function toSocketAddress(address, family, name) {
  if (SocketAddress.isSocketAddress(address)) return address;
  validateString(address, name);
  validateString(family, 'family');
  return new SocketAddress({ address, family });
}

/** @param {string} address @param {string} family @returns {bigint | undefined} */
function numberOf(address, family) {
  if (family === 'ipv6') return parseIPv6(address)?.reduce((n, x) => (n << 16n) | BigInt(x), 0n);
  if (family !== 'ipv4') return undefined;
  return parseIPv4(address)?.reduce((n, x) => (n << 8n) | BigInt(x), MAPPED_PREFIX);
}

/** @param {SocketAddress} address */
const valueOf = ({ address, family }) => /** @type {bigint} */ (numberOf(address, family));
/** @param {SocketAddress} address */
const textOf = ({ address, family }) => `IPv${family.at(-1)} ${address}`;

/** @param {Address} given @param {string} family @returns {Rule} */
function addressRule(given, family) {
  const address = toSocketAddress(given, family, 'address');
  return { text: `Address: ${textOf(address)}`, first: valueOf(address), last: valueOf(address) };
}

/** @param {Address} from @param {Address} to @param {string} family @returns {Rule} */
function rangeRule(from, to, family) {
  const start = toSocketAddress(from, family, 'start');
  const end = toSocketAddress(to, family, 'end');
  const [first, last] = [valueOf(start), valueOf(end)];
  if (first > last) throw invalidArgValue('start', start, 'must come before end');
  return { text: `Range: ${textOf(start)}-${end.address}`, first, last };
}

/** @param {Address} given @param {number} prefix @param {string} family @returns {Rule} */
function subnetRule(given, prefix, family) {
  const network = toSocketAddress(given, family, 'network');
  const width = network.family === 'ipv4' ? 32 : 128;
  validateInt32(prefix, 'prefix', 0, width);
  const hostBits = (1n << BigInt(width - prefix)) - 1n;
  const last = valueOf(network) | hostBits;
  return { text: `Subnet: ${textOf(network)}/${prefix}`, first: last - hostBits, last };
}

/** @param {string} cidr */
function cidrRule(cidr) {
  validateString(cidr, 'cidr');
  const [network, prefix] = cidr.split(/\/(?=[^/]*$)/);
  if (prefix === undefined) {
    throw invalidArgValue('cidr', cidr, 'must contain a prefix length (e.g. "10.0.0.0/8")');
  }
  return subnetRule(
    network,
    /^\d+$/.test(prefix) ? +prefix : NaN,
    isIPv6(network) ? 'ipv6' : 'ipv4',
  );
}

/** @param {string} text @returns {Rule | undefined} */
function parseRule(text) {
  const [, kind, family, address, rest] = RULE.exec(text) ?? [];
  if (kind === 'Address') return addressRule(address, family);
  if (rest === undefined) return undefined;
  return kind === 'Range' ? rangeRule(address, rest, family) : subnetRule(address, +rest, family);
}

/** @type {(list: BlockList, memory?: SharedArrayBuffer) => SharedArrayBuffer} */
let shareRules;

class BlockList {
  static PRIVATE_RANGES = Object.freeze([
    '10.0.0.0/8',
    '172.16.0.0/12',
    '192.168.0.0/16',
    '127.0.0.0/8',
    '::1/128',
    '169.254.0.0/16',
    'fe80::/10',
    'fc00::/7',
  ]);

  /** By their text, oldest first. @type {Map<string, Rule>} */
  #rules = new Map();
  /** Once it is cloned, it has the same rules as its clones. @type {import('internal/net/shared_text').SharedText | undefined} */
  #shared;

  static {
    shareRules = (list, memory) => {
      if (list.#shared === undefined) {
        list.#shared = new (require('internal/net/shared_text').SharedText)(memory);
        if (memory === undefined) list.#edit(() => {});
      }
      return list.#shared.memory;
    };
  }

  /** @param {string | undefined} news */
  #adopt(news) {
    if (news === undefined) return;
    const rules = news.split('\n').flatMap((text) => parseRule(text) ?? []);
    this.#rules = new Map(rules.map((rule) => [rule.text, rule]));
  }

  #current() {
    this.#adopt(this.#shared?.news());
    return this.#rules;
  }

  /** @param {(rules: Map<string, Rule>) => void} change */
  #edit(change) {
    if (this.#shared === undefined) return change(this.#rules);
    this.#shared.update((news) => {
      this.#adopt(news);
      change(this.#rules);
      return [...this.#rules.keys()].join('\n');
    });
  }

  /** @param {Rule} rule */
  #remove({ text }) {
    this.#edit((rules) => void rules.delete(text));
  }

  /** @param {any} value */
  static isBlockList(value) {
    return typeof value === 'object' && value !== null && #rules in value;
  }

  /** @param {Rule[]} rules */
  #add(rules) {
    this.#edit((all) => rules.forEach((rule) => all.set(rule.text, rule)));
  }

  /** @param {Address} address */
  addAddress(address, family = 'ipv4') {
    this.#add([addressRule(address, family)]);
  }

  /** @param {Address[]} addresses */
  addAddresses(addresses, family = 'ipv4') {
    validateArray(addresses, 'addresses');
    this.#add(addresses.map((address) => addressRule(address, family)));
  }

  /** @param {Address} start @param {Address} end */
  addRange(start, end, family = 'ipv4') {
    this.#add([rangeRule(start, end, family)]);
  }

  /** @param {Address} network @param {number} prefix */
  addSubnet(network, prefix, family = 'ipv4') {
    this.#add([subnetRule(network, prefix, family)]);
  }

  /** @param {string} cidr */
  addCIDR(cidr) {
    this.#add([cidrRule(cidr)]);
  }

  /** @param {string[]} cidrs */
  addCIDRs(cidrs) {
    validateArray(cidrs, 'cidrs');
    this.#add(cidrs.map(cidrRule));
  }

  /** @param {Address} address */
  removeAddress(address, family = 'ipv4') {
    this.#remove(addressRule(address, family));
  }

  /** @param {Address} start @param {Address} end */
  removeRange(start, end, family = 'ipv4') {
    this.#remove(rangeRule(start, end, family));
  }

  /** @param {Address} network @param {number} prefix */
  removeSubnet(network, prefix, family = 'ipv4') {
    this.#remove(subnetRule(network, prefix, family));
  }

  /** @param {string} cidr */
  removeCIDR(cidr) {
    this.#remove(cidrRule(cidr));
  }

  clear() {
    this.#edit((rules) => rules.clear());
  }

  /** @param {Address} address @returns {boolean} */
  check(address, family = 'ipv4') {
    if (SocketAddress.isSocketAddress(address)) return this.check(address.address, address.family);
    validateString(address, 'address');
    validateString(family, 'family');
    const value = numberOf(address, family.toLowerCase());
    if (value === undefined) return false;
    return this.#current()
      .values()
      .some(({ first, last }) => first <= value && value <= last);
  }

  get rules() {
    const newestFirst = [...this.#current().keys()].reverse();
    return KINDS.flatMap((kind) => newestFirst.filter((text) => text.startsWith(kind)));
  }

  get size() {
    return this.#current().size;
  }

  toJSON() {
    return this.rules;
  }

  /** @param {string | string[]} data what toJSON gave, or its JSON */
  fromJSON(data) {
    const texts = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(texts) || texts.some((text) => typeof text !== 'string')) {
      throw invalidArgType('data', ['string', 'string[]'], texts);
    }
    this.#add(texts.flatMap((text) => parseRule(text) ?? []));
  }

  /** @param {number} depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return inspectAs('BlockList', { rules: this.rules }, depth, options);
  }
}

markCloneKind(BlockList);

/** @param {SharedArrayBuffer} memory */
function listOver(memory) {
  const list = new BlockList();
  shareRules(list, memory);
  return list;
}

module.exports = { BlockList, listOver, shareRules };
