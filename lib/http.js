'use strict';

const { defineLazy } = require('internal/lazy');
const { validateInteger } = require('internal/validate');
const { validateHeaderName, validateHeaderValue } = require('internal/http/header_validation');
const { IncomingMessage } = require('internal/http/incoming_message');
const { METHODS, STATUS_CODES } = require('internal/http/names');
const { OutgoingMessage } = require('internal/http/outgoing_message');
const { settings } = require('internal/http/settings');

/** A program that only serves, or only asks, does not load the other half. @type {(id: string) => any} */
const part = (id) => require(`internal/http/${id}`);

/** @param {...any} args */
function request(...args) {
  return new (part('client_request').ClientRequest)(...args);
}

/** @param {...any} args */
function get(...args) {
  return request(...args).end();
}

/** @param {any} [options] @param {AnyFunction} [listener] */
function createServer(options, listener) {
  return new (part('server').Server)(options, listener);
}

/** Parsers are not pooled, so any limit holds. @param {number} max */
function setMaxIdleHTTPParsers(max) {
  validateInteger(max, 'max', 1);
}

module.exports = {
  METHODS,
  STATUS_CODES,
  IncomingMessage,
  OutgoingMessage,
  createServer,
  validateHeaderName,
  validateHeaderValue,
  get,
  request,
  setMaxIdleHTTPParsers,
  get maxHeaderSize() {
    return settings.maxHeaderSize;
  },
  get globalAgent() {
    return part('agent').globalAgent;
  },
  set globalAgent(agent) {
    part('agent').globalAgent = agent;
  },
};

defineLazy(module.exports, 'Agent', () => part('agent').Agent);
defineLazy(module.exports, 'ClientRequest', () => part('client_request').ClientRequest);
defineLazy(module.exports, 'Server', () => part('server').Server);
defineLazy(module.exports, 'ServerResponse', () => part('server_response').ServerResponse);
defineLazy(module.exports, '_connectionListener', () => part('server').connectionListener);
for (const name of ['WebSocket', 'CloseEvent']) {
  defineLazy(
    module.exports,
    name,
    () => require('internal/builtins').requireBuiltin('internal/fetch/api')[name],
  );
}
defineLazy(
  module.exports,
  'MessageEvent',
  () => require('internal/messaging/message_event').MessageEvent,
);
defineLazy(
  module.exports,
  'setGlobalProxyFromEnv',
  () => part('global_proxy').setGlobalProxyFromEnv,
);
