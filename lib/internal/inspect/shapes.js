'use strict';
// The parts of an object's text, for plain objects and arrays. Rarer kinds load on demand.

const { counted } = require('internal/inspect/primitives');
const { cellType } = binding('introspect');

/** @typedef {import('internal/inspect/inspector').Inspector} Inspector */
/** @typedef {import('internal/inspect/names').Identity} Identity */

const PLAIN_CELL = cellType({});
/** Finding a list's named properties means listing every index, too slow beyond this length. */
const LONGEST_SEARCHED_LIST = 100_000;

/** `label open items..., keys... close`, or the label alone if nothing is inside. */
class Shape {
  label = '';
  labelStyle = '';
  /** @type {PropertyKey[]} */
  keys = [];
  /** Called only if the object is opened. @type {(() => string[]) | undefined} */
  items;
  /** Set where the items keep their order and may form a grid. @type {ArrayLike<unknown> | undefined} */
  list;

  /** @param {string} kind its built-in class @param {string} open @param {string} close */
  constructor(kind, open = '{', close = '}') {
    this.kind = kind;
    this.open = open;
    this.close = close;
  }
}

/** @param {PropertyKey} key */
const isIndex = (key) =>
  typeof key === 'string' && `${Number(key) >>> 0}` === key && key !== '4294967295';

/** @param {Inspector} inspector @param {object} list @param {number} length */
function namedKeys(inspector, list, length) {
  if (length > LONGEST_SEARCHED_LIST) return [];
  // Indices come first.
  const keys = inspector.keysOf(list);
  return keys.slice(keys.findLastIndex(isIndex) + 1);
}

/** @param {string[]} entries @param {number} left */
const withRemainder = (entries, left) =>
  left > 0 ? [...entries, `... ${counted(left, 'more item')}`] : entries;

/** @param {Inspector} inspector @param {unknown[]} array */
function arrayItems(inspector, array) {
  const entries = [];
  /** @type {number[] | undefined} */
  let filled;
  let at = 0;
  while (at < array.length && entries.length < inspector.itemLimit) {
    const field = Object.getOwnPropertyDescriptor(array, at);
    if (field) {
      entries.push(inspector.showField(field, array));
      at++;
      continue;
    }
    filled ??= Reflect.ownKeys(array).filter(isIndex).map(Number).reverse();
    while (filled[filled.length - 1] < at) filled.pop();
    const next = filled.at(-1) ?? array.length;
    entries.push(inspector.style(`<${counted(next - at, 'empty item')}>`, 'undefined'));
    at = next;
  }
  return withRemainder(entries, array.length - at);
}

/** @param {Inspector} inspector @param {unknown[]} array @param {Identity} identity */
function arrayShape(inspector, array, identity) {
  const isOrdinary = identity.className === 'Array' && !identity.tag;
  const shape = new Shape(
    'Array',
    isOrdinary ? '[' : `${identity.title('Array', `(${array.length})`)} [`,
    ']',
  );
  shape.keys = namedKeys(inspector, array, array.length);
  shape.list = array;
  if (array.length > 0) shape.items = () => arrayItems(inspector, array);
  return shape;
}

/** @param {Inspector} inspector @param {object} object @param {Identity} identity */
function plainShape(inspector, object, identity) {
  const isOrdinary = identity.className === 'Object' && !identity.tag;
  const shape = new Shape('Object', isOrdinary ? '{' : `${identity.title('Object')} {`);
  shape.keys = inspector.keysOf(object);
  return shape;
}

/** @param {Inspector} inspector @param {object} object @param {Identity} identity @returns {Shape} */
function shapeOf(inspector, object, identity) {
  if (Array.isArray(object)) return arrayShape(inspector, object, identity);
  const isPlain =
    cellType(object) === PLAIN_CELL && identity.className !== null && !(object instanceof Error);
  const special = isPlain
    ? undefined
    : require('internal/inspect/builtin_shapes')(inspector, object, identity);
  return special ?? plainShape(inspector, object, identity);
}

module.exports = { Shape, namedKeys, shapeOf, withRemainder };
