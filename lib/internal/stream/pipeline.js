'use strict';
// The package's pipeline, brought up to Node 26: a failure is told once the streams have closed.

const { codes } = require('internal/stream/errors');
const { part } = require('internal/stream/imports');
const { nextTick } = require('internal/ticks');
const { validateFunction } = require('internal/validate');

const packaged = require('npm:readable-stream/lib/internal/streams/pipeline');
const { isNodeStream, willEmitClose } = part('utils');

/** @param {any} stage @param {number} i @param {any[]} stages */
function isClosing(stage, i, stages) {
  const state = stage._writableState ?? stage._readableState;
  // A function that reads a stream has seen its failure already.
  if (state?.errored && typeof stages[i + 1] === 'function') return false;
  return state?.destroyed && !state.closeEmitted && willEmitClose(stage);
}

/** @param {any[]} stages @param {() => void} callback */
function afterClosing(stages, callback) {
  const closing = stages.find(isClosing);
  if (closing) closing.once('close', () => nextTick(afterClosing, stages, callback));
  else callback();
}

/** @param {any[]} given stages, or one array of them @param {AnyFunction} callback @param {object} [options] */
function pipelineImpl(given, callback, options) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  for (let i = 1; i < stages.length; i++) {
    if (isNodeStream(stages[i - 1]) && (stages[i]?.closed || stages[i]?.destroyed)) {
      throw new codes.ERR_STREAM_UNABLE_TO_PIPE();
    }
  }
  /** @param {unknown} error @param {unknown} result */
  const onDone = (error, result) =>
    error ? afterClosing(stages, () => callback(error, result)) : callback(error, result);
  return packaged.pipelineImpl(given, onDone, options);
}

/** @param {any[]} stages streams, and then a callback */
function pipeline(...stages) {
  const callback = stages.pop();
  validateFunction(callback, 'streams[stream.length - 1]');
  return pipelineImpl(stages, require('internal/stream/platform').once(callback));
}

module.exports = { pipeline, pipelineImpl };
