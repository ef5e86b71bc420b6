'use strict';
// The wire format of cloned values. It is V8's, so Node reads what rondo writes, and the reverse.

/** @template {string} Name @param {Record<Name, string>} letters @returns {Record<Name, number>} */
const codesOf = (letters) =>
  /** @type {any} */ (
    Object.fromEntries(Object.entries(letters).map(([name, it]) => [name, `${it}`.charCodeAt(0)]))
  );

const VERSION = 15;

const Tag = codesOf({
  VERSION: '\xff',
  PADDING: '\0',
  HOLE: '-',
  UNDEFINED: '_',
  NULL: '0',
  TRUE: 'T',
  FALSE: 'F',
  INT32: 'I',
  UINT32: 'U',
  DOUBLE: 'N',
  BIGINT: 'Z',
  UTF8: 'S',
  LATIN1: '"',
  UTF16: 'c',
  REFERENCE: '^',
  OBJECT: 'o',
  OBJECT_END: '{',
  SPARSE: 'a',
  SPARSE_END: '@',
  DENSE: 'A',
  DENSE_END: '$',
  DATE: 'D',
  BOXED_TRUE: 'y',
  BOXED_FALSE: 'x',
  BOXED_NUMBER: 'n',
  BOXED_BIGINT: 'z',
  BOXED_STRING: 's',
  REGEXP: 'R',
  MAP: ';',
  MAP_END: ':',
  SET: "'",
  SET_END: ',',
  BUFFER: 'B',
  RESIZABLE_BUFFER: '~',
  ATTACHED: 't',
  VIEW: 'V',
  HOST: '\\',
  ERROR: 'r',
});

const ErrorPart = codesOf({ MESSAGE: 'm', STACK: 's', CAUSE: 'c', END: '.' });
/** @type {Record<string, number>} */
const ErrorKind = codesOf({
  EvalError: 'E',
  RangeError: 'R',
  ReferenceError: 'F',
  SyntaxError: 'S',
  TypeError: 'T',
  URIError: 'U',
});

/** By bit, from the lowest. */
const REGEXP_FLAGS = 'gimyusldv';

/** By the number that a HOST view has. The letter is the one that a VIEW has. */
const VIEW_KINDS = [
  ['Int8Array', 'b'],
  ['Uint8Array', 'B'],
  ['Uint8ClampedArray', 'C'],
  ['Int16Array', 'w'],
  ['Uint16Array', 'W'],
  ['Int32Array', 'd'],
  ['Uint32Array', 'D'],
  ['Float32Array', 'f'],
  ['Float64Array', 'F'],
  ['DataView', '?'],
  ['Buffer', 'B'],
  ['BigInt64Array', 'q'],
  ['BigUint64Array', 'Q'],
  ['Float16Array', 'h'],
].map(([name, letter]) => ({
  name,
  letter: letter.charCodeAt(0),
  /** @type {any} */
  Type:
    name === 'Buffer' ? require('internal/buffer/bytes').RawBuffer : Reflect.get(globalThis, name),
}));

/** The other HOST objects, which only messages carry. */
const Host = {
  BLOB: 64,
  FILE: 65,
  DOM_EXCEPTION: 66,
  KEY: 67,
  CRYPTO_KEY: 68,
  CERTIFICATE: 69,
  STAND_IN: 70,
};

/** On a child's channel, one of these follows each HOST tag. */
const ChannelHost = { VIEW: 0, PROPERTIES: 1 };

module.exports = {
  ChannelHost,
  ErrorKind,
  ErrorPart,
  Host,
  REGEXP_FLAGS,
  Tag,
  VERSION,
  VIEW_KINDS,
};
