'use strict';
// Turns a value into the wire format.

const { isLoaded } = require('internal/builtins');
const { RawBuffer } = require('internal/buffer/bytes');
const format = require('internal/clone/format');
const { Output } = require('internal/clone/output');
const { kCloneKind } = require('internal/web/interface');
const types = require('util/types');

const { cellType, namedKeys, tracksLength } = binding('introspect');
const { ChannelHost, ErrorKind, ErrorPart, Host, REGEXP_FLAGS, Tag, VERSION, VIEW_KINDS } = format;

const PLAIN_OBJECT = cellType({});
const INDEX = /^(?:0|[1-9]\d{0,9})$/;
const typedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);

/**
 * What a message adds to plain data.
 * @typedef {object} Envelope
 * @property {object[]} attached what travels beside the bytes; shared buffers are added to it
 * @property {(value: object) => void} check throws if the object may not be copied
 * @property {(kind: string, object: object) => unknown} standInFor an object marked with `kCloneKind`
 * @property {(message: string) => Error} refusal
 */

/** @param {any} value */
function describe(value) {
  if (typeof value === 'symbol') return value.toString();
  if (typeof value === 'function' && !types.isProxy(value))
    return Function.prototype.toString.call(value);
  if (types.isSymbolObject(value)) return '[object Symbol]';
  return `#<${(!types.isProxy(value) && value.constructor?.name) || 'Object'}>`;
}

/** @param {string} key */
const isIndex = (key) => key.charCodeAt(0) <= 57 && INDEX.test(key) && Number(key) < 2 ** 31;

/** Whether its buffer has shrunk from under it, which only an error tells. @param {ArrayBufferView} view */
function isOutOfBounds(view) {
  try {
    if (view.byteLength === 0 && !types.isDataView(view)) typedArrayPrototype.at.call(view, 0);
    return false;
  } catch {
    return true;
  }
}

class Writer extends Output {
  /** @type {Map<object, number> | undefined} */
  #ids;
  #envelope;
  #isForChannel;

  /** @param {Envelope} [envelope] */
  constructor(envelope, isForChannel = false) {
    super();
    this.#isForChannel = isForChannel;
    this.#envelope = envelope;
    this.tagged(Tag.VERSION, VERSION);
  }

