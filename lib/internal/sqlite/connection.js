'use strict';
// An open database, and the way from SQLite back to the program's functions.

const { badRange, badState, isStorable, sqliteError } = require('internal/sqlite/arguments');
const { constants } = require('internal/sqlite/constants');
const { isPromise } = require('util/types');

const native = binding('sqlite');

const Setting = { FOREIGN_KEYS: 0, QUOTED_DML: 1, QUOTED_DDL: 2, EXTENSIONS: 3, DEFENSIVE: 4 };

/**
 * @typedef {object} Definition of a function or an aggregate
 * @property {boolean} useBigIntArguments
 * @property {AnyFunction} step for a function, the function itself
 * @property {unknown} [start]
 * @property {AnyFunction} [inverse]
 * @property {AnyFunction} [result]
 */
/** @typedef {{ definition: Definition, value: unknown, isWindow?: boolean }} Group */

/** The one whose call of SQLite is the innermost. @type {Connection | undefined} */
let current;

class Connection {
  /** How many calls of SQLite are running on it. */
  depth = 0;
  backupCount = 0;
  isAuthorizing = false;
  /** @type {Definition[]} */
  definitions = [];
  /** @type {AnyFunction | null} */
  authorizer = null;
  /** Of the changeset that is being applied. @type {{ filter?: AnyFunction, onConflict?: AnyFunction }} */
  applying = {};

  /** @param {Box} box */
  constructor(box) {
    this.box = box;
  }

  /** For a native that may call back, or must not run in an authorizer. @template T @param {() => T} action */
  run(action) {
    if (this.isAuthorizing) {
      throw badState('database cannot be accessed from an authorizer callback');
    }
    return runOn(this, action);
  }

  /** @param {string} deed what would pull the ground from under a running call */
  requireIdle(deed) {
    if (this.depth > 0) throw badState(`${deed} while in a callback`);
  }
}

/** @template T @param {Connection} connection @param {() => T} action */
function runOn(connection, action) {
  const outer = current;
  if (!outer) native.sweep();
  current = connection;
  connection.depth++;
  try {
    return action();
  } finally {
    connection.depth--;
    current = outer;
  }
}

const caller = () => /** @type {Connection} */ (current);

/** @param {bigint} value @returns {never} */
function refuseInteger(value) {
  throw badRange(`Value is too large to be represented as a JavaScript number: ${value}`);
}

/** @param {Definition} definition @param {SqlValue[]} values */
function toArguments({ useBigIntArguments }, values) {
  if (useBigIntArguments) return values;
  return values.map((value) => {
    if (typeof value !== 'bigint') return value;
    return Number.isSafeInteger(Number(value)) ? Number(value) : refuseInteger(value);
  });
}

/** @param {unknown} value */
function toResult(value) {
  if (value === undefined || isStorable(value)) return value;
  let message = 'Returned JavaScript value cannot be converted to a SQLite value';
  if (typeof value === 'bigint') message = 'BigInt value is too large for SQLite';
  if (isPromise(value)) message = 'Asynchronous user-defined functions are not supported';
  throw sqliteError(message, 1, 'SQL logic error');
}

/** @param {'step' | 'inverse'} name @returns {(group: Group, values: SqlValue[]) => void} */
const folding = (name) => (group, values) => {
  const fold = /** @type {AnyFunction} */ (group.definition[name]);
  group.value = fold(group.value, ...toArguments(group.definition, values));
};

/** @param {Group} group */
const resultOf = ({ definition: { result }, value }) => toResult(result ? result(value) : value);

native.setHooks({
  refuseInteger,
  /** @param {Parameters<typeof sqliteError>} details */
  fail(...details) {
    throw sqliteError(...details);
  },
  /** @param {ArrayBuffer} buffer */
  toBytes: (buffer) => new Uint8Array(buffer),
  /** @param {number} id @param {SqlValue[]} values */
  call(id, values) {
    const definition = caller().definitions[id];
    return toResult(Reflect.apply(definition.step, undefined, toArguments(definition, values)));
  },
  /** @param {number} id @returns {Group} */
  start(id) {
    const definition = caller().definitions[id];
    const { start } = definition;
    return { definition, value: typeof start === 'function' ? start() : start };
  },
  step: folding('step'),
  inverse: folding('inverse'),
  /** @param {Group} group */
  result(group) {
    group.isWindow = true;
    return resultOf(group);
  },
  /** A window has had its results, one for each row. @param {Group} group */
  finish: (group) => (group.isWindow ? null : resultOf(group)),
  /** @param {unknown[]} action */
  authorize(...action) {
    const connection = caller();
    const { authorizer } = connection;
    connection.isAuthorizing = true;
    try {
      const verdict = authorizer?.(...action);
      if (!Number.isInteger(verdict)) {
        throw new TypeError('Authorizer callback must return an integer authorization code');
      }
      if (verdict >= constants.SQLITE_OK && verdict <= constants.SQLITE_IGNORE) return verdict;
      throw new RangeError('Authorizer callback returned a invalid authorization code');
    } finally {
      connection.isAuthorizing = false;
    }
  },
  /** @param {string} table */
  filter(table) {
    const { filter } = caller().applying;
    return !filter || Boolean(filter(table));
  },
  /** @param {number} conflict */
  onConflict(conflict) {
    const { onConflict } = caller().applying;
    const choice = onConflict ? onConflict(conflict) : constants.SQLITE_CHANGESET_ABORT;
    // SQLite refuses a number that is none of its choices.
    return Number.isInteger(choice) ? choice : -1;
  },
});

module.exports = { Connection, Setting };
