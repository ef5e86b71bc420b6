'use strict';

const { defineInterface } = require('internal/web/interface');

/** Web IDL's legacy codes, from 1 on: the constant, and the error name where it has one. */
const LEGACY_CODES = [
  ['INDEX_SIZE_ERR', 'IndexSizeError'],
  ['DOMSTRING_SIZE_ERR', 'DOMStringSizeError'],
  ['HIERARCHY_REQUEST_ERR', 'HierarchyRequestError'],
  ['WRONG_DOCUMENT_ERR', 'WrongDocumentError'],
  ['INVALID_CHARACTER_ERR', 'InvalidCharacterError'],
  ['NO_DATA_ALLOWED_ERR'],
  ['NO_MODIFICATION_ALLOWED_ERR', 'NoModificationAllowedError'],
  ['NOT_FOUND_ERR', 'NotFoundError'],
  ['NOT_SUPPORTED_ERR', 'NotSupportedError'],
  ['INUSE_ATTRIBUTE_ERR', 'InUseAttributeError'],
  ['INVALID_STATE_ERR', 'InvalidStateError'],
  ['SYNTAX_ERR', 'SyntaxError'],
  ['INVALID_MODIFICATION_ERR', 'InvalidModificationError'],
  ['NAMESPACE_ERR', 'NamespaceError'],
  ['INVALID_ACCESS_ERR', 'InvalidAccessError'],
  ['VALIDATION_ERR'],
  ['TYPE_MISMATCH_ERR', 'TypeMismatchError'],
  ['SECURITY_ERR', 'SecurityError'],
  ['NETWORK_ERR', 'NetworkError'],
  ['ABORT_ERR', 'AbortError'],
  ['URL_MISMATCH_ERR', 'URLMismatchError'],
  ['QUOTA_EXCEEDED_ERR', 'QuotaExceededError'],
  ['TIMEOUT_ERR', 'TimeoutError'],
  ['INVALID_NODE_TYPE_ERR', 'InvalidNodeTypeError'],
  ['DATA_CLONE_ERR', 'DataCloneError'],
];

/** @type {WeakMap<object, { name: string, message: string }>} */
const states = new WeakMap();

/** @param {object} self */
function stateOf(self) {
  const state = states.get(self);
  if (state !== undefined) return state;
  const message = 'Value of "this" must be of DOMException';
  throw require('internal/errors').codedError(TypeError, 'ERR_INVALID_THIS', message);
}

// It inherits from Error by hand, since Web IDL keeps Error's static members off it.
class DOMException {
  /** @param {unknown} message @param {any} options a name, or `{ name, cause }` */
  constructor(message = '', options = 'Error') {
    const isBag = typeof options === 'object' && options !== null;
    const error = Reflect.construct(Error, [undefined, isBag ? options : undefined], new.target);
    const name = isBag ? (options.name ?? 'Error') : options;
    states.set(error, { message: `${message}`, name: `${name}` });
    Error.captureStackTrace(error, new.target);
    return error;
  }

  get name() {
    return stateOf(this).name;
  }

  get message() {
    return stateOf(this).message;
  }

  get code() {
    const { name } = stateOf(this);
    return LEGACY_CODES.findIndex((row) => row[1] === name) + 1;
  }
}

Object.setPrototypeOf(DOMException.prototype, Error.prototype);
defineInterface(
  DOMException,
  Object.fromEntries(LEGACY_CODES.map(([constant], index) => [constant, index + 1])),
);

module.exports = { DOMException };
