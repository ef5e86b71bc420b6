'use strict';
// The shapes of the language's own classes. Each is read through its class's methods, since the
// object's prototype may have been changed.

const { isInstance } = require('internal/inspect/names');
const { counted } = require('internal/inspect/primitives');
const { Shape, namedKeys, withRemainder } = require('internal/inspect/shapes');
const types = require('util/types');
const { promiseResult, promiseState } = binding('introspect');

/** @typedef {import('internal/inspect/inspector').Inspector} Inspector */
/** @typedef {import('internal/inspect/names').Identity} Identity */
/** @typedef {(inspector: Inspector, object: any, identity: Identity) => InstanceType<typeof Shape>} Maker */

const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype);

/** @param {string} kind @param {string} title @param {PropertyKey[]} keys @param {() => string[]} [items] */
const container = (kind, title, keys, items) =>
  Object.assign(new Shape(kind, `${title} {`), { keys, items });

/** @param {string} kind @param {string} label @param {string} labelStyle @param {PropertyKey[]} keys */
const labelled = (kind, label, labelStyle, keys) =>
  Object.assign(new Shape(kind), { label, labelStyle, keys });

/** @param {Inspector} inspector @param {Iterable<any>} items @param {number} size @param {(item: any) => string} show */
function firstItems(inspector, items, size, show) {
  const entries = [];
  for (const item of items) {
    if (entries.length >= inspector.itemLimit) break;
    entries.push(show(item));
  }
  return withRemainder(entries, size - entries.length);
}

/** @param {any} Class @param {(inspector: Inspector, entry: any[]) => string} show @returns {Maker} */
const collection = (Class, show) => (inspector, object, identity) => {
  const size = Reflect.get(Class.prototype, 'size', object);
  const items = () =>
    firstItems(inspector, Class.prototype.entries.call(object), size, (entry) =>
      show(inspector, entry),
    );
  return container(
    Class.name,
    identity.title(Class.name, `(${size})`),
    inspector.keysOf(object),
    size > 0 ? items : undefined,
  );
};

/** @param {string} kind @param {(inspector: Inspector, object: any) => string[]} items @returns {Maker} */
const holder = (kind, items) => (inspector, object, identity) =>
  container(kind, identity.title(kind), inspector.keysOf(object), () => items(inspector, object));

/** @param {Inspector} inspector */
const unknownItems = (inspector) => [inspector.style('<items unknown>', 'special')];

/** @param {Inspector} inspector @param {unknown} promise */
function promiseItems(inspector, promise) {
  const state = promiseState(promise);
  if (state === 0) return [inspector.style('<pending>', 'special')];
  const result = inspector.nested(promiseResult(promise));
  return [state === 1 ? result : `${inspector.style('<rejected>', 'special')} ${result}`];
}

/** @param {string} kind @returns {Maker} */
const iterator =
  (kind) =>
  (inspector, object, { tag }) => {
    const preview = require('internal/inspect/iterators').previewIterator(object);
    const title = `${tag && tag !== `${kind} Iterator` ? `[${tag}] ` : ''}[${kind} ${preview?.arePairs ? 'Entries' : 'Iterator'}]`;
    /** @param {unknown[]} pair */
    const showPair = (pair) => {
      inspector.margin += 2;
      const parts = pair.map((part) => inspector.show(part));
      const height = inspector.lastOpenedLevel - inspector.level;
      const text = require('internal/inspect/layout').arrange(
        inspector,
        new Shape('Array', '[', ']'),
        parts,
        height,
      );
      inspector.margin -= 2;
      return text;
    };
    return container('Object', title, inspector.keysOf(object), () => {
      if (!preview) return unknownItems(inspector);
      const { items, arePairs } = preview;
      return firstItems(
        inspector,
        items,
        items.length,
        arePairs ? showPair : (item) => inspector.nested(item),
      );
    });
  };

