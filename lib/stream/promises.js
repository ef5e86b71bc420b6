'use strict';

const { finished: onFinished } = require('internal/stream/finished');
const { isIterable, isNodeStream, isWebStream } = require('internal/stream/kinds');
const { validateBoolean } = require('internal/validate');

/** @param {unknown} value */
const isOptions = (value) =>
  value !== null &&
  typeof value === 'object' &&
  ![isNodeStream, isIterable, isWebStream].some((isStage) => isStage(value));

/** @param {unknown[]} stages streams, and then perhaps options @returns {Promise<unknown>} */
function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const options = /** @type {object} */ (isOptions(stages.at(-1)) ? stages.pop() : {});
    /** @param {unknown} error @param {unknown} result */
    const settle = (error, result) => (error ? reject(error) : resolve(result));
    require('internal/stream/pipeline').startPipeline(stages, settle, options);
  });
}

/**
 * @param {unknown} stream
 * @param {import('internal/stream/finished').Options & { cleanup?: boolean }} [options]
 * @returns {Promise<void>}
 */
function finished(stream, options) {
  if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const stopWatching = onFinished(stream, options, (error) => {
      if (options?.cleanup) stopWatching();
      if (error) reject(error);
      else resolve();
    });
  });
}

module.exports = { finished, pipeline };
