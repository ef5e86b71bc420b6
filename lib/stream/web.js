'use strict';

const { defineLazy } = require('internal/lazy');

const web = { ...require('internal/web_streams/classes').classes };

for (const name of [
  'TextEncoderStream',
  'TextDecoderStream',
  'CompressionStream',
  'DecompressionStream',
]) {
  defineLazy(
    web,
    name,
    () => /** @type {any} */ (require('internal/web_streams/transforms'))[name],
  );
}

module.exports = web;
