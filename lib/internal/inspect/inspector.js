'use strict';
// One walk over a value: depth, cycles, proxies, custom inspection and properties.

const { arrange } = require('internal/inspect/layout');
const {
  Identity,
  classNameOf,
  isBuiltinPrototype,
  ownConstructor,
  unwrapProxy,
} = require('internal/inspect/names');
const { escapeText, quote, showPrimitive } = require('internal/inspect/primitives');
const { Shape, shapeOf } = require('internal/inspect/shapes');
const { proxyTarget } = binding('introspect');

/** @typedef {typeof import('internal/inspect/defaults')} Defaults */
/** @typedef {Defaults & { stylize: (text: string, style: string) => string }} Options */

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const BARE_KEY = /^[a-zA-Z_][a-zA-Z_0-9]*$/;
/** Past this much text at one margin, nothing more is opened: a string has a greatest length. */
const TEXT_BUDGET = 2 ** 27;
const INHERITED_LEVELS = 3;

class Inspector {
  /** The column at which the present value's lines begin. */
  margin = 0;
  /** How deep the present value is. */
  level = 0;
  lastOpenedLevel = 0;
  /** @type {object[]} */
  ancestors = [];
  /** The objects that contain themselves. The first is "*1". @type {object[]} */
  cycleTargets = [];
  /** @type {number[]} */
  textByMargin = [];

  /** @param {Options} options */
  constructor(options) {
    this.options = options;
    this.maxLevel = options.depth ?? Infinity;
    this.itemLimit = Math.max(0, options.maxArrayLength ?? Infinity);
  }

  /** @param {string} text @param {string} style */
  style(text, style) {
    return this.options.stylize(text, style);
  }

  /** @param {unknown} value @param {number} [indent] @returns {string} */
  nested(value, indent = 2) {
    this.margin += indent;
    const text = this.show(value);
    this.margin -= indent;
    return text;
  }

  /** @param {any} value @returns {string} */
  show(value) {
    if (Object(value) !== value) return showPrimitive(this, value);
    const object = unwrapProxy(value);
    if (object === null) return this.style('<Revoked Proxy>', 'special');
    if (object !== value && this.options.showProxy) return this.showProxyParts(value);
    const custom = this.options.customInspect ? this.showCustom(object, value) : undefined;
    if (custom !== undefined) return custom;
    let text = this.showObject(object);
    for (let layer = value; layer !== object; layer = proxyTarget(layer)) {
      text = this.style('Proxy(', 'special') + text + this.style(')', 'special');
    }
    return text;
  }

  /** @param {object} proxy */
  showProxyParts(proxy) {
    if (this.level > this.maxLevel) return this.style('Proxy [Array]', 'special');
    this.level++;
    const parts = [proxyTarget(proxy), binding('preview').proxyHandler(proxy)].map((part) =>
      this.nested(part),
    );
    const text = arrange(
      this,
      new Shape('', 'Proxy [', ']'),
      parts,
      this.lastOpenedLevel - this.level,
    );
    this.level--;
    return text;
  }

  /** @param {any} object @param {object} receiver @returns {string | undefined} */
  showCustom(object, receiver) {
    const method = object[CUSTOM];
    if (typeof method !== 'function' || ownConstructor(object)?.prototype === object)
      return undefined;
    const { inspect } = require('internal/inspect/inspect');
    if (method === inspect) return undefined;
    const depth = this.options.depth === null ? null : this.maxLevel - this.level;
    const result = Reflect.apply(method, receiver, [depth, { ...this.options, depth }, inspect]);
    if (result === receiver) return undefined;
    if (typeof result !== 'string') return this.show(result);
    return result.replaceAll('\n', `\n${' '.repeat(this.margin)}`);
  }

  /** @param {any} object @returns {InstanceType<typeof Identity>} */
  identify(object) {
    let tag;
    try {
      tag = object[Symbol.toStringTag];
    } catch {
      // A prototype's getter may refuse any receiver but an instance.
    }
    const isListed = this.options.showHidden ? Object.hasOwn : isEnumerable;
    const showsTag = typeof tag === 'string' && !isListed(object, Symbol.toStringTag);
    return new Identity(classNameOf(object) ?? this.nameByPrototype(object), showsTag ? tag : '');
  }

  /** @param {object} object @returns {string | null} */
  nameByPrototype(object) {
    const prototype = Object.getPrototypeOf(object);
    if (prototype === null) return null;
    const kind = Array.isArray(object)
      ? 'Array'
      : typeof object === 'function'
        ? 'Function'
        : 'Object';
    if (this.level > this.maxLevel) return `${kind} <Complex prototype>`;
    this.level++;
    const name = classNameOf(prototype) ?? this.nameByPrototype(prototype);
    this.level--;
    return `${kind} <${name ?? new Inspector({ ...this.options, customInspect: false, depth: -1 }).show(prototype)}>`;
  }

  /** @param {object} object @returns {PropertyKey[]} */
  keysOf(object) {
    const keys = Reflect.ownKeys(object);
    return this.options.showHidden ? keys : keys.filter((key) => isEnumerable(object, key));
  }

