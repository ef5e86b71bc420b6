'use strict';
// The parts of jsdom, each run on first use. tools/embed-jsdom.mjs lists them.
// Behind each node that a program sees, its "wrapper", jsdom keeps an "impl" with the state.

/** @type {Record<string, any>} */
const parts = require('npm:jsdom');

/** An impl. jsdom has no types for them. @typedef {Record<string | symbol, any>} Impl */

/** @param {string} file under lib/jsdom/living */
const part = (file) => parts[`lib/jsdom/living/${file}`];
/** @param {string} name */
const interfaceOf = (name) => part(`generated/${name}`);
const idl = interfaceOf('utils');

module.exports = {
  idl,
  /** @type {(wrapper: unknown) => Impl} */
  implOf: idl.implForWrapper,
  interfaceOf,
  part,
  parts,
  /** @type {(impl: Impl | null) => any} */
  wrapperOf: idl.wrapperForImpl,
};
