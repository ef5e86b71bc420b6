'use strict';

const resolver = require('internal/dns/lookup');
const { sharedMembers } = require('internal/dns/members');
const { missingArgs } = require('internal/errors');
const { defineLazy } = require('internal/lazy');
const { isIP } = require('internal/net/ip');
const { nextTick } = require('internal/ticks');
const { validateFunction } = require('internal/validate');

/** @param {string} hostname @param {any} options @param {any} [callback] */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  const query = resolver.toQuery(hostname, options);
  validateFunction(callback, 'callback');
  resolver.requireHostname(hostname);
  /** @param {Error | null} error @param {{ address: string, family: number }[]} found */
  const done = (error, found) => {
    if (error) callback(error);
    else if (query.all) callback(null, found);
    else callback(null, found[0].address, found[0].family);
  };
  const family = isIP(hostname);
  if (family) nextTick(done, null, [{ address: hostname, family }]);
  else resolver.findAddresses(hostname, query, done);
  return {};
}

/** @param {string} address @param {number} port @param {AnyFunction} callback */
function lookupService(address, port, callback) {
  if (arguments.length !== 3) throw missingArgs('address', 'port', 'callback');
  const portNumber = resolver.validateEndpoint(address, port);
  validateFunction(callback, 'callback');
  resolver.findName(address, portNumber, callback);
  return {};
}

const members = sharedMembers((start, callback) => {
  validateFunction(callback, 'callback');
  start(/** @type {AnyFunction} */ (callback));
  return {};
});

const dns = { lookup, lookupService, ...resolver.Hint, ...members };
defineLazy(dns, 'promises', () => require('dns/promises'));
for (const name of /** @type {const} */ (['lookup', 'lookupService'])) {
  Object.defineProperty(dns[name], Symbol.for('nodejs.util.promisify.custom'), {
    get: () => require('dns/promises')[name],
  });
}

module.exports = dns;
