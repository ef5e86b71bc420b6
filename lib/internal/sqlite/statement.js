'use strict';

const { codedError } = require('internal/errors');
const check = require('internal/sqlite/arguments');

const native = binding('sqlite');

const { badState, checked } = check;
const ALL_ROWS = -1;
/** SQLite's number for each. @type {Record<string, number>} */
const COUNTERS = {
  fullscanStep: 1,
  sort: 2,
  autoindex: 3,
  vmStep: 4,
  reprepare: 5,
  run: 6,
  filterMiss: 7,
  filterHit: 8,
  memused: 99,
};

/** @typedef {InstanceType<typeof import('internal/sqlite/connection').Connection>} Connection */
/**
 * @typedef {object} Habits
 * @property {boolean} readBigInts
 * @property {boolean} returnArrays
 * @property {boolean} allowBareNamedParameters
 * @property {boolean} allowUnknownNamedParameters
 */

/** Passed to the constructors that programs may not call. */
const INTERNAL = Symbol('internal');

/** @param {unknown} token */
function requireInternal(token) {
  if (token !== INTERNAL) throw codedError(Error, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

/** @param {unknown} value @param {number} index @returns {SqlValue} */
function toParameter(value, index) {
  if (check.isStorable(value)) return value;
  if (value === undefined) return null;
  if (typeof value === 'boolean') return BigInt(value);
  if (typeof value === 'bigint') throw check.badValue('BigInt value is too large to bind.');
  throw check.badType(`Provided value cannot be bound to SQLite parameter ${index + 1}.`);
}

/** What a StatementSync, its iterators and a tag store all work through. */
class Statement {
  #connection;
  #box;
  #isRunning = false;
  /** Rises with each start, which ends the iterators of the one before. */
  #generation = 0;

  /** @param {Connection} connection @param {string} sql @param {Habits} habits */
  constructor(connection, sql, habits, isPersistent = false) {
    const box = connection.run(() => native.prepare(connection.box, sql, isPersistent));
    if (!box) throw check.badValue('The SQL query contains no statements.');
    this.#connection = connection;
    this.#box = box;
    this.habits = { ...habits };
    this.names = connection.run(() => native.parameters(box));
  }

  get isOpen() {
    return native.isOpen(this.#box);
  }

  get box() {
    if (!this.isOpen) throw badState('statement has been finalized');
    return this.#box;
  }

  /** @template T @param {(box: Box) => T} action */
  #use(action) {
    const { box } = this;
    if (this.#isRunning) throw badState('statement is already being executed');
    this.#isRunning = true;
    try {
      return this.#connection.run(() => action(box));
    } finally {
      this.#isRunning = false;
    }
  }

  /** @param {string} key @returns {number} -1 if there is no such parameter */
  #indexOf(key) {
    const index = this.names.indexOf(key);
    if (index >= 0 || !this.habits.allowBareNamedParameters) return index;
    const [name, other] = this.names.filter((each) => each?.slice(1) === key);
    if (!other) return name ? this.names.indexOf(name) : -1;
    const names = `conflicting names '${name}' and '${other}'`;
    throw badState(`Cannot create bare named parameter '${key}' because of ${names}.`);
  }

  /** An object of named parameters may come before the others. @param {unknown[]} args */
  valuesOf(args) {
    /** @type {SqlValue[]} */
    const values = [];
    const [first] = args;
    const hasNamed = Object(first) === first && !check.isBlob(first);
    for (const [key, value] of hasNamed ? Object.entries(Object(first)) : []) {
      const index = this.#indexOf(key);
      if (index >= 0) values[index] = toParameter(value, index);
      else if (!this.habits.allowUnknownNamedParameters) {
        throw badState(`Unknown named parameter '${key}'`);
      }
    }
    for (let i = hasNamed ? 1 : 0, index = 0; i < args.length; i++, index++) {
      while (/^[^?]/.test(this.names[index] ?? '')) index++;
      values[index] = toParameter(args[i], index);
    }
    return values;
  }

  /** @param {Box} box @param {SqlValue[]} values */
  #start(box, values) {
    this.#generation++;
    native.bind(box, values);
  }

  /** @param {Box} box @param {number} most */
  #step(box, most) {
    return native.step(box, most, this.habits.readBigInts, this.habits.returnArrays);
  }

  /** @param {SqlValue[]} values @param {number} most */
  #read(values, most) {
    return this.#use((box) => {
      this.#start(box, values);
      const rows = this.#step(box, most);
      native.reset(box);
      return rows;
    });
  }

  /** @param {SqlValue[]} values */
  all(values) {
    return this.#read(values, ALL_ROWS);
  }

  /** @param {SqlValue[]} values */
  get(values) {
    return this.#read(values, 1)[0];
  }

  /** @param {SqlValue[]} values */
  run(values) {
    this.#read(values, 0);
    return native.changes(this.#connection.box, this.habits.readBigInts);
  }

  /** @param {SqlValue[]} values */
  iterate(values) {
    this.#use((box) => this.#start(box, values));
    const generation = this.#generation;
    let isDone = false;
    /** @param {Box} box @param {boolean} wantsMore */
    const advance = (box, wantsMore) => {
      let row;
      try {
        if (generation === this.#generation) {
          [row] = wantsMore ? this.#step(box, 1) : [];
          if (!row) native.reset(box);
        } else if (wantsMore) {
          throw badState('iterator was invalidated');
        }
        return row;
      } finally {
        // After a failure the statement is at its start, from which it must not run again.
        isDone = !row;
      }
    };
    return new StatementSyncIterator(INTERNAL, (wantsMore) =>
      isDone ? undefined : this.#use((box) => advance(box, wantsMore)),
    );
  }

  close() {
    this.#use(native.close);
  }
}

