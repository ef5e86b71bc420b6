'use strict';

const { STATUS_CODES, Server, ServerResponse, _connectionListener } =
  require('internal/builtins').requireBuiltin('http');

const { kSweep: kConnectionsCheckingInterval } = require('internal/http/server');

module.exports = {
  STATUS_CODES,
  Server,
  ServerResponse,
  _connectionListener,
  kConnectionsCheckingInterval,
};
