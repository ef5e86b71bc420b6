'use strict';
// fetch and its kin, from the undici package. Each part of it is run when it is first read, so a
// server that only makes Responses loads no client.
// Its dispatcher is shared with any copy of undici that a program installs.

const { defineLazy } = require('internal/lazy');

const parts = require('npm:undici');

/** @type {Record<string, () => unknown>} */
const MEMBERS = {
  fetch() {
    require('internal/record/hooks').doctor?.followFetches();
    return parts['lib/web/fetch'].fetch;
  },
  FormData: () => parts['lib/web/fetch/formdata'].FormData,
  Headers: () => parts['lib/web/fetch/headers'].Headers,
  // Response's file defines what a body may be, for requests too.
  Request: () => api.Response && parts['lib/web/fetch/request'].Request,
  Response: () => parts['lib/web/fetch/response'].Response,
  CloseEvent: () => parts['lib/web/websocket/events'].CloseEvent,
  ErrorEvent: () => parts['lib/web/websocket/events'].ErrorEvent,
  WebSocket() {
    // The package has a MessageEvent of its own, whose instances must pass for the global one's.
    const { MessageEvent } = require('internal/messaging/message_event');
    Object.setPrototypeOf(
      parts['lib/web/websocket/events'].MessageEvent.prototype,
      MessageEvent.prototype,
    );
    return parts['lib/web/websocket/websocket'].WebSocket;
  },
};

/** @type {Record<string, any>} */
const api = {};
for (const name in MEMBERS) defineLazy(api, name, MEMBERS[name]);

module.exports = api;
