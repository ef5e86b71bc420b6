'use strict';
// Keeps the formatters of `toLocaleString`, its kin and `localeCompare`. The engine builds one for
// each call, which costs fifty times what it does to use it.
//
// A kept one serves only where reading the arguments runs none of the program's code. Each getter,
// conversion and error is left to the engine's method.

const { cellType, proxyTarget } = binding('introspect');
const { zoneChanges } = binding('environment');
const { quickDates, quickNumbers, untouched } = require('internal/locale_layouts');

const { Array, Date, Intl, Map, Object, Set } = untouched;
const { getOwnPropertyDescriptor, getOwnPropertyNames, getPrototypeOf, hasOwn } = Object;

const MAX_KEPT = 128;
const MAX_KEY_LENGTH = 1000;
const DATE_TYPE = cellType(new Date(0));
const NEVER_OPTIONS = new Set(getOwnPropertyNames(Object.prototype));

const DATE_FIELDS = Array.of('weekday', 'year', 'month', 'day', 'dateStyle');
const TIME_FIELDS = Array.of(
  'dayPeriod',
  'hour',
  'minute',
  'second',
  'fractionalSecondDigits',
  'timeStyle',
);
const DATE_DEFAULTS = { year: 'numeric', month: 'numeric', day: 'numeric' };
const TIME_DEFAULTS = { hour: 'numeric', minute: 'numeric', second: 'numeric' };

/**
 * @typedef {Record<string, unknown>} Options
 * @typedef {(receiver: unknown, other?: unknown) => string | number | undefined} Formatter
 * gives undefined for operands that are the engine's to convert or refuse
 * @typedef {(locales: string[], options: Options) => Formatter} Maker
 */

/** @type {Formatter} */
const decline = () => undefined;

/** @param {string[]} fields if none is asked for, `defaults` are shown @param {Options} defaults
 * @param {string} [refused] an option that only the constructor takes @returns {Maker} */
const dateMaker = (fields, defaults, refused) => (locales, options) => {
  if (refused && options[refused] !== undefined) return decline;
  if (fields.every((name) => options[name] === undefined)) Object.assign(options, defaults);
  const format = quickDates(new Intl.DateTimeFormat(locales, options));
  return (date) => {
    const time =
      cellType(date) === DATE_TYPE ? new Date(/** @type {Date} */ (date)).getTime() : NaN;
    return untouched.isNaN(time) ? undefined : format(time);
  };
};

/** @type {Maker} */
function makeForNumbers(locales, options) {
  const format = quickNumbers(new Intl.NumberFormat(locales, options));
  return (value) => (typeof value === 'number' ? format(value) : undefined);
}

/** @type {Maker} */
function makeForBigInts(locales, options) {
  const { format } = new Intl.NumberFormat(locales, options);
  return (value) => (typeof value === 'bigint' ? format(value) : undefined);
}

/** @type {Maker} */
function makeComparer(locales, options) {
  const { compare } = new Intl.Collator(locales, options);
  return (a, b) => (typeof a === 'string' && typeof b === 'string' ? compare(a, b) : undefined);
}

const MAKERS = {
  number: makeForNumbers,
  bigint: makeForBigInts,
  date: dateMaker(DATE_FIELDS, DATE_DEFAULTS, 'timeStyle'),
  time: dateMaker(TIME_FIELDS, TIME_DEFAULTS, 'dateStyle'),
  dateTime: dateMaker(DATE_FIELDS.concat(TIME_FIELDS), { ...DATE_DEFAULTS, ...TIME_DEFAULTS }),
  order: makeComparer,
};
/** @typedef {keyof typeof MAKERS} Kind */

/** Stands for a property that is a getter or a hole. */
const UNREADABLE = {};

/** @param {object} object no proxy @param {string | number} name @returns {unknown} */
function ownValue(object, name) {
  const property = getOwnPropertyDescriptor(object, name);
  return property && hasOwn(property, 'value') ? property.value : UNREADABLE;
}

