'use strict';
// Stats, StatFs and Dirent.

const FIELD_COUNT = 18;
const fields = binding('fs').statFields();
const numbers = new Float64Array(fields, 0, FIELD_COUNT);
const bigints = new BigInt64Array(fields, 8 * FIELD_COUNT);

const TYPE_MASK = 0o170000;
/** A mode's type bits, shifted this far, are a folder entry's type. */
const TYPE_SHIFT = 12;
const TYPE_TESTS = {
  isDirectory: 4,
  isFile: 8,
  isBlockDevice: 6,
  isCharacterDevice: 2,
  isSymbolicLink: 10,
  isFIFO: 1,
  isSocket: 12,
};
const COUNTS = 'dev mode nlink uid gid rdev blksize ino size blocks'.split(' ');
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const STATFS_FIELDS = 'type bsize frsize blocks bfree bavail files ffree'.split(' ');

/** @param {number | bigint} mode */
const typeOfMode = (mode) => (Number(mode) & TYPE_MASK) >> TYPE_SHIFT;

/** @param {object} prototype @param {(self: any) => number} typeOf */
function defineTypeTests(prototype, typeOf) {
  for (const [name, type] of Object.entries(TYPE_TESTS)) {
    Object.assign(prototype, {
      [name]() {
        return typeOf(this) === type;
      },
    });
  }
}

/** @param {object} owner @param {string} key @param {unknown} value */
function settle(owner, key, value) {
  Reflect.defineProperty(owner, key, {
    __proto__: null,
    value,
    writable: true,
    enumerable: true,
    configurable: true,
  });
  return value;
}

const statsMethods = {};
defineTypeTests(statsMethods, (stats) => typeOfMode(stats.mode));

/** Dates are made on first use. @param {object} prototype */
function completeStatsPrototype(prototype) {
  Object.setPrototypeOf(prototype, statsMethods);
  for (const name of TIMES) {
    Object.defineProperty(prototype, name, {
      __proto__: null,
      enumerable: true,
      configurable: true,
      get() {
        const date = new Date(Math.round(Number(this[`${name}Ms`])));
        return this === prototype ? undefined : settle(this, name, date);
      },
      set(value) {
        settle(this, name, value);
      },
    });
  }
}

/** Not a class, as older packages call it on objects of their own. @this {any} @param {any[]} values */
function Stats(...values) {
  COUNTS.forEach((name, i) => (this[name] = values[i]));
  TIMES.forEach((name, i) => (this[`${name}Ms`] = values[COUNTS.length + i]));
}
class BigIntStats {}
class StatFs {}
completeStatsPrototype(Stats.prototype);
completeStatsPrototype(BigIntStats.prototype);

/** The result of the stat call that has just ended. @returns {any} */
function readStats() {
  const stats = Object.create(Stats.prototype);
  stats.dev = numbers[0];
  stats.mode = numbers[1];
  stats.nlink = numbers[2];
  stats.uid = numbers[3];
  stats.gid = numbers[4];
  stats.rdev = numbers[5];
  stats.blksize = numbers[6];
  stats.ino = numbers[7];
  stats.size = numbers[8];
  stats.blocks = numbers[9];
  stats.atimeMs = numbers[10] * 1e3 + numbers[11] / 1e6;
  stats.mtimeMs = numbers[12] * 1e3 + numbers[13] / 1e6;
  stats.ctimeMs = numbers[14] * 1e3 + numbers[15] / 1e6;
  stats.birthtimeMs = numbers[16] * 1e3 + numbers[17] / 1e6;
  return stats;
}

/** @returns {any} */
function readBigIntStats() {
  /** @type {any} */
  const stats = new BigIntStats();
  COUNTS.forEach((name, i) => (stats[name] = BigInt.asUintN(64, bigints[i])));
  const timesNs = TIMES.map((_, i) => bigints[10 + 2 * i] * 1_000_000_000n + bigints[11 + 2 * i]);
  TIMES.forEach((name, i) => (stats[`${name}Ms`] = timesNs[i] / 1_000_000n));
  TIMES.forEach((name, i) => (stats[`${name}Ns`] = timesNs[i]));
  return stats;
}

/** All zeros, which stands for a missing file. @param {boolean} asBigInts */
function emptyStats(asBigInts) {
  new Uint8Array(fields).fill(0);
  return asBigInts ? readBigIntStats() : readStats();
}

/** @param {boolean} asBigInts */
function readStatFs(asBigInts) {
  const values = asBigInts ? bigints : numbers;
  const entries = STATFS_FIELDS.map((name, i) => [name, values[i]]);
  return Object.assign(new StatFs(), Object.fromEntries(entries));
}

/** The system's entry types, in the order of the UV_DIRENT_ constants. */
const ENTRY_TYPES = [0, 8, 4, 10, 1, 12, 2, 6];
const typeKey = Symbol('type');

class Dirent {
  /** @param {any} name @param {number} type a UV_DIRENT_ constant @param {any} parentPath */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    /** @type {any} */ (this)[typeKey] = type;
  }
}
defineTypeTests(Dirent.prototype, (entry) => ENTRY_TYPES[entry[typeKey]]);

/** @param {any} name @param {number} systemType @param {any} parentPath @returns {any} */
const makeDirent = (name, systemType, parentPath) =>
  new Dirent(name, ENTRY_TYPES.indexOf(systemType), parentPath);

module.exports = {
  Dirent,
  Stats,
  emptyStats,
  makeDirent,
  readBigIntStats,
  readStatFs,
  readStats,
  typeOfMode,
};