/** @type {Maker} */
function typedArrayShape(inspector, array, identity) {
  const kind = Reflect.get(TYPED_ARRAY, Symbol.toStringTag, array);
  const length = Reflect.get(TYPED_ARRAY, 'length', array);
  const shape = new Shape(kind, `${identity.title(kind, `(${length})`)} [`, ']');
  const { showHidden } = inspector.options;
  shape.keys = namedKeys(inspector, array, length);
  shape.list = array;
  if (length === 0 && !showHidden) return shape;
  shape.items = () => {
    const entries = firstItems(inspector, TYPED_ARRAY.values.call(array), length, (item) =>
      inspector.show(item),
    );
    if (!showHidden) return entries;
    for (const key of ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset']) {
      entries.push(`[${key}]: ${inspector.show(array[key])}`);
    }
    const buffer = Reflect.get(TYPED_ARRAY, 'buffer', array);
    const summary = `${inspector.identify(buffer).title('ArrayBuffer')} { [byteLength]: ${inspector.show(buffer.byteLength)} }`;
    return [...entries, `[buffer]: ${summary}`];
  };
  return shape;
}

/** @type {Maker} */
function arrayBufferShape(inspector, buffer, identity) {
  const kind = types.isArrayBuffer(buffer) ? 'ArrayBuffer' : 'SharedArrayBuffer';
  return container(kind, identity.title(kind), ['byteLength', ...inspector.keysOf(buffer)], () => {
    if (buffer.detached) return [inspector.style('(detached)', 'special')];
    const bytes = new Uint8Array(buffer);
    const shown = Array.from(bytes.subarray(0, inspector.itemLimit), (byte) =>
      byte.toString(16).padStart(2, '0'),
    );
    const rest =
      bytes.length > shown.length
        ? ` ... ${counted(bytes.length - shown.length, 'more byte')}`
        : '';
    return [`${inspector.style('[Uint8Contents]', 'special')}: <${shown.join(' ')}${rest}>`];
  });
}

/** @type {Maker} */
const dataViewShape = (inspector, view, identity) =>
  container('DataView', identity.title('DataView'), [
    'byteLength',
    'byteOffset',
    'buffer',
    ...inspector.keysOf(view),
  ]);

/** @param {any} constructor @param {Identity} identity */
function classLabel(constructor, { className, suffix }) {
  const name = (Object.hasOwn(constructor, 'name') && constructor.name) || '(anonymous)';
  const parent = className === null ? '[null prototype]' : Object.getPrototypeOf(constructor).name;
  const maker = className === null || className === 'Function' ? '' : ` [${className}]`;
  return `[class ${String(name)}${maker}${suffix}${parent ? ` extends ${String(parent)}` : ''}]`;
}

/** @param {any} func @param {Inspector} inspector @param {Identity} identity */
function functionLabel(func, inspector, { className, suffix }) {
  const kind = `${types.isAsyncFunction(func) ? 'Async' : ''}${types.isGeneratorFunction(func) ? 'Generator' : ''}Function`;
  const name = typeof func.name === 'string' ? func.name : inspector.show(func.name);
  const label = `[${kind}${className === null ? ' (null prototype)' : ''}${name ? `: ${name}` : ' (anonymous)'}]`;
  return `${label}${className === null || className === kind ? '' : ` ${className}`}${suffix}`;
}

