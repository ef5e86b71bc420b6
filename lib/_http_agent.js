'use strict';

const { Agent, globalAgent } = require('internal/builtins').requireBuiltin('http');

module.exports = { Agent, globalAgent };
