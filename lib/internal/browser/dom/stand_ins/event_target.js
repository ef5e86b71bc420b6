'use strict';
// The base of jsdom's nodes. Their listeners are in the same tables as those of any EventTarget.

const { wrapperOf } = require('internal/browser/dom/library');
const { adoptAsEventTarget, listenerTableOf } = require('internal/web/event_target');

class EventTargetImpl {
  /** @param {object} realm @param {unknown[]} _args @param {{ wrapper: object }} details */
  constructor(realm, _args, { wrapper }) {
    this._globalObject = realm;
    adoptAsEventTarget(wrapper);
  }

  /** @param {import('internal/browser/dom/library').Impl} event */
  _dispatch(event) {
    return listenerTableOf(wrapperOf(this))?.dispatch(wrapperOf(event), event.isTrusted);
  }
}

module.exports = { implementation: EventTargetImpl };
