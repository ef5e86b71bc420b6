'use strict';

const { OutgoingMessage, validateHeaderName, validateHeaderValue } =
  require('internal/builtins').requireBuiltin('http');

module.exports = { OutgoingMessage, validateHeaderName, validateHeaderValue };
