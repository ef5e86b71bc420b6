'use strict';
// Spies on functions, methods, accessors and properties.

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { validateFunction, validateInteger, validateObject } = require('internal/validate');

/** @param {any} object @param {PropertyKey} key @returns {PropertyDescriptor | undefined} */
const findProperty = (object, key) =>
  object === null
    ? undefined
    : (Object.getOwnPropertyDescriptor(object, key) ??
      findProperty(Object.getPrototypeOf(object), key));

/** @param {object} object @param {PropertyKey} key @param {PropertyDescriptor} descriptor @returns {() => void} what undoes it */
function replaceProperty(object, key, descriptor) {
  const own = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, {
    __proto__: null,
    ...descriptor,
    configurable: own?.configurable ?? true,
  });
  return () =>
    void (own ? Object.defineProperty(object, key, own) : Reflect.deleteProperty(object, key));
}

/** The uses of a mock so far, and what its next ones get. */
class Script {
  /** @type {object[]} */
  uses = [];
  /** @type {Map<number, any>} */
  once = new Map();

  /** @param {any} usual */
  constructor(usual) {
    this.usual = usual;
  }

  /** @param {unknown} value @param {number | undefined} index @param {string} name */
  setOnce(value, index, name) {
    validateInteger(index ?? this.uses.length, name, this.uses.length);
    this.once.set(index ?? this.uses.length, value);
  }

  next() {
    const index = this.uses.length;
    const value = this.once.has(index) ? this.once.get(index) : this.usual;
    this.once.delete(index);
    return value;
  }
}

/** @param {AnyFunction} original @param {AnyFunction} implementation @param {any} options @param {() => void} [putBack] */
function spyOn(original, implementation, options, putBack) {
  validateFunction(original, 'original');
  validateFunction(implementation, 'implementation');
  const { times = Infinity } = options;
  if (times !== Infinity) validateInteger(times, 'options.times', 1);
  const script = new Script(implementation);
  const mock = {
    get calls() {
      return [...script.uses];
    },
    callCount: () => script.uses.length,
    resetCalls: () => void (script.uses = []),
    /** @param {AnyFunction} fn */
    mockImplementation(fn) {
      validateFunction(fn, 'implementation');
      script.usual = fn;
    },
    /** @param {AnyFunction} fn @param {number} [onCall] */
    mockImplementationOnce(fn, onCall) {
      validateFunction(fn, 'implementation');
      script.setOnce(fn, onCall, 'onCall');
    },
    restore() {
      if (putBack) putBack();
      else script.usual = original;
    },
  };
  /** @param {any[]} args @param {unknown} receiver @param {Function} [newTarget] */
  function call(args, receiver, newTarget) {
    const fn = script.next();
    if (script.uses.length + 1 === times) mock.restore();
    let result, error;
    try {
      return (result = newTarget
        ? Reflect.construct(fn, args, newTarget)
        : Reflect.apply(fn, receiver, args));
    } catch (thrown) {
      error = thrown;
      throw thrown;
    } finally {
      script.uses.push({
        arguments: args,
        error,
        result,
        stack: new Error(),
        target: newTarget && original,
        this: newTarget ? result : receiver,
      });
    }
  }
  return /** @type {any} */ (
    new Proxy(original, {
      apply: (_, receiver, args) => call(args, receiver),
      construct: (_, args, newTarget) => call(args, undefined, newTarget),
      get: (target, key, receiver) => (key === 'mock' ? mock : Reflect.get(target, key, receiver)),
    })
  );
}

/** Options may come in the place of any function. @param {any[]} args @returns {[any[], any]} */
function splitOptions(args) {
  const at = args.findIndex((arg) => typeof arg === 'object' && arg !== null);
  return at < 0 ? [args, {}] : [args.slice(0, at), args[at]];
}

/** @param {unknown} key @param {string} name */
function validateKey(key, name) {
  if (typeof key !== 'string' && typeof key !== 'symbol')
    throw invalidArgType(name, ['string', 'symbol'], key);
}

