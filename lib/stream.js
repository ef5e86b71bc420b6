'use strict';

module.exports = require('npm:readable-stream');
