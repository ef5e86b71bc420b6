'use strict';
// The package keeps its state in plain fields, which are full of cycles. Node's objects show none, so
// programs pass them to JSON.stringify, or walk their keys.

const QUEUE = ['queue', 'queueTotalSize', 'started', 'strategyHWM'];
const PULLING = [
  ...QUEUE,
  ...['closeRequested', 'pullAgain', 'pulling', 'pullAlgorithm', 'cancelAlgorithm'],
  ...['pullFulfillCallback', 'pullRejectCallback'],
];
/** @param {string} name */
const promise = (name) => [name, `${name}_resolve`, `${name}_reject`];
const LOCK = [...promise('closedPromise'), 'stateChangeListener'];

/** By class, each without its leading underscore. */
const FIELDS = {
  ReadableStream: ['reader', 'storedError', 'disturbed', 'readableStreamController'],
  ReadableStreamDefaultController: [
    ...PULLING,
    ...['controlledReadableStream', 'strategySizeAlgorithm'],
  ],
  ReadableByteStreamController: [
    ...PULLING,
    ...['controlledReadableByteStream', 'byobRequest', 'autoAllocateChunkSize', 'pendingPullIntos'],
  ],
  ReadableStreamDefaultReader: [...LOCK, 'ownerReadableStream', 'readRequests'],
  ReadableStreamBYOBReader: [...LOCK, 'ownerReadableStream', 'readIntoRequests'],
  ReadableStreamBYOBRequest: ['associatedReadableByteStreamController', 'view'],
  WritableStream: [
    ...['storedError', 'writer', 'writableStreamController', 'backpressure', 'writeRequests'],
    ...['inFlightWriteRequest', 'closeRequest', 'inFlightCloseRequest', 'pendingAbortRequest'],
  ],
  WritableStreamDefaultController: [
    ...QUEUE,
    ...['controlledWritableStream', 'abortReason', 'abortController', 'strategySizeAlgorithm'],
    ...['writeAlgorithm', 'closeAlgorithm', 'abortAlgorithm'],
    ...['writeFulfillCallback', 'writeRejectCallback'],
  ],
  WritableStreamDefaultWriter: [
    ...LOCK,
    ...promise('readyPromise'),
    ...['ownerWritableStream', 'releasedError'],
  ],
  TransformStream: [
    ...promise('backpressureChangePromise'),
    ...['readable', 'writable', 'backpressure', 'transformStreamController'],
  ],
  TransformStreamDefaultController: [
    ...promise('finishPromise'),
    ...['controlledTransformStream', 'transformRejectCallback'],
    ...['transformAlgorithm', 'flushAlgorithm', 'cancelAlgorithm'],
  ],
  CountQueuingStrategy: ['countQueuingStrategyHighWaterMark'],
  ByteLengthQueuingStrategy: ['byteLengthQueuingStrategyHighWaterMark'],
};

const { defineProperty } = Object;

/** Only the first assignment meets the setter. @param {object} prototype @param {string} key */
function hide(prototype, key) {
  defineProperty(prototype, key, {
    __proto__: null,
    set(value) {
      defineProperty(this, key, { __proto__: null, value, writable: true, configurable: true });
    },
  });
}

/** @param {Record<string, Function>} classes */
function hideFields(classes) {
  for (const [name, fields] of Object.entries(FIELDS))
    for (const field of fields) hide(classes[name].prototype, `_${field}`);
}

module.exports = { hideFields };
