'use strict';
// Going to a fragment, in Chromium's order: the address and `popstate` at once, `hashchange` in a task.

const { part } = require('internal/browser/dom/library');
const { realm } = require('internal/browser/dom/realm');

/** @typedef {import('internal/browser/dom/library').Impl} Impl */

/** @this {Impl} a link */
function followLink() {
  const url = this._ownerDocument.encodingParseAURL(this.href);
  const isHere = /^(|_self|_parent|_top)$/i.test(this._getAnElementsTarget());
  const isLive = this._ownerDocument._defaultView && this.hasAttributeNS(null, 'href');
  if (url !== null && isHere && isLive) part('window/navigation').navigate(realm, url, {});
}

/** @param {Impl} document */
function makeSessionHistory(document) {
  class SessionHistory extends part('window/SessionHistory') {
    /** @param {Impl} entry @param {object} [flags] */
    traverseHistory(entry, flags) {
      super.traverseHistory(entry, { ...flags, nonBlockingEvents: false });
    }

    /** @param {boolean} hasNewState @param {boolean} hasNewHash @param {unknown[]} details */
    _fireEvents(hasNewState, hasNewHash, ...details) {
      super._fireEvents(hasNewState, false, ...details);
      if (hasNewHash) realm.setTimeout(() => super._fireEvents(false, true, ...details));
    }
  }
  return Reflect.construct(SessionHistory, [
    { document, url: document._URL, stateObject: null },
    realm,
  ]);
}

module.exports = { followLink, makeSessionHistory };
