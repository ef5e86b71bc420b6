'use strict';

const { STATUS_CODES, Server, ServerResponse, _connectionListener } =
  require('internal/builtins').requireBuiltin('http');

module.exports = { STATUS_CODES, Server, ServerResponse, _connectionListener };