class StatementSyncIterator extends Iterator {
  #advance;

  /** @param {symbol} token @param {(wantsMore: boolean) => SqlRow | undefined} advance */
  constructor(token, advance) {
    requireInternal(token);
    super();
    this.#advance = advance;
  }

  /** @param {boolean} wantsMore */
  #take(wantsMore) {
    const row = this.#advance(wantsMore);
    return /** @type {IteratorResult<SqlRow>} */ ({
      __proto__: null,
      done: !row,
      value: row ?? null,
    });
  }

  next() {
    return this.#take(true);
  }

  return() {
    return this.#take(false);
  }
}

/** As in Node, these getters are each object's own. @param {object} target @param {Record<string, () => unknown>} getters */
function defineGetters(target, getters) {
  for (const [key, get] of Object.entries(getters)) {
    Object.defineProperty(target, key, { __proto__: null, get, enumerable: true });
  }
}

class StatementSync {
  #statement;

  /** @param {symbol} token @param {Statement} statement */
  constructor(token, statement) {
    requireInternal(token);
    this.#statement = statement;
    defineGetters(this, {
      sourceSQL: () => native.text(statement.box, false),
      expandedSQL: () => native.text(statement.box, true),
    });
  }

  /** @param {unknown[]} parameters */
  iterate(...parameters) {
    return this.#statement.iterate(this.#statement.valuesOf(parameters));
  }

  /** @param {unknown[]} parameters */
  all(...parameters) {
    return this.#statement.all(this.#statement.valuesOf(parameters));
  }

  /** @param {unknown[]} parameters */
  get(...parameters) {
    return this.#statement.get(this.#statement.valuesOf(parameters));
  }

  /** @param {unknown[]} parameters */
  run(...parameters) {
    return this.#statement.run(this.#statement.valuesOf(parameters));
  }

  columns() {
    return native.columns(this.#statement.box);
  }

  /** @param {string} counter */
  stat(counter) {
    const { box } = this.#statement;
    if (!Object.hasOwn(COUNTERS, checked(counter, 'counter', 'a string'))) {
      throw check.badValue('The "counter" argument is not a valid statistic name.');
    }
    return native.counter(box, COUNTERS[counter], false);
  }

  resetStats() {
    for (const id of Object.values(COUNTERS)) native.counter(this.#statement.box, id, true);
  }

  /** @param {keyof Habits} habit @param {boolean} isOn @param {string} name of the argument */
  #set(habit, isOn, name = habit) {
    void this.#statement.box;
    this.#statement.habits[habit] = checked(isOn, name, 'a boolean');
  }

  /** @param {boolean} enabled */
  setAllowBareNamedParameters(enabled) {
    this.#set('allowBareNamedParameters', enabled);
  }

  /** @param {boolean} enabled */
  setAllowUnknownNamedParameters(enabled) {
    this.#set('allowUnknownNamedParameters', enabled, 'enabled');
  }

  /** @param {boolean} enabled */
  setReadBigInts(enabled) {
    this.#set('readBigInts', enabled);
  }

  /** @param {boolean} enabled */
  setReturnArrays(enabled) {
    this.#set('returnArrays', enabled);
  }

  close() {
    this.#statement.close();
  }

  [Symbol.dispose]() {
    if (this.#statement.isOpen) this.close();
  }
}

module.exports = {
  INTERNAL,
  Statement,
  StatementSync,
  defineGetters,
  requireInternal,
  toParameter,
};
