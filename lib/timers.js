'use strict';

const { clearImmediate, setImmediate } = require('internal/immediates');
const { defineLazy } = require('internal/lazy');
const { clearInterval, clearTimeout, setInterval, setTimeout } = require('internal/timers');

module.exports = {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
};
defineLazy(module.exports, 'promises', () => require('timers/promises'));
