'use strict';

/** @param {string} name @returns {(message: string, cause?: unknown) => Error} */
const exception = (name) => (message, cause) =>
  new (require('internal/web/dom_exception').DOMException)(
    message,
    cause === undefined ? name : { name, cause },
  );

const operationError = exception('OperationError');

/** Says no more, as the reason could help to forge a message. @param {unknown} [cause] */
const failure = (cause) =>
  operationError('The operation failed for an operation-specific reason', cause);

module.exports = {
  dataError: exception('DataError'),
  failure,
  invalidAccess: exception('InvalidAccessError'),
  notSupported: exception('NotSupportedError'),
  operationError,
  syntaxError: exception('SyntaxError'),
};
