'use strict';

const { defineLazy } = require('internal/lazy');

/** @param {...any} args */
function request(...args) {
  const { options, callback } = require('internal/http/client_options').readArguments(args);
  options._defaultAgent = https.globalAgent;
  return require('http').request(options, callback);
}

/** @param {...any} args */
const get = (...args) => request(...args).end();

/** @param {any} [options] @param {AnyFunction} [onRequest] */
const createServer = (options, onRequest) => new https.Server(options, onRequest);

/** @type {any} */
const https = { createServer, get, request };
defineLazy(https, 'Agent', () => require('internal/https/agent').Agent);
defineLazy(https, 'Server', () => require('internal/https/server').Server);
defineLazy(
  https,
  'globalAgent',
  () => new https.Agent({ keepAlive: true, scheduling: 'lifo', timeout: 5000 }),
);

module.exports = https;