/** @param {'getter' | 'setter'} part @param {any[]} args @returns {[AnyFunction, object]} */
function accessorArguments(part, args) {
  const [[implementation], options] = splitOptions(args);
  if (options[part] === false) throw invalidArgValue(`options.${part}`, false, 'cannot be false');
  return [implementation, { ...options, [part]: true }];
}

class MockTracker {
  /** @type {{ restore(): void }[]} */
  #mocks = [];
  /** @type {any} */
  #timers;

  get timers() {
    return (this.#timers ??= new (require('internal/test/mock_timers').MockTimers)());
  }

  /** @param {any[]} args */
  fn(...args) {
    const [[original = function () {}, implementation = original], options] = splitOptions(args);
    const spy = spyOn(original, implementation, options);
    this.#mocks.push(spy.mock);
    return spy;
  }

  /** @param {any} object @param {PropertyKey} name @param {any[]} args */
  method(object, name, ...args) {
    if (typeof object !== 'function') validateObject(object, 'object');
    validateKey(name, 'methodName');
    const [[implementation], options] = splitOptions(args);
    if (options.getter && options.setter)
      throw invalidArgValue('options.setter', true, "cannot be used with 'options.getter'");
    const part = options.getter ? 'get' : options.setter ? 'set' : 'value';
    // Reading settles a property that rondo defines lazily.
    const found = findProperty(object, name);
    const descriptor =
      part === 'value' && found?.get
        ? { value: object[name], writable: true, enumerable: found.enumerable }
        : found;
    const original = descriptor?.[part];
    if (typeof original !== 'function')
      throw invalidArgValue('methodName', original, 'must be a method');
    // As in Node, an inherited method is the object's own once it has been restored.
    const putBack = () => void replaceProperty(object, name, { ...found });
    const spy = spyOn(original, implementation ?? original, options, putBack);
    replaceProperty(object, name, { ...descriptor, [part]: spy });
    this.#mocks.push(spy.mock);
    return spy;
  }

  /** @param {any} object @param {PropertyKey} name @param {any[]} args */
  getter(object, name, ...args) {
    return this.method(object, name, ...accessorArguments('getter', args));
  }

  /** @param {any} object @param {PropertyKey} name @param {any[]} args */
  setter(object, name, ...args) {
    return this.method(object, name, ...accessorArguments('setter', args));
  }

  /** @param {any} object @param {PropertyKey} name @param {unknown[]} given */
  property(object, name, ...given) {
    validateObject(object, 'object');
    validateKey(name, 'propertyName');
    const found = findProperty(object, name);
    if (!found) throw invalidArgValue('propertyName', name, 'is not a property of the object');
    const script = new Script(given.length > 0 ? given[0] : object[name]);
    /** @param {string} type @param {unknown} value */
    const record = (type, value) => {
      script.uses.push({ type, value, stack: new Error() });
      return value;
    };
    /** @param {unknown} value */
    const set = (value) => {
      if (found.writable === false) throw invalidArgValue('propertyName', name, 'cannot be set');
      script.usual = record('set', value);
    };
    const mock = {
      get accesses() {
        return [...script.uses];
      },
      accessCount: () => script.uses.length,
      resetAccesses: () => void (script.uses = []),
      mockImplementation: set,
      mockImplementationOnce: (/** @type {unknown} */ value, /** @type {number} */ index) =>
        script.setOnce(value, index, 'onAccess'),
      restore: replaceProperty(object, name, {
        enumerable: found.enumerable,
        get: () => record('get', script.next()),
        set,
      }),
    };
    this.#mocks.push(mock);
    return new Proxy(object, { get: (target, key) => (key === 'mock' ? mock : target[key]) });
  }

  /** @param {string | { href: string }} specifier @param {object} [options] */
  module(specifier, options) {
    const mock = require('internal/test/mock_module').mockModule(specifier, options);
    this.#mocks.push(mock);
    return mock;
  }

  restoreAll() {
    for (const mock of this.#mocks.toReversed()) mock.restore();
  }

  reset() {
    this.restoreAll();
    this.#timers?.reset();
    this.#mocks = [];
  }
}

module.exports = { MockTracker, replaceProperty };
