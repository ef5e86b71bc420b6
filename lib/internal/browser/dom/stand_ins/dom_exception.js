'use strict';
// jsdom throws the page's own DOMException.

/** @param {unknown} _realm @param {[string, string]} args */
const create = (_realm, [message, name]) =>
  new (require('internal/web/dom_exception').DOMException)(message, name);

module.exports = { create, createImpl: create };
