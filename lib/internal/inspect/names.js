'use strict';
// What to call an object.

const { cellType, proxyTarget } = binding('introspect');

const PROXY_CELL = cellType(new Proxy({}, {}));
/** @param {unknown} value */
const isProxy = (value) =>
  cellType(value) === PROXY_CELL && !require('util/types').isModuleNamespaceObject(value);

const BUILTIN_CLASS =
  /^(Object|Function|Array|Number|Boolean|String|Symbol|Date|Promise|RegExp|BigInt|Iterator|DataView|FinalizationRegistry|WeakRef|(Weak)?(Map|Set)|(Shared)?ArrayBuffer|(Aggregate|Eval|Range|Reference|Syntax|Type|URI|Suppressed)?Error|(Big)?(Int|Uint|Float)\d+(Clamped)?Array)$/;

/** @param {object} object @returns {any} */
const ownConstructor = (object) => Object.getOwnPropertyDescriptor(object, 'constructor')?.value;

/** @param {object} prototype */
function isBuiltinPrototype(prototype) {
  const constructor = ownConstructor(prototype);
  return typeof constructor === 'function' && BUILTIN_CLASS.test(constructor.name);
}

/** The innermost target, null if revoked, or the value itself. @param {any} value @returns {any} */
function unwrapProxy(value) {
  if (!isProxy(value)) return value;
  return isRevoked(value) ? null : unwrapProxy(proxyTarget(value));
}

/** The one question that a proxy answers without a trap. @param {object} proxy */
function isRevoked(proxy) {
  try {
    Array.isArray(proxy);
    return false;
  } catch {
    return true;
  }
}

/** @param {unknown} value @param {any} constructor */
function isInstance(value, constructor) {
  try {
    return value instanceof constructor;
  } catch {
    return false;
  }
}

/** The name of the nearest class that has one. @param {object} object @returns {string | undefined} */
function classNameOf(object) {
  for (let owner = object; owner !== null; owner = Object.getPrototypeOf(owner)) {
    const constructor = ownConstructor(owner);
    if (
      typeof constructor === 'function' &&
      constructor.name !== '' &&
      isInstance(object, constructor)
    ) {
      return String(constructor.name);
    }
  }
  return undefined;
}

class Identity {
  /** @param {string | null} className null for no prototype @param {string} tag */
  constructor(className, tag) {
    // A tag such as "Intl.Locale" is the class's full name.
    this.className = className !== null && tag.endsWith(`.${className}`) ? tag : className;
    this.tag = tag === this.className ? '' : tag;
  }

  /** "Cache(2) [Map]" @param {string} kind the built-in class @param {string} [size] */
  title(kind, size = '') {
    const { className, tag } = this;
    if (className === null)
      return `[${kind}${size}: null prototype]${tag && tag !== kind ? ` [${tag}]` : ''}`;
    return className + size + this.suffix;
  }

  /** The tag as it follows a label. */
  get suffix() {
    return this.tag ? ` [${this.tag}]` : '';
  }
}

module.exports = {
  Identity,
  classNameOf,
  isBuiltinPrototype,
  isInstance,
  ownConstructor,
  unwrapProxy,
};
