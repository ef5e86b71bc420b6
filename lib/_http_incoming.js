'use strict';

const { IncomingMessage } = require('internal/builtins').requireBuiltin('http');

module.exports = { IncomingMessage };
