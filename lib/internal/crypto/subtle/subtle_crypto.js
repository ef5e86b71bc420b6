'use strict';
// SubtleCrypto: each method converts its arguments and runs the operation of its name.
// None is an async function, which would settle some microtasks later than Node's.

const { codedError, invalidThis } = require('internal/errors');
const { defineInterface, kPermit, requirePermit } = require('internal/web/interface');

/** Each method's arguments, by their converters in idl.js. Those after `/` are optional. */
const SIGNATURES = {
  encrypt: 'identifier key bytes',
  decrypt: 'identifier key bytes',
  sign: 'identifier key bytes',
  verify: 'identifier key bytes bytes',
  digest: 'identifier bytes',
  generateKey: 'identifier boolean usages',
  deriveKey: 'identifier key identifier boolean usages',
  deriveBits: 'identifier key / bitCount',
  importKey: 'format keyData identifier boolean usages',
  exportKey: 'format key',
  wrapKey: 'format key key identifier',
  unwrapKey: 'format bytes key identifier identifier boolean usages',
  getPublicKey: 'key usages',
  encapsulateBits: 'identifier key',
  encapsulateKey: 'identifier key identifier boolean usages',
  decapsulateBits: 'identifier key bytes',
  decapsulateKey: 'identifier key bytes identifier boolean usages',
};
const EXPERIMENTAL = /^(supports|getPublicKey|..capsulate.*)$/;
const ORDINALS = ['1st', '2nd', '3rd', '4th', '5th', '6th', '7th'];

/** @param {string} signature */
function parse(signature) {
  const [required, optional = []] = signature.split(' / ').map((part) => part.split(' '));
  return { types: [...required, ...optional], length: required.length };
}

/** @param {string} method @param {ReturnType<typeof parse>} signature @param {unknown[]} args */
function convert(method, { types, length }, args) {
  if (EXPERIMENTAL.test(method))
    require('internal/crypto/subtle/algorithms').warnExperimental(method, 'method');
  const prefix = `Failed to execute '${method}' on 'SubtleCrypto'`;
  if (args.length < length) {
    const message = `${prefix}: ${length} arguments required, but only ${args.length} present.`;
    throw codedError(TypeError, 'ERR_MISSING_ARGS', message);
  }
  /** @type {Record<string, AnyFunction>} */
  const idl = require('internal/crypto/subtle/idl');
  /** @type {unknown[]} */
  const converted = [];
  for (const [index, type] of types.entries()) {
    const chosen = type !== 'keyData' ? type : converted[0] === 'jwk' ? 'jwk' : 'bytes';
    converted.push(idl[chosen](args[index], { prefix, name: `${ORDINALS[index]} argument` }));
  }
  return converted;
}

/** @returns {{ operations: Record<string, AnyFunction>, supports: AnyFunction }} */
const operations = () => require('internal/crypto/subtle/operations');

class SubtleCrypto {
  /** @param {unknown} [permit] */
  constructor(permit = undefined) {
    requirePermit(permit);
  }

  /** @param {unknown} operation @param {unknown} _algorithm */
  static supports(operation, _algorithm) {
    if (this !== SubtleCrypto) throw invalidThis('SubtleCrypto constructor');
    const extra = `${operation}` === 'deriveBits' ? 'bitCount' : 'otherIdentifier';
    const args = convert('supports', parse(`string identifier / ${extra}`), [...arguments]);
    return operations().supports(...args);
  }
}

const subtle = new SubtleCrypto(kPermit);

for (const [name, text] of Object.entries(SIGNATURES)) {
  const signature = parse(text);
  const { [name]: method } = {
    /** @this {unknown} @param {...unknown} args */
    [name](...args) {
      try {
        if (this !== subtle) throw invalidThis('SubtleCrypto');
        return Promise.resolve(operations().operations[name](...convert(name, signature, args)));
      } catch (error) {
        return Promise.reject(error);
      }
    },
  };
  Object.defineProperty(method, 'length', { value: signature.length });
  Reflect.set(SubtleCrypto.prototype, name, method);
}

defineInterface(SubtleCrypto);
Object.defineProperty(SubtleCrypto, 'supports', { enumerable: true });

module.exports = { SubtleCrypto, subtle };
