'use strict';

const { part } = require('internal/stream/imports');

const { isIterable, isNodeStream, isWebStream } = part('utils');

/** @param {unknown} value */
const isOptions = (value) =>
  value !== null &&
  typeof value === 'object' &&
  ![isNodeStream, isIterable, isWebStream].some((isStage) => isStage(value));

/** @param {any[]} stages streams, and then perhaps options */
function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const { signal, end } = isOptions(stages.at(-1)) ? stages.pop() : /** @type {any} */ ({});
    /** @param {unknown} error @param {unknown} result */
    const settle = (error, result) => (error ? reject(error) : resolve(result));
    part('pipeline').pipelineImpl(stages, settle, { signal, end });
  });
}

module.exports = { finished: part('end-of-stream').finished, pipeline };
