'use strict';
// The global gc(), which --expose-gc gives to each context that is made after it.

const { flags } = binding('startup');
const { collectGarbage } = binding('loader');

function collect() {
  collectGarbage();
  if (require('internal/perf/publish').isObserved('gc'))
    require('internal/perf/collections').publishForced();
}

/** @param {{ execution?: string }} [options] */
const gc = (options) =>
  options?.execution === 'async' ? Promise.resolve().then(collect) : collect();

/** @param {object} global */
function offerCollector(global) {
  if (flags['expose-gc']) Object.assign(global, { gc });
}

module.exports = { offerCollector };
