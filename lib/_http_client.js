'use strict';

const { ClientRequest } = require('internal/builtins').requireBuiltin('http');

module.exports = { ClientRequest };
