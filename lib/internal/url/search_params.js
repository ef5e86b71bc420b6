'use strict';

const { decodeText, escapeAscii } = require('internal/url/percent');
const { defineInterface, kInspect, requireArguments } = require('internal/web/interface');

/** @typedef {[name: string, value: string]} Pair */

const errors = () => require('internal/errors');
/** @param {unknown} value */
const toText = (value) => `${value}`.toWellFormed();
/** @param {unknown} value */
const isObject = (value) => Object(value) === value;

/** @param {string} text */
const decode = (text) => (/[%+]/.test(text) ? decodeText(text.replaceAll('+', ' ')) : text);

/** @param {string} text */
function encode(text) {
  if (!/[^\w*.-]/.test(text)) return text;
  return encodeURIComponent(text)
    .replace(/[!'()~]/g, escapeAscii)
    .replaceAll('%20', '+');
}

/** @param {string} query */
function parse(query) {
  /** @type {Pair[]} */
  const pairs = [];
  for (const field of query.split('&')) {
    const split = field.indexOf('=');
    if (split >= 0) pairs.push([decode(field.slice(0, split)), decode(field.slice(split + 1))]);
    else if (field !== '') pairs.push([decode(field), '']);
  }
  return pairs;
}

/** @param {any} item @returns {Pair} */
function toPair(item) {
  const parts = isObject(item) && typeof item[Symbol.iterator] === 'function' ? [...item] : [];
  if (parts.length === 2) return [toText(parts[0]), toText(parts[1])];
  const message = 'Each query pair must be an iterable [name, value] tuple';
  throw errors().codedError(TypeError, 'ERR_INVALID_TUPLE', message);
}

/** @param {any} init @returns {Pair[]} */
function pairsFrom(init) {
  if (!isObject(init)) return parse(toText(init).replace(/^\?/, ''));
  const iterate = init[Symbol.iterator];
  if (typeof iterate === 'function') return Array.from(init, toPair);
  if (iterate != null) {
    throw errors().codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  }
  // Two keys can become one name, when their lone surrogates are replaced.
  const byName = new Map();
  for (const key of Reflect.ownKeys(init)) {
    if (Object.getOwnPropertyDescriptor(init, key)?.enumerable) {
      byName.set(toText(key), toText(init[key]));
    }
  }
  return [...byName];
}

/** @param {unknown} value @param {any} options @returns {string} */
function show(value, options) {
  const depth = options.depth === null ? null : options.depth - 1;
  return require('util').inspect(value, { ...options, depth });
}

/** @param {string} name @param {string[]} items @param {boolean} isLong */
function braced(name, items, isLong) {
  if (items.length === 0) return `${name} {}`;
  return isLong ? `${name} {\n  ${items.join(',\n  ')} }` : `${name} { ${items.join(', ')} }`;
}

/** @typedef {{ pairs: Pair[], onChange?: () => void }} State */

/** @type {(params: unknown) => State} */
let stateOf;

/** Sees changes made while it runs. */
class ParamsIterator {
  #state;
  #pick;
  #index = 0;

  /** @param {State} state @param {(pair: Pair) => unknown} pick */
  constructor(state, pick) {
    this.#state = state;
    this.#pick = pick;
  }

  next() {
    if (!isObject(this) || !(#state in this)) throw errors().invalidThis('URLSearchParamsIterator');
    const { pairs } = this.#state;
    if (this.#index >= pairs.length) return { value: undefined, done: true };
    return { value: this.#pick(pairs[this.#index++]), done: false };
  }

  /** @param {number | null} depth @param {any} options */
  [kInspect](depth, options) {
    if (depth !== null && depth < 0) return options.stylize('[Object]', 'special');
    const rest = this.#state.pairs.slice(this.#index);
    const items = rest.map((pair) => show(this.#pick(pair), options));
    const isLong = show(rest.map(this.#pick), options).includes('\n');
    return braced('URLSearchParams Iterator', items.length > 0 ? items : [''], isLong);
  }
}

Object.defineProperty(ParamsIterator, 'name', { value: 'URLSearchParams Iterator' });
defineInterface(ParamsIterator);
Object.setPrototypeOf(ParamsIterator.prototype, Iterator.prototype);
Reflect.deleteProperty(ParamsIterator.prototype, 'constructor');

/** @param {State} state @param {Pair[]} pairs */
function change(state, pairs) {
  state.pairs = pairs;
  state.onChange?.();
}

/** @param {unknown} name @param {unknown} [value] @returns {(pair: Pair) => boolean} */
function matching(name, value) {
  const wantedName = toText(name);
  const wantedValue = value === undefined ? undefined : toText(value);
  return (pair) => pair[0] === wantedName && (wantedValue ?? pair[1]) === pair[1];
}

/** @param {unknown} params */
const serialize = (params) =>
  stateOf(params)
    .pairs.map((pair) => `${encode(pair[0])}=${encode(pair[1])}`)
    .join('&');

class URLSearchParams {
  /** @type {State} */
  #state;

  static {
    stateOf = (/** @type {any} */ params) => {
      if (isObject(params) && #state in params) return params.#state;
      throw errors().invalidThis('URLSearchParams');
    };
  }

  /** @param {unknown} [init] */
  constructor(init = undefined) {
    this.#state = { pairs: init === undefined ? [] : pairsFrom(init), onChange: undefined };
  }

  get size() {
    return stateOf(this).pairs.length;
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    const state = stateOf(this);
    requireArguments(arguments.length, 'name', 'value');
    state.pairs.push([toText(name), toText(value)]);
    state.onChange?.();
  }

  /** @param {unknown} name @param {unknown} [value] */
  delete(name, value = undefined) {
    const state = stateOf(this);
    requireArguments(arguments.length, 'name');
    const matches = matching(name, value);
    const kept = state.pairs.filter((pair) => !matches(pair));
    change(state, kept);
  }

  /** @param {unknown} name */
  get(name) {
    const { pairs } = stateOf(this);
    requireArguments(arguments.length, 'name');
    return pairs.find(matching(name))?.[1] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    const { pairs } = stateOf(this);
    requireArguments(arguments.length, 'name');
    return pairs.filter(matching(name)).map((pair) => pair[1]);
  }

  /** @param {unknown} name @param {unknown} [value] */
  has(name, value = undefined) {
    const { pairs } = stateOf(this);
    requireArguments(arguments.length, 'name');
    return pairs.some(matching(name, value));
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    const state = stateOf(this);
    requireArguments(arguments.length, 'name', 'value');
    const pair = toPair([name, value]);
    const first = state.pairs.findIndex((other) => other[0] === pair[0]);
    const pairs = state.pairs.filter((other) => other[0] !== pair[0]);
    pairs.splice(first < 0 ? pairs.length : first, 0, pair);
    change(state, pairs);
  }

  sort() {
    const state = stateOf(this);
    state.pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    state.onChange?.();
  }

  entries() {
    return new ParamsIterator(stateOf(this), (pair) => [pair[0], pair[1]]);
  }

  /** @param {AnyFunction} callback @param {unknown} [thisArg] */
  forEach(callback, thisArg = undefined) {
    const state = stateOf(this);
    require('internal/validate').validateFunction(callback, 'callback');
    for (let i = 0; i < state.pairs.length; i++) {
      callback.call(thisArg, state.pairs[i][1], state.pairs[i][0], this);
    }
  }

  keys() {
    return new ParamsIterator(stateOf(this), (pair) => pair[0]);
  }

  values() {
    return new ParamsIterator(stateOf(this), (pair) => pair[1]);
  }

  toString() {
    return serialize(this);
  }

  /** @param {number | null} depth @param {any} options */
  [kInspect](depth, options) {
    const { pairs } = stateOf(this);
    if (depth !== null && depth < 0) return options.stylize('[Object]', 'special');
    const items = pairs.map((pair) => pair.map((text) => show(text, options)).join(' => '));
    const width = require('util').stripVTControlCharacters(items.join(', ')).length;
    return braced(this.constructor.name, items, width > options.breakLength);
  }
}

defineInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});

/** Replaces the pairs, and tells nobody. @param {URLSearchParams} params @param {string} query */
function reset(params, query) {
  stateOf(params).pairs = parse(query);
}

/** The searchParams of a URL. @param {string} query @param {() => void} onChange */
function linked(query, onChange) {
  const params = new URLSearchParams();
  reset(params, query);
  stateOf(params).onChange = onChange;
  return params;
}

module.exports = { URLSearchParams, linked, reset, serialize };
