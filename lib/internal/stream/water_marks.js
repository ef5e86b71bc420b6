'use strict';

const waterMarks = require('npm:readable-stream/lib/internal/streams/state');

waterMarks.setDefaultHighWaterMark(false, 64 * 1024);

module.exports = waterMarks;