/** @param {string} text */
const delimited = (text) => `${text.length}:${text}`;

/** @param {unknown} locales @returns {string | undefined} nothing if they are not plain data */
function keyOfLocales(locales) {
  if (locales === undefined) return '';
  if (typeof locales === 'string') return delimited(locales);
  if (proxyTarget(locales) !== undefined || !Array.isArray(locales)) return undefined;
  let key = '';
  for (let i = 0; i < locales.length; i++) {
    const locale = ownValue(locales, i);
    if (typeof locale !== 'string') return undefined;
    key += delimited(locale);
  }
  return key;
}

/** @param {unknown} options @param {Options} [copy] gets them, inherited ones too
 * @returns {string | undefined} nothing if they are not plain data */
function keyOfOptions(options, copy) {
  if (options === undefined) return '';
  if (typeof options !== 'object' || options === null) return undefined;
  let key = '';
  for (let holder = options; holder !== null; holder = getPrototypeOf(holder)) {
    if (proxyTarget(holder) !== undefined) return undefined;
    const names = getOwnPropertyNames(holder);
    for (let i = 0; i < names.length; i++) {
      const name = names[i];
      if (NEVER_OPTIONS.has(name)) continue;
      const value = ownValue(holder, name);
      const type = typeof value;
      if (type !== 'string' && type !== 'number' && type !== 'boolean' && value !== undefined)
        return undefined;
      key += delimited(name) + type + delimited(`${value}`);
      if (copy && !(name in copy)) copy[name] = value;
    }
  }
  return key;
}

/** Oldest first. Null marks arguments that were used once. @type {Map<string, Formatter | null>} */
const kept = new Map();
/** Each kind's last use with no options, which is found without a key.
 * @type {Map<Kind, { locales: unknown, formatter: Formatter }>} */
const latest = new Map();
let zone = zoneChanges();

/** @param {Kind} kind @param {unknown} locales @param {unknown} options */
function keyOf(kind, locales, options) {
  const first = keyOfLocales(locales);
  const second = keyOfOptions(options);
  if (first === undefined || second === undefined) return undefined;
  return first.length + second.length > MAX_KEY_LENGTH ? undefined : `${kind} ${first} ${second}`;
}

/** @param {string} key */
function noteUse(key) {
  if (kept.size === MAX_KEPT) kept.delete(/** @type {string} */ (kept.keys().next().value));
  kept.set(key, null);
}

/** @param {Kind} kind @param {unknown} locales @param {unknown} options both plain data */
function make(kind, locales, options) {
  const copy = Object.create(null);
  keyOfOptions(options, copy);
  try {
    return MAKERS[kind](/** @type {string[]} */ (locales), copy);
  } catch {
    // The engine's method throws it again, in the caller's realm.
    return decline;
  }
}

/** One is made at its second use, so arguments that never recur cost little more.
 * @param {Kind} kind @param {unknown} locales @param {unknown} options */
function find(kind, locales, options) {
  const key = keyOf(kind, locales, options);
  if (key === undefined) return undefined;
  let formatter = kept.get(key);
  if (formatter === undefined) noteUse(key);
  else if (formatter === null) kept.set(key, (formatter = make(kind, locales, options)));
  return formatter;
}

/** @param {Kind} kind @param {unknown} locales @param {unknown} options @returns {Formatter} */
function formatterFor(kind, locales, options) {
  if (zone !== zoneChanges()) {
    zone = zoneChanges();
    kept.clear();
    latest.clear();
  }
  const isSimple = options === undefined && (locales === undefined || typeof locales === 'string');
  const last = isSimple ? latest.get(kind) : undefined;
  if (last !== undefined && last.locales === locales) return last.formatter;
  const formatter = find(kind, locales, options);
  if (formatter && isSimple) latest.set(kind, { locales, formatter });
  return formatter ?? decline;
}

module.exports = { formatterFor };