  /** @param {object} object @returns {string} */
  showObject(object) {
    if (this.ancestors.includes(object)) {
      if (!this.cycleTargets.includes(object)) this.cycleTargets.push(object);
      return this.style(`[Circular *${this.cycleTargets.indexOf(object) + 1}]`, 'special');
    }
    const identity = this.identify(object);
    const shape = shapeOf(this, object, identity);
    const isTooDeep = this.level > this.maxLevel;
    const inherited = this.options.showHidden && !isTooDeep ? inheritedFields(object) : [];
    if (!shape.items && shape.keys.length + inherited.length === 0) {
      return shape.label ? this.style(shape.label, shape.labelStyle) : shape.open + shape.close;
    }
    const title = () => identity.title(shape.kind);
    if (isTooDeep)
      return this.style(identity.className === null ? title() : `[${title()}]`, 'special');

    const { level, margin } = this;
    const ancestorCount = this.ancestors.length;
    try {
      this.ancestors.push(object);
      this.lastOpenedLevel = ++this.level;
      return this.showOpened(object, shape, inherited);
    } catch (error) {
      if (!(error instanceof RangeError && error.message.startsWith('Maximum call'))) throw error;
      const notice = 'Inspection interrupted prematurely. Maximum call stack size exceeded.';
      return this.style(`[${title()}: ${notice}]`, 'special');
    } finally {
      this.ancestors.length = ancestorCount;
      this.level = level;
      this.margin = margin;
    }
  }

  /** @param {object} object @param {InstanceType<typeof Shape>} shape @param {[PropertyKey, object][]} inherited */
  showOpened(object, shape, inherited) {
    const { sorted, compact, colors } = this.options;
    let entries = shape.items?.() ?? [];
    const sortFrom = shape.list ? entries.length : 0;
    for (const key of shape.keys) entries.push(this.showProperty(object, key, object, shape.list));
    for (const [key, owner] of inherited) {
      const text = this.showProperty(owner, key, object);
      entries.push(colors ? `\x1b[2m${text}\x1b[22m` : text);
    }
    if (sorted) {
      const tail = entries.splice(sortFrom).sort(sorted === true ? undefined : sorted);
      entries = entries.concat(tail);
    }
    if (this.cycleTargets.includes(object)) {
      const mark = this.style(`<ref *${this.cycleTargets.indexOf(object) + 1}>`, 'special');
      if (compact === true) shape.open = `${mark} ${shape.open}`;
      else shape.label = shape.label ? `${mark} ${shape.label}` : mark;
    }
    const text = arrange(this, shape, entries, this.lastOpenedLevel - this.level);
    this.textByMargin[this.margin] = (this.textByMargin[this.margin] ?? 0) + text.length;
    if (this.textByMargin[this.margin] > TEXT_BUDGET) this.maxLevel = -1;
    return text;
  }

  /** @param {any} owner @param {PropertyKey} key @param {object} receiver @param {unknown} [list] */
  showProperty(owner, key, receiver, list) {
    const field = Object.getOwnPropertyDescriptor(owner, key) ?? { value: owner[key] };
    const name = this.showKey(key, field.enumerable);
    if (this.options.compact !== true || list || field.value === undefined) {
      return `${name}: ${this.showField(field, receiver)}`;
    }
    const text = this.nested(field.value, 3);
    const isLong =
      require('internal/util/terminal_text').displayWidth(text) > this.options.breakLength;
    return `${name}:${isLong ? `\n${' '.repeat(this.margin + 3)}` : ' '}${text}`;
  }

  /** @param {PropertyKey} key @param {boolean} [enumerable] */
  showKey(key, enumerable) {
    let name;
    if (typeof key !== 'string') name = this.style(escapeText(String(key)), 'symbol');
    else if (key === '__proto__') return "['__proto__']";
    else name = BARE_KEY.test(key) ? this.style(key, 'name') : this.style(quote(key), 'string');
    return enumerable ? name : `[${name}]`;
  }

  /** @param {PropertyDescriptor} field @param {object} receiver @returns {string} */
  showField(field, receiver) {
    if (Object.hasOwn(field, 'value')) return this.nested(field.value);
    const { get, set } = field;
    if (!get) return set ? this.style('[Setter]', 'special') : this.nested(undefined);
    const label = set ? '[Getter/Setter' : '[Getter';
    const { getters } = this.options;
    if (getters !== true && getters !== (set ? 'set' : 'get'))
      return this.style(`${label}]`, 'special');
    let text;
    try {
      const result = Reflect.apply(get, receiver, []);
      if (typeof result === 'object' && result)
        return `${this.style(`${label}]`, 'special')} ${this.nested(result)}`;
      text = this.nested(result);
    } catch (error) {
      text = `<Inspection threw (${this.nested(error)})>`;
    }
    return `${this.style(`${label}:`, 'special')} ${text}${this.style(']', 'special')}`;
  }
}

/** @param {object} object @param {PropertyKey} key */
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

/** What the program's own prototypes add, methods apart. @param {object} object */
function inheritedFields(object) {
  /** @type {[PropertyKey, object][]} */
  const fields = [];
  const shadowed = new Set([...Reflect.ownKeys(object), 'constructor']);
  let owner = Object.getPrototypeOf(object);
  for (let step = 0; step < INHERITED_LEVELS && owner && !isBuiltinPrototype(owner); step++) {
    for (const key of Reflect.ownKeys(owner)) {
      const isMethod = typeof Object.getOwnPropertyDescriptor(owner, key)?.value === 'function';
      if (!isMethod && !shadowed.has(key)) fields.push([key, owner]);
      shadowed.add(key);
    }
    owner = Object.getPrototypeOf(owner);
  }
  return fields;
}

module.exports = { CUSTOM, Inspector };
