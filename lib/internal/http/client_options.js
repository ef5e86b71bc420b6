'use strict';
// Reads and checks the arguments of http.request().

const { isUrl } = require('internal/file_url');
const { codedError, invalidArgType, invalidArgValue } = require('internal/errors');
const agents = require('internal/http/agent');
const { validateHeaderName } = require('internal/http/header_validation');
const validate = require('internal/validate');

/** @typedef {Record<string, any>} Options */

/**
 * Takes (url, options, callback) with any of them left out. The options are a copy.
 * @param {any[]} args
 * @returns {{ options: Options, callback?: AnyFunction }}
 */
function readArguments([first, second, third]) {
  const url = typeof first === 'string' ? new (require('internal/url/url').URL)(first) : first;
  const hasUrl = isUrl(url);
  const [given, callback] = hasUrl ? [second, third] : [first, second];
  const options = hasUrl
    ? require('internal/url/conversions').urlToHttpOptions(url)
    : Object.create(null);
  if (typeof given === 'function') return { options, callback: given };
  return { options: Object.assign(options, given), callback };
}

/** Undefined where the request makes its own connection. @param {Options} options @param {any} defaultAgent */
function chooseAgent({ agent, createConnection }, defaultAgent) {
  if (agent === false) return new defaultAgent.constructor();
  if (agent == null) return typeof createConnection === 'function' ? agent : defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidArgType('options.agent', ['Agent-like Object', 'undefined', 'false'], agent);
}

/** @param {unknown} path */
function validatePath(path) {
  if (!/[^\x21-\xff]/.test(String(path))) return;
  const message = 'Request path contains unescaped characters';
  throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', message);
}

/** @param {Options} options @param {'host' | 'hostname'} key */
function readHost(options, key) {
  const host = options[key];
  if (host == null || typeof host === 'string') return host;
  throw invalidArgType(`options.${key}`, ['string', 'undefined', 'null'], host);
}

/** Settles where the request goes, and writes the host and port into `options`. @param {Options} options */
function resolveTarget(options) {
  const defaultAgent = options._defaultAgent || agents.globalAgent;
  const agent = chooseAgent(options, defaultAgent);
  if (options.path) validatePath(options.path);
  const protocol = options.protocol || defaultAgent.protocol;
  const expected = agent?.protocol || defaultAgent.protocol;
  if (protocol !== expected) {
    const message = `Protocol "${protocol}" not supported. Expected "${expected}"`;
    throw codedError(TypeError, 'ERR_INVALID_PROTOCOL', message);
  }
  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = readHost(options, 'hostname') || readHost(options, 'host') || 'localhost';
  return { agent, protocol, defaultPort };
}

/** @param {Options} options */
function readMethod({ method }) {
  if (method != null) validate.validateString(method, 'options.method');
  if (!method) return 'GET';
  validateHeaderName(method, 'Method');
  return method.toUpperCase();
}

/** @param {Options} options */
function validateParsing(options) {
  const { maxHeaderSize, httpValidation } = options;
  if (maxHeaderSize !== undefined) validate.validateInteger(maxHeaderSize, 'maxHeaderSize', 0);
  for (const key of ['insecureHTTPParser', 'joinDuplicateHeaders']) {
    if (options[key] !== undefined) validate.validateBoolean(options[key], `options.${key}`);
  }
  if (httpValidation === undefined) return;
  const name = 'options.httpValidation';
  validate.validateOneOf(httpValidation, name, ['strict', 'relaxed', 'insecure']);
  if (options.insecureHTTPParser === undefined) return;
  const reason = 'cannot be used together with options.insecureHTTPParser';
  throw invalidArgValue(name, httpValidation, reason);
}

/** @param {Options} options @param {number | undefined} defaultPort */
function hostHeaderOf({ host, port }, defaultPort) {
  const isBareIpv6 = host[0] !== '[' && host.indexOf(':') !== host.lastIndexOf(':');
  const name = isBareIpv6 ? `[${host}]` : host;
  return Number(port) === defaultPort ? name : `${name}:${port}`;
}

module.exports = {
  hostHeaderOf,
  readArguments,
  readMethod,
  resolveTarget,
  validateParsing,
  validatePath,
};
