'use strict';
// The members that dns and dns/promises have in common.

const { getDefaultResultOrder, setDefaultResultOrder } = require('internal/dns/lookup');
const { defineMissing } = require('internal/errors');

const CODES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP
  CONNREFUSED TIMEOUT FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED
  LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`.split(/\s+/);

/** These speak to name servers themselves, which rondo leaves to the system. */
const QUERIES = ['', 4, 6, ...'Any Caa Cname Mx Naptr Ns Ptr Soa Srv Tlsa Txt'.split(' ')]
  .map((type) => `resolve${type}`)
  .concat('reverse', 'getServers', 'setServers');

/** @param {string} owner the module's name, for errors @returns {Record<string, any>} */
function sharedMembers(owner) {
  // Packages make one as they load, and seldom use it.
  class Resolver {}
  defineMissing(Resolver.prototype, `${owner}.Resolver`, [...QUERIES, 'cancel', 'setLocalAddress']);
  const codes = Object.fromEntries(CODES.map((name) => [name, `E${name}`]));
  const members = { Resolver, getDefaultResultOrder, setDefaultResultOrder, ...codes, EOF: 'EOF' };
  defineMissing(members, owner, QUERIES);
  return members;
}

module.exports = { sharedMembers };
