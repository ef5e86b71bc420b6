'use strict';

const { codedError, invalidArgValue } = require('internal/errors');
const { toPort } = require('internal/net/arguments');
const { formatIPv6, parseIPv4, parseIPv6 } = require('internal/net/ip');
const { validateObject, validateString, validateUint32 } = require('internal/validate');
const { markCloneKind } = require('internal/web/interface');

/** Shows an object as its class and some fields. @param {string} name @param {object} fields @param {number} depth @param {any} options */
function inspectAs(name, fields, depth, options) {
  if (depth < 0) return `[${name}]`;
  const deeper = { ...options, depth: options.depth == null ? null : options.depth - 1 };
  return `${name} ${require('util').inspect(fields, deeper)}`;
}

/** @param {string} text @param {string} family */
function canonicalAddress(text, family) {
  const parts = family === 'ipv4' ? parseIPv4(text) : parseIPv6(text);
  if (!parts) throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
  return family === 'ipv4' ? text : formatIPv6(parts);
}

class SocketAddress {
  #fields;

  /** @param {any} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { family: given = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = typeof given === 'string' ? given.toLowerCase() : '';
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', given);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    const portNumber = toPort(port, 'options.port');
    validateUint32(flowlabel, 'options.flowlabel');
    this.#fields = {
      address: canonicalAddress(address, family),
      port: portNumber,
      family,
      flowlabel: family === 'ipv6' ? flowlabel & 0xfffff : 0,
    };
  }

  /** @param {any} value @returns {value is SocketAddress} */
  static isSocketAddress(value) {
    return typeof value === 'object' && value !== null && #fields in value;
  }

  /** @param {string} input "1.2.3.4:80" or "[::1]:80" */
  static parse(input) {
    validateString(input, 'input');
    try {
      const { URL } = /** @type {any} */ (require('url'));
      const { hostname, port } = new URL(`http://${input}`);
      const isV6 = hostname.startsWith('[');
      const address = isV6 ? hostname.slice(1, -1) : hostname;
      return new SocketAddress({ address, port: Number(port), family: isV6 ? 'ipv6' : 'ipv4' });
    } catch {
      return undefined;
    }
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  /** @param {number} depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return inspectAs('SocketAddress', this.#fields, depth, options);
  }
}

markCloneKind(SocketAddress);

module.exports = { SocketAddress, inspectAs };
