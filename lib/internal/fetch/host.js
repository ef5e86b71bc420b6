'use strict';
// Where the undici package finds Node's globals, which a page does not have. See tools/embed.mjs.

const { Buffer } = require('buffer');

module.exports =
  'process' in globalThis
    ? globalThis
    : { ...require('timers'), Buffer, process: require('process'), global: globalThis };
