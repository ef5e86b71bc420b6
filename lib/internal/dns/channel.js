'use strict';
// A resolver's settings and its open questions, whether it calls back or promises.

const { Query } = require('internal/dns/query');
const { TYPES, shapeAnswers } = require('internal/dns/records');
const { codedError, invalidArgValue } = require('internal/errors');
const { setImmediate } = require('internal/immediates');
const { isIP } = require('internal/net/ip');
const { isObserved, publishSpan } = require('internal/perf/publish');
const { errnoError } = require('internal/system_errors');
const { validateArray, validateString } = require('internal/validate');

const native = binding('resolver');

const DNS_PORT = 53;
const EINVAL = -22;
const [DEFAULT_TIMEOUT_MS, DEFAULT_MAX_TIMEOUT_MS] = [2000, 5000];

/** For an answer that has only other types, such as an alias. @type {Record<string, string>} */
const FAILURE_IF_NONE = { CNAME: 'ENODATA', NS: 'ENODATA', PTR: 'ENODATA', SOA: 'EBADRESP' };

/** @typedef {(error: Error | null, result?: unknown) => void} Done */

/** @param {string} code @param {string} syscall @param {string} hostname */
function queryError(code, syscall, hostname) {
  const error = new Error(`${syscall} ${code}${hostname && ` ${hostname}`}`);
  return Object.assign(error, { errno: undefined, code, syscall }, hostname && { hostname });
}

/** @param {string} text @param {number} index @returns {NameServer} */
function toServer(text, index) {
  validateString(text, `servers[${index}]`);
  const parts = isIP(text)
    ? null
    : (/^\[(.+)\](?::(\d+))?$/.exec(text) ?? /^(.+):(\d+)$/.exec(text));
  const [host, port] = [parts?.[1] ?? text, Number(parts?.[2]) || DNS_PORT];
  if (!isIP(host) || port > 0xffff) {
    throw codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${text}`);
  }
  // Node takes a zone, and then neither shows nor uses it.
  return { host: native.canonical(host.replace(/%.*/, '')), port };
}

class Channel {
  /** @type {Set<InstanceType<typeof Query>>} */
  pending = new Set();
  /** @type {{ 4?: string, 6?: string }} */
  local = {};
  servers = native.systemServers();

  /** @param {{ timeout: number, tries: number, maxTimeout: number }} limits */
  constructor({ timeout, tries, maxTimeout }) {
    this.timeout = timeout < 0 ? DEFAULT_TIMEOUT_MS : timeout;
    this.maxTimeout = maxTimeout || Math.max(this.timeout, DEFAULT_MAX_TIMEOUT_MS);
    this.tries = tries;
  }

  getServers() {
    return this.servers.map(({ host, port }) => {
      if (port === DNS_PORT) return host;
      return isIP(host) === 6 ? `[${host}]:${port}` : `${host}:${port}`;
    });
  }

  /** @param {string[]} texts */
  setServers(texts) {
    validateArray(texts, 'servers');
    const servers = texts.map(toServer).filter(Boolean);
    if (this.pending.size > 0) {
      const message = `c-ares failed to set servers: "There are pending queries." [${texts}]`;
      throw codedError(Error, 'ERR_DNS_SET_SERVERS_FAILED', message);
    }
    this.servers = [...new Map(servers.map((it) => [`${it.host} ${it.port}`, it])).values()];
  }

  /** @param {string} first @param {string} [second] of the other family */
  setLocalAddress(first, second) {
    validateString(first, 'ipv4');
    if (second !== undefined) validateString(second, 'ipv6');
    if (!isIP(first)) throw invalidArgValue('ipv4', first, 'must be an IP address');
    if (second !== undefined && (!isIP(second) || isIP(second) === isIP(first))) {
      throw invalidArgValue('ipv6', second, 'must be an IP address of the other family');
    }
    this.local = { [isIP(first)]: first, ...(second && { [isIP(second)]: second }) };
  }

  cancel() {
    for (const query of this.pending) query.cancel();
  }

  /**
   * @param {string} host @param {keyof typeof TYPES} type @param {boolean} ttl @param {Done} done
   */
  resolve(host, type, ttl, done) {
    const syscall = `query${type[0]}${type.slice(1).toLowerCase()}`;
    const startMs = isObserved('dns') ? binding('clock').nowMs() : -1;
    // What has no ASCII form goes as it is, for the server to deny.
    const name =
      (/[^ -~]/.test(host) && require('internal/url/conversions').domainToASCII(host)) || host;
    return new Query(this, name, TYPES[type][0], (code, answers) => {
      const records = shapeAnswers(type, answers, ttl);
      const failure = code ?? (records.length === 0 && FAILURE_IF_NONE[type]);
      if (failure) return done(queryError(failure, syscall, host));
      const result = type === 'SOA' ? records[0] : records;
      done(null, result);
      if (startMs >= 0) publishSpan('dns', syscall, startMs, { host, ttl, result });
    });
  }

  /** @param {string} address @param {Done} done */
  reverse(address, done) {
    const syscall = 'getHostByAddr';
    if (!isIP(address)) {
      throw Object.assign(errnoError(EINVAL, syscall, address), { hostname: address });
    }
    const listed = native.namesInHostsFile(address);
    if (listed.length > 0) return void setImmediate(done, null, listed);
    return new Query(this, native.pointerName(address), TYPES.PTR[0], (code, answers) => {
      const names = shapeAnswers('PTR', answers, false);
      if (names.length > 0) done(null, names);
      else done(queryError(code === 'ECANCELLED' ? code : 'ENOTFOUND', syscall, address));
    });
  }
}

module.exports = { Channel };
