'use strict';
// How packets reach an endpoint: in the poll phase, in batches, with a drain after each. The classes
// know of the loop only through this module.

const handles = binding('handle');
const hooks = require('internal/record/hooks');

const native = binding('port');

/** @type {((endpoint: Endpoint) => void) | undefined} */
let afterPost;

/** @param {Endpoint} endpoint */
function close(endpoint) {
  endpoint.isClosed = true;
  handles.close(endpoint.box);
}

native.setListeners((endpoint, packet) => endpoint.onPacket(packet), close);

module.exports = {
  close,
  openPair: native.openPair,
  openNamed: native.openNamed,
  /** @param {Endpoint} endpoint @param {() => void} listener called in the close phase */
  onceClosed: (endpoint, listener) => handles.setCloseListener(endpoint.box, listener),
  /** @param {Endpoint} endpoint @param {Uint8Array} bytes @param {object[]} attached */
  post(endpoint, bytes, attached) {
    const waiting = native.post(endpoint.box, bytes, attached);
    hooks.doctor?.notePost(endpoint, waiting);
    afterPost?.(endpoint);
  },
  /** @param {(endpoint: Endpoint) => void} listener */
  callAfterPosts(listener) {
    afterPost = listener;
  },
  /** @param {Endpoint} endpoint */
  receive: (endpoint) => native.receive(endpoint.box),
  /** @param {Endpoint} endpoint @param {boolean} started */
  setStarted: (endpoint, started) => native.setStarted(endpoint.box, started),
  /** @param {Endpoint} endpoint @param {boolean} referenced */
  setReferenced: (endpoint, referenced) => handles.setReferenced(endpoint.box, referenced),
  /** @param {Endpoint} endpoint */
  hasRef: (endpoint) => handles.hasRef(endpoint.box),
};
