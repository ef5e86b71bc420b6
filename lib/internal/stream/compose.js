'use strict';
// `compose`: a pipeline that is used as one Duplex.

const { addAbortSignal, destroyStream } = require('internal/stream/abort');
const { Facade } = require('internal/stream/facade');
const { finished } = require('internal/stream/finished');
const kinds = require('internal/stream/kinds');
const { startPipeline } = require('internal/stream/pipeline');
const { isReadable, isWritable } = require('internal/stream/status');
const { toDuplex } = require('internal/stream/to_duplex');
const { validateAbortSignal, validateObject } = require('internal/validate');

/** @import { Done, Signal, WebReadable, WebWritable } from 'internal/stream/types' */

/** @param {unknown} stage */
const gives = (stage) =>
  Boolean(isReadable(stage)) || kinds.isWebReadable(stage) || kinds.isWebPair(stage);

/** @param {unknown} stage */
const takes = (stage) =>
  Boolean(isWritable(stage)) || kinds.isWebWritable(stage) || kinds.isWebPair(stage);

/** @param {unknown} given @param {number} index @param {unknown[]} all */
function toStage(given, index, all) {
  const isFirst = index === 0;
  const isLast = index === all.length - 1;
  const stage =
    typeof given === 'function' && (isFirst || isLast) ? toDuplex(given, 'body') : given;
  if (!kinds.isNodeStream(stage) && !kinds.isWebStream(stage)) return stage;
  const lack =
    (!isLast && !gives(stage) && 'readable') || (!isFirst && !takes(stage) && 'writable');
  if (!lack) return stage;
  throw require('internal/errors').invalidArgValue(`streams[${index}]`, given, `must be ${lack}`);
}

/** @param {unknown[]} given */
function compose(...given) {
  if (given.length === 0) throw require('internal/errors').missingArgs('streams');
  if (given.length === 1) return toDuplex(given[0], 'body');
  const stages = given.map(toStage);
  /** @type {Done} */
  const onDone = (error) => {
    facade.settle(error);
    if (!sides.readable && !sides.writable) facade.stream.destroy();
  };
  const head = stages[0];
  const tail = startPipeline(stages, onDone, {});
  const sides = { writable: takes(head), readable: gives(tail) };
  const facade = new Facade(head, tail, sides, (error) => {
    if (kinds.isNodeStream(tail)) destroyStream(tail, error);
  });
  const output = kinds.isWebPair(tail) ? tail.readable : tail;
  if (sides.writable) {
    const input = kinds.isWebPair(head) ? head.writable : head;
    if (kinds.isNodeStream(input)) facade.writeTo(input);
    else facade.writeToWeb(/** @type {WebWritable} */ (input));
    finished(output, facade.finish);
  }
  if (sides.readable) {
    if (kinds.isNodeStream(output)) facade.flowFrom(output);
    else facade.pullFromWeb(/** @type {WebReadable} */ (output));
  }
  return facade.stream;
}

/** `readable.compose`. @param {unknown} source @param {unknown} stage @param {{ signal?: Signal }} [options] */
function composeOnto(source, stage, options) {
  if (options != null) validateObject(options, 'options');
  validateAbortSignal(options?.signal ?? undefined, 'options.signal');
  const composed = compose(source, stage);
  return options?.signal ? addAbortSignal(options.signal, composed) : composed;
}

module.exports = { compose, composeOnto };
