'use strict';
// createHistogram and monitorEventLoopDelay.

const { defineMissing, invalidArgType, outOfRange } = require('internal/errors');
const { Distribution } = require('internal/perf/distribution');
const { validateInteger, validateNumber, validateObject } = require('internal/validate');
const { inspectAs, kInspect, kPermit, requirePermit, stateOf } = require('internal/web/interface');

const { nowMs } = binding('clock');

/** The minimum of an empty histogram. */
const INT64_MAX = 2n ** 63n - 1n;
const kValues = Symbol('kValues');

/** @param {unknown} histogram @returns {Distribution} */
const own = (histogram) => stateOf(histogram, kValues, 'Histogram');

/** @param {Histogram} histogram @param {number} power @returns {number | undefined} */
function standardMoment(histogram, power) {
  const { mean, stddev } = histogram;
  return stddev > 0 ? own(histogram).moment(power, mean) / stddev ** power : undefined;
}

/** @param {Histogram} histogram */
function summarize(histogram) {
  const { min, max, mean, exceeds, stddev, skewness, kurtosis, count, percentiles } = histogram;
  return { min, max, mean, exceeds, stddev, skewness, kurtosis, count, percentiles };
}

class Histogram {
  /** @param {symbol} permit @param {Distribution} values */
  constructor(permit, values) {
    requirePermit(permit);
    /** @type {any} */ (this)[kValues] = values;
  }

  get count() {
    return own(this).count;
  }

  get countBigInt() {
    return BigInt(this.count);
  }

  get min() {
    return Number(this.minBigInt);
  }

  get minBigInt() {
    return BigInt(own(this).min() ?? INT64_MAX);
  }

  get max() {
    return own(this).valueAt(100);
  }

  get maxBigInt() {
    return BigInt(this.max);
  }

  get exceeds() {
    return own(this).exceeds;
  }

  get exceedsBigInt() {
    return BigInt(this.exceeds);
  }

  get mean() {
    return own(this).moment(1, 0);
  }

  get stddev() {
    return Math.sqrt(own(this).moment(2, this.mean));
  }

  get skewness() {
    return this.count < 3 ? 0 : (standardMoment(this, 3) ?? 0);
  }

  get kurtosis() {
    return this.count < 4 ? 0 : (standardMoment(this, 4) ?? 3) - 3;
  }

  /** @param {number} percentile */
  percentile(percentile) {
    validateNumber(percentile, 'percentile');
    if (percentile > 0 && percentile <= 100) return own(this).valueAt(percentile);
    throw outOfRange('percentile', '> 0 && <= 100', percentile);
  }

  /** @param {number} percentile */
  percentileBigInt(percentile) {
    return BigInt(this.percentile(percentile));
  }

  get percentiles() {
    return own(this).percentiles();
  }

  get percentilesBigInt() {
    return new Map([...this.percentiles].map(([percent, value]) => [percent, BigInt(value)]));
  }

  reset() {
    own(this).reset();
  }

  toJSON() {
    const { count, percentiles, ...rest } = summarize(this);
    return { count, ...rest, percentiles: Object.fromEntries(percentiles) };
  }

  /** @param {number} depth @param {object} options */
  [kInspect](depth, options) {
    return inspectAs(Histogram.prototype, summarize(this), depth, options);
  }
}

/** @param {unknown} value a positive integer or BigInt @param {string} name */
function toAmount(value, name) {
  if (typeof value !== 'bigint') validateInteger(value, name, 1);
  else if (value < 1n || value > INT64_MAX)
    throw outOfRange(name, `>= 1 && <= ${INT64_MAX}`, value);
  return Number(value);
}

/** Records the nanoseconds between each call and the one before. @param {Distribution} values */
function stopwatch(values) {
  let lastMs = -1;
  return () => {
    const timeMs = nowMs();
    if (lastMs >= 0) values.record(Math.round((timeMs - lastMs) * 1e6));
    lastMs = timeMs;
  };
}

class RecordableHistogram extends Histogram {
  #lap = stopwatch(own(this));

  /** @param {number | bigint} value */
  record(value) {
    own(this).record(toAmount(value, 'val'));
  }

  recordDelta() {
    this.#lap();
  }

  /** @param {RecordableHistogram} other */
  add(other) {
    validateRecordable(other, 'other');
    own(this).add(own(other));
  }

  reset() {
    super.reset();
    this.#lap = stopwatch(own(this));
  }
}

/** @param {unknown} value @param {string} name */
function validateRecordable(value, name) {
  if (value instanceof RecordableHistogram) return;
  throw invalidArgType(name, 'RecordableHistogram', value);
}

/** Samples the time between the beats of a timer that does not keep the loop alive. */
class ELDHistogram extends Histogram {
  /** @type {unknown} */
  #timer;
  #resolutionMs;

  /** @param {symbol} permit @param {number} resolutionMs */
  constructor(permit, resolutionMs) {
    super(permit, new Distribution(1000, Infinity, 3));
    this.#resolutionMs = resolutionMs;
  }

  enable() {
    if (this.#timer !== undefined) return false;
    const { setInterval } = require('internal/timers');
    this.#timer = setInterval(stopwatch(own(this)), this.#resolutionMs).unref();
    return true;
  }

  disable() {
    if (this.#timer === undefined) return false;
    require('internal/timers').clearInterval(this.#timer);
    this.#timer = undefined;
    return true;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

defineMissing(RecordableHistogram.prototype, 'histogram', ['recordCorrected', 'subtract']);
defineMissing(Histogram.prototype, 'histogram', [
  ...['burnRate', 'ccdf', 'cdf', 'cliffsD', 'cohensD', 'countAt', 'export', 'ksTest'],
  ...['linearBuckets', 'logBuckets', 'mannWhitneyTest', 'meanCI', 'percentileCI'],
  ...['percentilesAt', 'qrde', 'welchTest'],
]);

/** @param {{ lowest?: number | bigint, highest?: number | bigint, figures?: number }} options */
function createHistogram(options = {}) {
  validateObject(options, 'options');
  refuse(options, 'createHistogram', ['halfLife', 'threshold']);
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  const low = toAmount(lowest, 'options.lowest');
  const high = toAmount(highest, 'options.highest');
  if (high < 2 * low) {
    throw outOfRange('options.highest', `>= 2 * options.lowest (${2 * low}n)`, highest);
  }
  validateInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(kPermit, new Distribution(low, high, figures));
}

/** @param {object} options @param {string} api @param {string[]} names */
function refuse(options, api, names) {
  const name = names.find((each) => Reflect.get(options, each));
  if (name) throw require('internal/errors').notImplemented(`the ${name} option of ${api}`);
}

/** @param {{ resolution?: number }} options */
function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  refuse(options, 'monitorEventLoopDelay', ['samplePerIteration']);
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(kPermit, resolution);
}

module.exports = { createHistogram, monitorEventLoopDelay, validateRecordable };
