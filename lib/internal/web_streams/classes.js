'use strict';
// The web-streams-polyfill package, with what Node adds to the standard: inspection, and the symbols
// by which `finished`, `isDisturbed` and their kin see into a stream. Those read the package's fields.

const { inspectAs, kInspect } = require('internal/web/interface');
const field = require('internal/web_streams/field');

const classes = require('npm:web-streams-polyfill');
const { ReadableStream, WritableStream, TransformStream } = classes;

const kState = Symbol('kState');
const kEnding = Symbol('kEnding');
const kDisturbed = field('_disturbed');
const kReadableController = field('_readableStreamController');

/** @param {any} stream */
function settleIfOver(stream) {
  const ending = stream[kEnding];
  if (stream[kState] === 'closed') ending.resolve();
  // The package stores the error just after it changes the state.
  if (stream[kState] === 'errored')
    Promise.resolve().then(() => ending.reject(stream[field('_storedError')]));
}

/** @param {any} stream */
function endingOf(stream) {
  if (!stream[kEnding]) {
    stream[kEnding] = Promise.withResolvers();
    stream[kEnding].promise.catch(() => {});
    settleIfOver(stream);
  }
  return stream[kEnding];
}

/** @param {any} Class @param {Record<string, (stream: any) => unknown>} getters by symbol */
function defineProbes(Class, getters) {
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(Class.prototype, Symbol.for(`nodejs.${name}`), {
      configurable: true,
      get() {
        return read(this);
      },
    });
  }
}

/** @param {any} Class @param {symbol} controllerKey */
function makeObservable(Class, controllerKey) {
  Object.defineProperty(Class.prototype, field('_state'), {
    get() {
      return this[kState];
    },
    set(state) {
      this[kState] = state;
      if (this[kEnding]) settleIfOver(this);
    },
  });
  defineProbes(Class, {
    'stream.errored': (stream) => stream[kState] === 'errored',
    'webstream.isClosedPromise': endingOf,
    'webstream.controllerErrorFunction': (stream) => (/** @type {unknown} */ error) =>
      stream[controllerKey].error(error),
  });
}

/** @param {any} Class @param {(self: any) => object} fieldsOf */
function showAs(Class, fieldsOf) {
  Object.defineProperty(Class.prototype, kInspect, {
    configurable: true,
    writable: true,
    value(/** @type {number} */ depth, /** @type {object} */ options) {
      return inspectAs(this, fieldsOf(this), depth, options);
    },
  });
}

makeObservable(ReadableStream, kReadableController);
makeObservable(WritableStream, field('_writableStreamController'));
defineProbes(ReadableStream, {
  'stream.disturbed': (stream) => stream[kDisturbed],
  'stream.readable': (stream) => stream[kState] === 'readable',
});
defineProbes(WritableStream, { 'stream.writable': (stream) => stream[kState] === 'writable' });

showAs(ReadableStream, (stream) => ({
  locked: stream.locked,
  state: stream[kState],
  supportsBYOB: stream[kReadableController] instanceof classes.ReadableByteStreamController,
}));
showAs(WritableStream, (stream) => ({ locked: stream.locked, state: stream[kState] }));
showAs(TransformStream, (stream) => ({
  readable: stream.readable,
  writable: stream.writable,
  backpressure: stream[field('_backpressure')],
}));
for (const name in classes) {
  if (/Strategy/.test(name)) showAs(classes[name], ({ highWaterMark }) => ({ highWaterMark }));
  else if (/Controller|Reader|Writer|Request/.test(name)) showAs(classes[name], () => ({}));
}

require('internal/record/hooks').doctor?.watchWebStreams(classes);

module.exports = { classes, showAs };
