'use strict';
// Formats numbers and dates from the pieces of earlier results, which is several times as fast as
// ICU. Nothing here knows a locale: each piece comes from the formatter that it stands in for, and
// that formatter still gets each value of which the pieces cannot be sure.

const { withDigits, zoneSpan } = binding('layouts');

/** A realm that no program reaches, as fake timers and polyfills replace parts of theirs. */
const untouched = /** @type {typeof globalThis} */ (binding('contexts').create(false));
const { Array, Date, Map, Math } = untouched;

/** @typedef {(value: number) => string} Format */

// ---- Numbers ----

/** Three roundings can part a scaled double from its scaled decimal form. This bounds them. */
const RELATIVE_ERROR = 2 ** -50;
/** More than any count of digits. */
const COUNTS = 128;

/** Plurals, exponents and other ways to round depend on more than the count of digits.
 * @param {Intl.ResolvedNumberFormatOptions} options */
const isPositional = (options) =>
  options.style !== 'unit' &&
  options.currencyDisplay !== 'name' &&
  options.notation === 'standard' &&
  options.numberingSystem === 'latn' &&
  options.maximumSignificantDigits === undefined &&
  options.roundingMode === 'halfExpand' &&
  options.roundingIncrement === 1 &&
  options.trailingZeroDisplay === 'auto';

/** Numbers with one sign, and as many digits on each side of the point, differ only in those.
 * @param {Intl.NumberFormat} formatter @returns {Format} */
function quickNumbers(formatter) {
  const { format } = formatter;
  const options = formatter.resolvedOptions();
  if (!isPositional(options)) return format;
  const { minimumFractionDigits: fewest = 0, maximumFractionDigits: most = 0 } = options;
  const scale = +`1e${options.style === 'percent' ? most + 2 : most}`;
  /** @type {Map<number, string>} */
  const samples = new Map();

  return (value) => {
    const scaled = Math.abs(value) * scale;
    let units = Math.round(scaled);
    // Too near a tie, too large or not finite.
    if (!(Math.abs(scaled - units) < 0.5 - scaled * RELATIVE_ERROR)) return format(value);
    let places = most;
    for (; places > fewest && Math.trunc(units / 10) * 10 === units; places--) units /= 10;
    let digits = 0;
    for (let power = 1; power <= units; power *= 10) digits++;

    const shape = (digits * COUNTS + places) * 2 + (1 / value < 0 ? 1 : 0);
    let sample = samples.get(shape);
    if (sample === undefined) samples.set(shape, (sample = format(value)));
    return withDigits(sample, units) ?? format(value);
  };
}

// ---- Dates ----

/** These bound what one formatter keeps. */
const FIRST_TIME = Date.UTC(1600, 0);
const LAST_TIME = Date.UTC(2400, 0);
const MOST_SPANS = 256;

/** For each type of part, all that its text depends on. The date's UTC fields are the local ones.
 * @type {Map<string, (local: Date) => number>} */
const FIELDS = new Map()
  .set('literal', () => 0)
  .set('year', (/** @type {Date} */ local) => local.getUTCFullYear())
  .set('month', (/** @type {Date} */ local) => local.getUTCMonth())
  .set('day', (/** @type {Date} */ local) => local.getUTCDate())
  .set('weekday', (/** @type {Date} */ local) => local.getUTCDay())
  .set('hour', (/** @type {Date} */ local) => local.getUTCHours())
  .set('minute', (/** @type {Date} */ local) => local.getUTCMinutes())
  .set('second', (/** @type {Date} */ local) => local.getUTCSeconds())
  .set('dayPeriod', periodOf);

/** It is noon only while the fields that are shown are zero. @param {Date} local */
function periodOf(local) {
  const isPast = (local.getUTCMinutes() > 0 ? 2 : 0) + (local.getUTCSeconds() > 0 ? 1 : 0);
  return local.getUTCHours() * 4 + isPast;
}

/** @typedef {{ from: number, until: number, offset: number }} ZoneSpan */

/** Date's own local fields will not do: its cache misses a change that is undone within weeks.
 * @param {string} zone @returns {(time: number) => number} NaN where the offset is not known */
function offsetsOf(zone) {
  /** @type {ZoneSpan[]} */
  const spans = new Array();
  /** @type {ZoneSpan} */
  let latest = { from: 0, until: 0, offset: NaN };
  /** @param {number} time */
  function spanAt(time) {
    const known = spans.find(({ from, until }) => time >= from && time < until);
    if (known !== undefined || spans.length === MOST_SPANS) return known;
    const found = zoneSpan(zone, time);
    const span = { from: found[0], until: found[1], offset: found[2] };
    spans.push(span);
    return span;
  }
  return (time) => {
    if (time >= latest.from && time < latest.until) return latest.offset;
    const span = spanAt(time);
    return span === undefined ? NaN : (latest = span).offset;
  };
}

const local = new Date(0);

/** A date's text is its parts in a fixed order, and each is learned once for a value of its field.
 * @param {Intl.DateTimeFormat} formatter @returns {Format} */
function quickDates(formatter) {
  const { format } = formatter;
  const { calendar, timeZone } = formatter.resolvedOptions();
  const sample = formatter.formatToParts(0);
  const isSumOfFields =
    calendar === 'gregory' &&
    sample.every(({ type }) => FIELDS.has(type)) &&
    sample.map(({ value }) => value).join('') === format(0);
  if (!isSumOfFields) return format;
  const offsetAt = offsetsOf(timeZone);
  const parts = sample.map(({ type }) => ({
    read: /** @type {(local: Date) => number} */ (FIELDS.get(type)),
    texts: /** @type {Map<number, string>} */ (new Map()),
  }));

  /** @param {number} time */
  function learn(time) {
    const found = formatter.formatToParts(time);
    parts.forEach(({ read, texts }, i) => texts.set(read(local), found[i].value));
    return format(time);
  }

  return (time) => {
    const offset = time >= FIRST_TIME && time < LAST_TIME ? offsetAt(time) : NaN;
    if (untouched.isNaN(offset)) return format(time);
    local.setTime(time + offset);
    let text = '';
    for (let i = 0; i < parts.length; i++) {
      const piece = parts[i].texts.get(parts[i].read(local));
      if (piece === undefined) return learn(time);
      text += piece;
    }
    return text;
  };
}

module.exports = { quickDates, quickNumbers, untouched };