/** @type {Maker} */
function functionShape(inspector, func, identity) {
  const isClass = /^class(?![\w$]|\s*\()/.test(Function.prototype.toString.call(func));
  const label = isClass ? classLabel(func, identity) : functionLabel(func, inspector, identity);
  return labelled('Function', label, 'special', inspector.keysOf(func));
}

/** @param {string} kind @param {(object: any) => string} toText @returns {Maker} */
const literal = (kind, toText) => (inspector, object, identity) => {
  const title = identity.title(kind);
  const text = toText(object);
  const keys = inspector.keysOf(object);
  const prefix = title === kind ? '' : `${title} `;
  if (kind === 'Date') return labelled(kind, prefix + text, 'date', keys);
  return labelled(
    kind,
    prefix + inspector.style(text, 'regexp'),
    '',
    inspector.level > inspector.maxLevel ? [] : keys,
  );
};

/** @param {Date} date */
const dateText = (date) =>
  Number.isNaN(Date.prototype.getTime.call(date))
    ? 'Invalid Date'
    : Date.prototype.toISOString.call(date);

/** @param {RegExp} regexp */
const regExpText = (regexp) =>
  RegExp.prototype.toString.call(Object.getPrototypeOf(regexp) ? regexp : new RegExp(regexp));

/** @param {any} Class @returns {Maker} */
const box =
  (Class) =>
  (inspector, object, { className, suffix }) => {
    const kind = Class.name;
    const value = Class.prototype.valueOf.call(object);
    const { Inspector } = require('internal/inspect/inspector');
    const text = new Inspector({ ...inspector.options, stylize: (plain) => plain }).show(value);
    const origin = className === kind ? '' : ` (${className ?? 'null prototype'})`;
    const keys = inspector.keysOf(object).slice(kind === 'String' ? value.length : 0);
    return labelled(kind, `[${kind}${origin}: ${text}]${suffix}`, kind.toLowerCase(), keys);
  };

/** An export may have no value yet. @type {Maker} */
const namespaceShape = (inspector, namespace) =>
  container('Module', '[Module: null prototype]', [], () =>
    Object.getOwnPropertyNames(namespace).map((key) => {
      let value;
      try {
        value = namespace[key];
      } catch {
        return `${inspector.showKey(key, true)}: ${inspector.style('<uninitialized>', 'special')}`;
      }
      return `${inspector.showKey(key, true)}: ${inspector.nested(value)}`;
    }),
  );

/** @type {Maker} */
function errorShape(inspector, error, identity) {
  const { text, keys } = require('internal/inspect/error_text')(inspector, error, identity);
  return labelled('Error', text, '', keys);
}

/** @type {Maker} */
function externalShape(_inspector, external) {
  const address = binding('externals').addressOf(external)?.toString(16);
  return labelled('External', `[External: ${address}]`, 'special', []);
}

/** @type {[(object: any) => boolean, Maker][]} */
const MAKERS = [
  [(object) => typeof object === 'function', functionShape],
  [(object) => types.isNativeError(object) || isInstance(object, Error), errorShape],
  [
    types.isMap,
    collection(
      Map,
      (inspector, [key, value]) => `${inspector.nested(key)} => ${inspector.nested(value)}`,
    ),
  ],
  [types.isSet, collection(Set, (inspector, [value]) => inspector.nested(value))],
  [types.isPromise, holder('Promise', promiseItems)],
  [types.isTypedArray, typedArrayShape],
  [types.isDate, literal('Date', dateText)],
  [types.isRegExp, literal('RegExp', regExpText)],
  [types.isAnyArrayBuffer, arrayBufferShape],
  [types.isDataView, dataViewShape],
  [types.isMapIterator, iterator('Map')],
  [types.isSetIterator, iterator('Set')],
  [types.isWeakMap, holder('WeakMap', unknownItems)],
  [types.isWeakSet, holder('WeakSet', unknownItems)],
  [types.isNumberObject, box(Number)],
  [types.isStringObject, box(String)],
  [types.isBooleanObject, box(Boolean)],
  [types.isBigIntObject, box(BigInt)],
  [types.isSymbolObject, box(Symbol)],
  [types.isModuleNamespaceObject, namespaceShape],
  [types.isExternal, externalShape],
  [
    types.isArgumentsObject,
    (inspector, list) => container('Object', '[Arguments]', inspector.keysOf(list)),
  ],
];

/** @param {Inspector} inspector @param {object} object @param {Identity} identity */
module.exports = function builtinShape(inspector, object, identity) {
  return MAKERS.find(([test]) => test(object))?.[1](inspector, object, identity);
};
