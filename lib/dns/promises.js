'use strict';

const resolver = require('internal/dns/lookup');
const { sharedMembers } = require('internal/dns/members');
const { missingArgs } = require('internal/errors');
const { isIP } = require('internal/net/ip');

/** @param {string} hostname @param {unknown} [options] */
function lookup(hostname, options) {
  const query = resolver.toQuery(hostname, options);
  return new Promise((resolve, reject) => {
    resolver.requireHostname(hostname);
    /** @param {Error | null} error @param {object[]} found */
    const done = (error, found) => (error ? reject(error) : resolve(query.all ? found : found[0]));
    const family = isIP(hostname);
    if (family) done(null, [{ address: hostname, family }]);
    else resolver.findAddresses(hostname, query, done);
  });
}

/** @param {string} address @param {number} port */
function lookupService(address, port) {
  if (arguments.length !== 2) throw missingArgs('address', 'port');
  const portNumber = resolver.validateEndpoint(address, port);
  return new Promise((resolve, reject) => {
    resolver.findName(address, portNumber, (error, hostname, service) =>
      error ? reject(error) : resolve({ hostname, service }),
    );
  });
}

const members = sharedMembers(
  (start) =>
    new Promise((resolve, reject) => {
      start((error, result) => (error ? reject(error) : resolve(result)));
    }),
);

module.exports = { lookup, lookupService, ...members };
