'use strict';

const { defineMissing } = require('internal/errors');
const { hasInvalidChar, isToken } = require('internal/http/header_validation');
const { METHODS } = require('internal/http/names');

module.exports = {
  _checkInvalidHeaderChar: hasInvalidChar,
  _checkIsHttpToken: isToken,
  CRLF: '\r\n',
  methods: [...METHODS],
};
defineMissing(module.exports, '_http_common', ['HTTPParser', 'freeParser', 'prepareError']);
