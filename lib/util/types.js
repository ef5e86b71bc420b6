'use strict';
// What an object really is, whatever its prototype says.

const { isLoaded } = require('internal/builtins');
const { cellType, promiseState } = binding('introspect');

/** @typedef {(value: any) => boolean} Test */

/** For kinds that the engine marks in the object itself. @param {...unknown} samples @returns {Test} */
function sameKindAs(...samples) {
  const kinds = samples.map((sample) => cellType(sample));
  return (value) => kinds.includes(cellType(value));
}

const isPlain = sameKindAs({}, []);

/** For the other kinds: only they are accepted by a method of theirs. @param {any} method @returns {Test} */
const acceptedBy = (method) => (value) => {
  if (typeof value !== 'object' || value === null || isPlain(value)) return false;
  try {
    Reflect.apply(method, value, []);
    return true;
  } catch {
    return false;
  }
};

/** @param {object} owner @param {PropertyKey} key @returns {any} */
const getterOf = (owner, key) => Object.getOwnPropertyDescriptor(owner, key)?.get;

const typedArrayName = getterOf(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag);
/** @param {string} name @returns {Test} */
const typedArray = (name) => (value) => typedArrayName.call(value) === name;

/** @param {unknown} value */
const sourceOf = (value) =>
  typeof value === 'function' ? Function.prototype.toString.call(value) : '';

/** @type {Test} */
function isAsyncFunction(value) {
  const source = sourceOf(value);
  // "async" is also a legal name for a method or an arrow function's parameter.
  if (/^async\s*(\(|=>)/.test(source)) return value[Symbol.toStringTag] === 'AsyncFunction';
  return /^async[\s*/]/.test(source);
}

/** @type {Test | undefined} */
let argumentsTest;
/** @type {Test} */
function isArgumentsObject(value) {
  if (isPlain(value)) return false;
  const bodies = ['', '"use strict";', '() => a;'];
  argumentsTest ??= sameKindAs(
    ...bodies.map((body) => Function('a', `${body} return arguments`)()),
  );
  return argumentsTest(value);
}

/** @type {Test} */
const isModuleNamespaceObject = (value) =>
  isLoaded('internal/esm/namespace') && require('internal/esm/namespace').namespaces.has(value);

const isProxyCell = sameKindAs(new Proxy({}, {}));
/** A namespace is one only to the engine. @type {Test} */
const isProxy = (value) => isProxyCell(value) && !isModuleNamespaceObject(value);

const isAnyArrayBuffer = sameKindAs(new ArrayBuffer(0));
const isArrayBuffer = acceptedBy(getterOf(ArrayBuffer.prototype, 'byteLength'));
const isBigIntObject = acceptedBy(BigInt.prototype.valueOf);
const isSymbolObject = acceptedBy(Symbol.prototype.valueOf);
const isBooleanObject = sameKindAs(Object(true));
const isNumberObject = sameKindAs(Object(0));
const isStringObject = sameKindAs(Object(''), String.prototype);
const boxTests = [isNumberObject, isStringObject, isBooleanObject, isBigIntObject, isSymbolObject];

module.exports = {
  isArgumentsObject,
  isArrayBuffer,
  isAsyncFunction,
  isBigIntObject,
  isBooleanObject,
  isDate: sameKindAs(new Date(0)),
  isExternal: (/** @type {unknown} */ value) =>
    isLoaded('internal/addon_operations') && binding('externals').addressOf(value) !== undefined,
  isGeneratorFunction: (/** @type {unknown} */ value) =>
    /^(async\s*)?(function\s*)?\*/.test(sourceOf(value)),
  isGeneratorObject: sameKindAs((function* () {})(), (async function* () {})()),
  isMap: sameKindAs(new Map()),
  isMapIterator: sameKindAs(new Map().keys()),
  isModuleNamespaceObject,
  isNativeError: sameKindAs(new Error()),
  isNumberObject,
  isPromise: (/** @type {unknown} */ value) => promiseState(value) >= 0,
  isProxy,
  isRegExp: sameKindAs(/./),
  isSet: sameKindAs(new Set()),
  isSetIterator: sameKindAs(new Set().keys()),
  isSharedArrayBuffer: (/** @type {unknown} */ value) =>
    isAnyArrayBuffer(value) && !isArrayBuffer(value),
  isStringObject,
  isSymbolObject,
  isWeakMap: sameKindAs(new WeakMap()),
  isWeakSet: sameKindAs(new WeakSet()),
  isAnyArrayBuffer,
  isBoxedPrimitive: (/** @type {unknown} */ value) => boxTests.some((test) => test(value)),
  isArrayBufferView: ArrayBuffer.isView,
  isDataView: (/** @type {unknown} */ value) =>
    ArrayBuffer.isView(value) && typedArrayName.call(value) === undefined,
  isTypedArray: (/** @type {unknown} */ value) => typedArrayName.call(value) !== undefined,
  isUint8Array: typedArray('Uint8Array'),
  isUint8ClampedArray: typedArray('Uint8ClampedArray'),
  isUint16Array: typedArray('Uint16Array'),
  isUint32Array: typedArray('Uint32Array'),
  isInt8Array: typedArray('Int8Array'),
  isInt16Array: typedArray('Int16Array'),
  isInt32Array: typedArray('Int32Array'),
  isFloat16Array: typedArray('Float16Array'),
  isFloat32Array: typedArray('Float32Array'),
  isFloat64Array: typedArray('Float64Array'),
  isBigInt64Array: typedArray('BigInt64Array'),
  isBigUint64Array: typedArray('BigUint64Array'),
  isKeyObject: (/** @type {unknown} */ value) =>
    isLoaded('internal/crypto/key_object') &&
    require('internal/crypto/key_object').isKeyObject(value),
  isCryptoKey: (/** @type {unknown} */ value) =>
    isLoaded('internal/crypto/subtle/crypto_key') &&
    require('internal/crypto/subtle/crypto_key').keyOf(value) !== undefined,
};
