'use strict';
// Counts of values, kept to a number of significant figures. The buckets are HdrHistogram's, so
// that the figures agree with Node's, but only those in use are stored.

/** @param {number} value at least 1 */
function floorLog2(value) {
  const high = Math.floor(value / 2 ** 32);
  return high > 0 ? 63 - Math.clz32(high) : 31 - Math.clz32(value);
}

class Distribution {
  /** By the lowest value of each bucket. @type {Map<number, number>} */
  #counts = new Map();
  #unitBits;
  #precisionBits;
  #highest;
  count = 0;
  exceeds = 0;

  /** @param {number} lowest @param {number} highest @param {number} figures */
  constructor(lowest, highest, figures) {
    this.#unitBits = floorLog2(lowest);
    this.#precisionBits = Math.ceil(Math.log2(2 * 10 ** figures));
    this.#highest = highest;
  }

  /** The width of the bucket that holds a value. @param {number} value */
  #widthAt(value) {
    return 2 ** Math.max(this.#unitBits, floorLog2(value) + 1 - this.#precisionBits);
  }

  /** @param {number} value */
  record(value, times = 1) {
    if (value > this.#highest) {
      this.exceeds += times;
      return;
    }
    const bucket = value - (value % this.#widthAt(value));
    this.#counts.set(bucket, (this.#counts.get(bucket) ?? 0) + times);
    this.count += times;
  }

  /** @param {Distribution} other */
  add(other) {
    for (const [bucket, times] of [...other.#counts]) this.record(bucket, times);
    this.exceeds += other.exceeds;
  }

  reset() {
    this.#counts.clear();
    this.count = this.exceeds = 0;
  }

  #sorted() {
    return [...this.#counts].sort(([first], [second]) => first - second);
  }

  /** Undefined while it is empty. @returns {number | undefined} */
  min() {
    return this.#sorted()[0]?.[0];
  }

  /** The top of the bucket that holds a percentile. @param {number} percent */
  valueAt(percent) {
    let rank = Math.max(1, Math.round((percent / 100) * this.count));
    for (const [bucket, times] of this.#sorted()) {
      rank -= times;
      if (rank <= 0) return bucket + this.#widthAt(bucket) - 1;
    }
    return 0;
  }

  /** Percentiles 0, 50, 75, 87.5 and so on up to the last bucket, then 100. */
  percentiles() {
    /** @type {Map<number, number>} */
    const found = new Map();
    let percent = 0;
    let seen = 0;
    let last = 0;
    for (const [bucket, times] of this.#sorted()) {
      seen += times;
      last = bucket;
      while (percent <= (100 * seen) / this.count) {
        found.set(percent, bucket);
        percent += (100 - percent) / 2;
        if (seen === this.count) break;
      }
    }
    return found.set(100, last);
  }

  /** The mean of (value - centre) ** power. @param {number} power @param {number} centre */
  moment(power, centre) {
    let sum = 0;
    for (const [bucket, times] of this.#sorted()) {
      sum += times * (bucket + Math.floor(this.#widthAt(bucket) / 2) - centre) ** power;
    }
    return sum / this.count;
  }
}

module.exports = { Distribution };
