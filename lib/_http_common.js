'use strict';

const { defineMissing } = require('internal/errors');
const { HTTPParser } = require('internal/http/callback_parser');
const { hasInvalidChar, isToken } = require('internal/http/header_validation');
const { METHODS } = require('internal/http/names');

module.exports = {
  _checkInvalidHeaderChar: hasInvalidChar,
  _checkIsHttpToken: isToken,
  CRLF: '\r\n',
  HTTPParser,
  methods: [...METHODS],
};
defineMissing(module.exports, '_http_common', ['freeParser', 'prepareError']);
