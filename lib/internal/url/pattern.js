'use strict';

const { codedError } = require('internal/errors');
const { defineInterface } = require('internal/web/interface');
const { URLPattern: Matcher } = require('npm:urlpattern-polyfill/urlpattern');

const MEMBERS =
  'baseURL hash hostname ignoreCase password pathname port protocol search username'.split(' ');

/** Runs the program's getters, so that what they throw is not taken for a bad pattern. @param {any} given */
function snapshot(given) {
  if (given === null || typeof given !== 'object') return given;
  const entries = MEMBERS.map((name) => [name, given[name]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

class URLPattern extends Matcher {
  /** @param {unknown[]} args */
  constructor(...args) {
    const plain = args.map(snapshot);
    try {
      super(...plain);
    } catch (error) {
      throw codedError(TypeError, 'ERR_INVALID_URL_PATTERN', /** @type {Error} */ (error).message);
    }
  }
}

defineInterface(URLPattern);

module.exports = { URLPattern };
