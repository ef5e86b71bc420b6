'use strict';
// The members that dns and dns/promises have in common.

const { getDefaultResultOrder, setDefaultResultOrder } = require('internal/dns/lookup');
const { invalidArgType, invalidArgValue } = require('internal/errors');
const check = require('internal/validate');

const CODES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP
  CONNREFUSED TIMEOUT FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED
  LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`.split(/\s+/);

/** @typedef {InstanceType<typeof import('internal/dns/channel').Channel>} Channel */
/** @typedef {Parameters<Channel['resolve']>[1]} RecordType */
/** @typedef {Parameters<Channel['resolve']>[3]} Done */
/** @typedef {(start: (done: Done) => void, callback: unknown) => unknown} Style */

/** By the name of the method that asks for it. */
const TYPES = /** @type {Record<string, RecordType>} */ ({
  resolve4: 'A',
  resolve6: 'AAAA',
  ...Object.fromEntries(
    'Any Caa Cname Mx Naptr Ns Ptr Soa Srv Tlsa Txt'
      .split(' ')
      .map((type) => [`resolve${type}`, type.toUpperCase()]),
  ),
});

/** @type {(resolver: ResolverBase) => Channel} */
let channelOf;

class ResolverBase {
  #limits;
  /** Packages make a resolver as they load, and seldom use it. @type {Channel | undefined} */
  #channel;

  static {
    channelOf = (resolver) =>
      (resolver.#channel ??= new (require('internal/dns/channel').Channel)(resolver.#limits));
  }

  /** @param {{ timeout?: number, tries?: number, maxTimeout?: number }} [options] */
  constructor(options = undefined) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = options ?? {};
    check.validateInt32(timeout, 'options.timeout', -1);
    check.validateInt32(tries, 'options.tries', 1);
    check.validateUint32(maxTimeout, 'options.maxTimeout');
    this.#limits = { timeout, tries, maxTimeout };
  }

  cancel() {
    this.#channel?.cancel();
  }

  getServers() {
    return channelOf(this).getServers();
  }

  /** @param {string[]} servers */
  setServers(servers) {
    channelOf(this).setServers(servers);
  }

  /** @param {string} ipv4 @param {string} [ipv6] */
  setLocalAddress(ipv4, ipv6) {
    channelOf(this).setLocalAddress(ipv4, ipv6);
  }
}

/** Both modules' own functions ask through it. */
let defaultResolver = new ResolverBase();

const getServers = () => defaultResolver.getServers();

/** Questions that are open go on with the old servers. @param {string[]} servers */
function setServers(servers) {
  const resolver = new ResolverBase();
  resolver.setServers(servers);
  defaultResolver = resolver;
}

/** @param {Style} style @param {(receiver: ResolverBase) => ResolverBase} resolverOf */
function queryMethods(style, resolverOf) {
  /**
   * @param {ResolverBase} receiver @param {RecordType} type @param {string} name
   * @param {{ ttl?: boolean } | undefined} options @param {unknown} callback
   */
  const ask = (receiver, type, name, options, callback) => {
    check.validateString(name, 'name');
    const channel = channelOf(resolverOf(receiver));
    return style((done) => channel.resolve(name, type, Boolean(options?.ttl), done), callback);
  };
  /** @type {Record<string, AnyFunction>} */
  const methods = {
    /** @this {ResolverBase} @param {string} name @param {unknown} type @param {unknown} callback */
    resolve(name, type, callback) {
      if (typeof type === 'function') return ask(this, 'A', name, undefined, type);
      if (type === undefined) return ask(this, 'A', name, undefined, callback);
      if (typeof type !== 'string') throw invalidArgType('rrtype', 'string', type);
      const known = Object.values(TYPES).find((each) => each === type);
      if (!known) throw invalidArgValue('rrtype', type);
      return ask(this, known, name, undefined, callback);
    },
    /** @this {ResolverBase} @param {string} address @param {unknown} callback */
    reverse(address, callback) {
      check.validateString(address, 'name');
      return style((done) => channelOf(resolverOf(this)).reverse(address, done), callback);
    },
  };
  for (const [method, type] of Object.entries(TYPES)) {
    Object.assign(methods, {
      /** @this {ResolverBase} @param {string} name @param {object} [options] @param {unknown[]} rest */
      [method](name, options, ...rest) {
        return ask(this, type, name, options, rest.length > 0 ? rest[0] : options);
      },
    });
  }
  return methods;
}

/** @param {Style} style how the module gives a result */
function sharedMembers(style) {
  class Resolver extends ResolverBase {}
  Object.assign(
    Resolver.prototype,
    queryMethods(style, (receiver) => receiver),
  );
  return {
    Resolver,
    getDefaultResultOrder,
    setDefaultResultOrder,
    getServers,
    setServers,
    ...queryMethods(style, () => defaultResolver),
    ...Object.fromEntries(CODES.map((name) => [name, `E${name}`])),
    EOF: 'EOF',
  };
}

module.exports = { sharedMembers };
