'use strict';

const { defineLazy } = require('internal/lazy');

/** @type {Record<string, unknown>} */
const web = {};

/** @param {() => Record<string, unknown>} load @param {...string} names */
function offer(load, ...names) {
  for (const name of names) defineLazy(web, name, () => load()[name]);
}

offer(
  () => require('internal/web_streams/readable'),
  'ReadableStream',
  'ReadableStreamDefaultReader',
);
offer(() => require('internal/web_streams/value_state'), 'ReadableStreamDefaultController');
offer(() => require('internal/web_streams/byob_reader'), 'ReadableStreamBYOBReader');
offer(
  () => require('internal/web_streams/byte_controller'),
  'ReadableByteStreamController',
  'ReadableStreamBYOBRequest',
);
offer(
  () => require('internal/web_streams/writable'),
  'WritableStream',
  'WritableStreamDefaultWriter',
  'WritableStreamDefaultController',
);
offer(
  () => require('internal/web_streams/transform'),
  'TransformStream',
  'TransformStreamDefaultController',
);
offer(
  () => require('internal/web_streams/strategies'),
  'ByteLengthQueuingStrategy',
  'CountQueuingStrategy',
);
offer(
  () => require('internal/web_streams/transforms'),
  'TextEncoderStream',
  'TextDecoderStream',
  'CompressionStream',
  'DecompressionStream',
);

module.exports = web;
