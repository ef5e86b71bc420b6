'use strict';
// The global gc(), which --expose-gc gives to each context that is made after it.

const { flags } = binding('startup');
const { collectGarbage } = binding('loader');

/** @param {{ execution?: string }} [options] */
const gc = (options) =>
  options?.execution === 'async' ? Promise.resolve().then(collectGarbage) : collectGarbage();

/** @param {object} global */
function offerCollector(global) {
  if (flags['expose-gc']) Object.assign(global, { gc });
}

module.exports = { offerCollector };