  /** @param {string} subject */
  #refusal(subject) {
    const message = `${subject} could not be cloned.`;
    return this.#envelope?.refusal(message) ?? new Error(message);
  }

  /** @param {any} value @returns {void} */
  value(value) {
    if (typeof value === 'string') return this.string(value);
    if (typeof value === 'number') return this.number(value);
    if (typeof value === 'boolean') return this.byte(value ? Tag.TRUE : Tag.FALSE);
    if (value == null) return this.byte(value === null ? Tag.NULL : Tag.UNDEFINED);
    if (typeof value === 'bigint') return this.bigint(Tag.BIGINT, value);
    if (typeof value !== 'object') throw this.#refusal(describe(value));

    const ids = (this.#ids ??= new Map());
    const id = ids.get(value);
    if (id !== undefined) return this.tagged(Tag.REFERENCE, id);
    const envelope = this.#envelope;
    // A view comes after its buffer, and is numbered after it.
    if (envelope !== undefined && ArrayBuffer.isView(value)) this.value(value.buffer);
    ids.set(value, ids.size);
    if (envelope !== undefined) {
      const place = envelope.attached.indexOf(value);
      if (place >= 0) return this.tagged(Tag.ATTACHED, place);
      envelope.check(value);
    }
    if (cellType(value) === PLAIN_OBJECT) this.#object(value);
    else this.#builtin(value);
  }

  /** @param {any} value */
  #builtin(value) {
    if (types.isProxy(value)) {
      if (value !== require('process').env) throw this.#refusal(describe(value));
      return this.#object(value);
    }
    if (Array.isArray(value)) this.#array(value);
    else if (ArrayBuffer.isView(value)) this.#view(value);
    else if (types.isAnyArrayBuffer(value)) this.#buffer(value);
    else if (types.isDate(value)) this.double(Tag.DATE, Date.prototype.getTime.call(value));
    else if (types.isMap(value))
      this.#list(Tag.MAP, [...Map.prototype.entries.call(value)].flat(), Tag.MAP_END);
    else if (types.isSet(value))
      this.#list(Tag.SET, [...Set.prototype.values.call(value)], Tag.SET_END);
    else if (types.isRegExp(value)) this.#regExp(value);
    else if (types.isNativeError(value)) this.#error(value);
    else if (types.isBoxedPrimitive(value)) this.#boxed(value);
    else if (types.isArgumentsObject(value) || value === Object.prototype) this.#object(value);
    else if (this.#envelope !== undefined && kCloneKind in value) this.#object(value);
    else throw this.#refusal(describe(value));
  }

  /** A getter may delete a later key. @param {any} object @param {string[]} keys */
  #properties(object, keys) {
    let count = 0;
    for (const key of keys) {
      const value = object[key];
      if (value === undefined && !Object.hasOwn(object, key)) continue;
      if (isIndex(key)) this.number(Number(key));
      else this.string(key);
      this.value(value);
      count++;
    }
    return count;
  }

  /** @param {object} object @returns {void} */
  #object(object) {
    const kind = /** @type {{ [kCloneKind]?: string }} */ (object)[kCloneKind];
    if (kind !== undefined && this.#envelope !== undefined) {
      this.tagged(Tag.HOST, Host.STAND_IN);
      this.string(kind);
      return this.value(this.#envelope.standInFor(kind, object));
    }
    if (this.#envelope !== undefined && isLoaded('internal/buffer/blob') && this.#blob(object))
      return;
    if (types.isKeyObject(object) || types.isCryptoKey(object)) return this.#key(object);
    if (
      isLoaded('internal/crypto/x509') &&
      object instanceof require('internal/crypto/x509').X509Certificate
    )
      return this.#certificate(object);
    this.byte(Tag.OBJECT);
    this.tagged(Tag.OBJECT_END, this.#properties(object, Object.keys(object)));
  }

  /** @param {{ raw: Uint8Array }} certificate */
  #certificate({ raw }) {
    if (this.#envelope === undefined)
      throw new Error('Unserializable host object: X509Certificate');
    this.tagged(Tag.HOST, Host.CERTIFICATE);
    this.varint(raw.length);
    this.raw(raw);
  }

  /** @param {any} key a KeyObject or a CryptoKey */
  #key(key) {
    if (this.#envelope === undefined)
      throw new Error(`Unserializable host object: ${require('util').inspect(key)}`);
    if (types.isCryptoKey(key)) {
      this.tagged(Tag.HOST, Host.CRYPTO_KEY);
      this.value(require('internal/crypto/subtle/crypto_key').keyOf(key));
      return;
    }
    const { type, bytes } = require('internal/crypto/key_clone').packKey(key);
    this.tagged(Tag.HOST, Host.KEY);
    this.varint(bytes.length);
    this.raw(bytes);
    this.string(type);
  }

  /** @param {any} blob @returns {boolean} whether it is one */
  #blob(blob) {
    const { File, bytesOfBlob } = require('internal/buffer/blob');
    const bytes = bytesOfBlob(blob);
    if (bytes === undefined) return false;
    const isFile = blob instanceof File;
    this.tagged(Tag.HOST, isFile ? Host.FILE : Host.BLOB);
    this.varint(bytes.length);
    this.raw(bytes);
    this.value([blob.type, ...(isFile ? [blob.name, blob.lastModified] : [])]);
    return true;
  }

  /** @param {unknown[]} array */
  #array(array) {
    const { length } = array;
    let filled = 0;
    while (filled < length && (array[filled] !== undefined || filled in array)) filled++;
    const isDense = filled === length;
    this.tagged(isDense ? Tag.DENSE : Tag.SPARSE, length);
    if (isDense) for (let i = 0; i < length; i++) this.value(array[i]);
    const keys = isDense
      ? (namedKeys(array) ?? Object.keys(array).slice(length))
      : Object.keys(array);
    this.tagged(isDense ? Tag.DENSE_END : Tag.SPARSE_END, this.#properties(array, keys));
    this.varint(length);
  }

  /** @param {number} tag @param {unknown[]} items @param {number} endTag */
  #list(tag, items, endTag) {
    this.byte(tag);
    for (const item of items) this.value(item);
    this.tagged(endTag, items.length);
  }

  /** @param {any} buffer */
  #buffer(buffer) {
    if (types.isSharedArrayBuffer(buffer)) {
      if (this.#envelope === undefined) throw this.#refusal(describe(buffer));
      this.tagged(Tag.ATTACHED, this.#envelope.attached.push(buffer) - 1);
      return;
    }
    if (buffer.detached) throw this.#refusal('An ArrayBuffer is detached and');
    this.tagged(buffer.resizable ? Tag.RESIZABLE_BUFFER : Tag.BUFFER, buffer.byteLength);
    if (buffer.resizable) this.varint(buffer.maxByteLength);
    this.raw(new Uint8Array(buffer));
  }

  /** A message keeps a view's whole buffer; plain data keeps the viewed bytes. @param {any} view */
  #view(view) {
    if (this.#envelope !== undefined && isOutOfBounds(view))
      throw this.#refusal(types.isDataView(view) ? describe(view) : '[object Object]');
    const { buffer, byteOffset, byteLength } = view;
    const tag = Reflect.get(typedArrayPrototype, Symbol.toStringTag, view) ?? 'DataView';
    const name = view instanceof RawBuffer ? 'Buffer' : tag;
    const kind = VIEW_KINDS.findIndex((row) => row.name === name);
    if (this.#envelope === undefined) {
      this.byte(Tag.HOST);
      if (this.#isForChannel) this.varint(ChannelHost.VIEW);
      this.varint(kind);
      this.varint(byteLength);
      this.raw(new Uint8Array(buffer, byteOffset, byteLength));
      return;
    }
    this.tagged(Tag.VIEW, VIEW_KINDS[kind].letter);
    for (const field of [byteOffset, byteLength, tracksLength(view) ? 1 : 0]) this.varint(field);
  }

  /** @param {RegExp} pattern */
  #regExp(pattern) {
    this.byte(Tag.REGEXP);
    this.string(pattern.source);
    this.varint(
      [...pattern.flags].reduce((bits, flag) => bits | (1 << REGEXP_FLAGS.indexOf(flag)), 0),
    );
  }

  /** @param {any} box */
  #boxed(box) {
    if (types.isSymbolObject(box)) throw this.#refusal(describe(box));
    if (types.isNumberObject(box))
      this.double(Tag.BOXED_NUMBER, Number.prototype.valueOf.call(box));
    else if (types.isBigIntObject(box))
      this.bigint(Tag.BOXED_BIGINT, BigInt.prototype.valueOf.call(box));
    else if (types.isBooleanObject(box))
      this.byte(Boolean.prototype.valueOf.call(box) ? Tag.BOXED_TRUE : Tag.BOXED_FALSE);
    else this.#part(Tag.BOXED_STRING, String.prototype.valueOf.call(box));
  }

  /** @param {number} tag @param {unknown} value */
  #part(tag, value) {
    this.byte(tag);
    this.value(value);
  }

  /** @param {any} error */
  #error(error) {
    const stack = require('internal/stack').stackOf(error);
    if (
      this.#envelope !== undefined &&
      error instanceof require('internal/web/dom_exception').DOMException
    ) {
      this.tagged(Tag.HOST, Host.DOM_EXCEPTION);
      this.value([error.message, error.name, stack]);
      return;
    }
    this.byte(Tag.ERROR);
    const name = `${error.name}`;
    if (Object.hasOwn(ErrorKind, name)) this.byte(ErrorKind[name]);
    const { message, cause } = Object.getOwnPropertyDescriptors(error);
    if (message !== undefined && 'value' in message)
      this.#part(ErrorPart.MESSAGE, `${message.value}`);
    if (typeof stack === 'string') this.#part(ErrorPart.STACK, stack);
    if (cause !== undefined && 'value' in cause) this.#part(ErrorPart.CAUSE, cause.value);
    this.byte(ErrorPart.END);
  }
}

/** The bytes are valid until the next call. @param {unknown} value @param {Envelope} [envelope] */
function write(value, envelope) {
  const writer = new Writer(envelope);
  writer.value(value);
  return writer.finish();
}

/** The same, for a child's channel. @param {unknown} value */
function writeForChannel(value) {
  const writer = new Writer(undefined, true);
  writer.value(value);
  return writer.finish();
}

module.exports = { write, writeForChannel };
