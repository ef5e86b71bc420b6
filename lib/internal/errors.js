'use strict';
// Errors with Node's codes. Those that only one module throws are made there, by codedError.

/** @param {unknown} value @param {object} [options] @returns {string} */
const inspect = (value, options) => require('util').inspect(value, options);

/** @this {CodedError} */
function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * @param {ErrorConstructor} Type
 * @param {string} code
 * @param {string} message
 * @param {object} [properties]
 * @returns {CodedError}
 */
function codedError(Type, code, message, properties) {
  const error = new Type(message);
  const hidden = { writable: true, configurable: true };
  // The stack is captured under this name, so that its first line shows the code.
  Object.defineProperty(error, 'name', {
    __proto__: null,
    value: `${error.name} [${code}]`,
    ...hidden,
  });
  Error.captureStackTrace(error, codedError);
  Object.defineProperty(error, 'stack', { __proto__: null, value: error.stack, ...hidden });
  Reflect.deleteProperty(error, 'name');
  Object.defineProperty(error, 'toString', { __proto__: null, value: toString, ...hidden });
  return Object.assign(error, { code }, properties);
}

/** "a", "a or b", "a, b, or c". @param {string[]} items */
function either(items) {
  if (items.length < 3) return items.join(' or ');
  return `${items.slice(0, -1).join(', ')}, or ${items.at(-1)}`;
}

/** What follows "Received" in a message. @param {any} value */
function describeValue(value) {
  if (value == null) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const name = value.constructor?.name;
    return name === undefined ? inspect(value, { depth: -1 }) : `an instance of ${name}`;
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const start = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${start.includes("'") ? JSON.stringify(start) : `'${start}'`})`;
}

const TYPE_NAME = /^(string|number|bigint|boolean|symbol|[Ff]unction|[Oo]bject)$/;
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

/** @param {string[]} expected type names, class names and free text */
function describeExpected(expected) {
  const classes = expected.filter((name) => CLASS_NAME.test(name) && !TYPE_NAME.test(name));
  const others = expected.filter((name) => !CLASS_NAME.test(name) && !TYPE_NAME.test(name));
  let types = expected.filter((name) => TYPE_NAME.test(name)).map((name) => name.toLowerCase());
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((name) => name !== 'object');
    classes.push('Object');
  }
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one ' : ''}of type ${either(types)}`);
  if (classes.length > 0) parts.push(`an instance of ${either(classes)}`);
  if (others.length > 1) parts.push(`one of ${either(others)}`);
  if (others.length === 1) parts.push(/[A-Z]/.test(others[0]) ? `an ${others[0]}` : others[0]);
  return parts.join(' or ');
}

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/** @param {string} name @param {string | string[]} expected @param {unknown} actual */
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const wanted = describeExpected([expected].flat());
  const message = `The ${subject} must be ${wanted}. Received ${describeValue(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {string} name @param {unknown} value @param {ErrorConstructor} [Type] */
function invalidArgValue(name, value, reason = 'is invalid', Type = TypeError) {
  const text = inspect(value);
  const shown = text.length > 128 ? `${text.slice(0, 128)}...` : text;
  const message = `The ${roleOf(name)} '${name}' ${reason}. Received ${shown}`;
  return codedError(Type, 'ERR_INVALID_ARG_VALUE', message);
}

/** @param {string} name @param {string} range @param {any} value */
function outOfRange(name, range, value) {
  const isWhole = typeof value === 'bigint' || Number.isInteger(value);
  const isHuge = isWhole && (value > 2 ** 32 || value < -(2 ** 32));
  const shown = isHuge ? inspect(value).replace(/\B(?=(\d{3})+n?$)/g, '_') : inspect(value);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {...(string | string[])} names a list stands for alternatives */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${[name].flat().join('" or "')}"`);
  const list = new Intl.ListFormat('en').format(quoted);
  const message = `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`;
  return codedError(TypeError, 'ERR_MISSING_ARGS', message);
}

/** @param {string} type */
const invalidThis = (type) =>
  codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);

const illegalConstructor = () =>
  codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');

/** @param {string} reason @param {ErrorConstructor} [Type] */
const invalidState = (reason, Type = Error) =>
  codedError(Type, 'ERR_INVALID_STATE', `Invalid state: ${reason}`);

/** @param {unknown} encoding */
function unknownEncoding(encoding) {
  const shown = typeof encoding === 'string' ? encoding : inspect(encoding);
  return codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${shown}`);
}

class AbortError extends Error {
  /** @param {string} [message] @param {ErrorOptions} [options] */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/** @param {{ reason?: unknown }} [signal] */
const abortedBy = (signal) => new AbortError(undefined, { cause: signal?.reason });

/** @param {string} api @param {string} [reason] */
function notImplemented(api, reason) {
  binding('notes').noteMissingApi(api);
  const message = `rondo does not implement ${api}${reason ? `: ${reason}` : ''}`;
  return codedError(Error, 'ERR_NOT_IMPLEMENTED', message);
}

/**
 * Stands in for functions and classes that rondo lacks, so that using one names it.
 * @param {Record<string, any>} target
 * @param {string} owner
 * @param {string[]} names
 */
function defineMissing(target, owner, names) {
  for (const name of names) {
    target[name] = function () {
      throw notImplemented(`${owner}.${name}`);
    };
  }
}

module.exports = {
  AbortError,
  abortedBy,
  codedError,
  defineMissing,
  describeValue,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidState,
  invalidThis,
  missingArgs,
  notImplemented,
  outOfRange,
  unknownEncoding,
};
