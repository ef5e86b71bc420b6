'use strict';

const { codedError } = require('internal/errors');
const check = require('internal/sqlite/arguments');
const { Connection, Setting } = require('internal/sqlite/connection');
const { makeLimits, toLimits } = require('internal/sqlite/limits');
const { Session } = require('internal/sqlite/session');
const { INTERNAL, Statement, StatementSync, defineGetters } = require('internal/sqlite/statement');
const { SQLTagStore } = require('internal/sqlite/tag_store');

const native = binding('sqlite');

const { badState, checked, withDefaults } = check;
const Form = { SCALAR: 0, AGGREGATE: 1, WINDOW: 2 };
const NO_FUNCTION = /** @type {AnyFunction | undefined} */ (undefined);
const HABITS = {
  readBigInts: false,
  returnArrays: false,
  allowBareNamedParameters: true,
  allowUnknownNamedParameters: false,
};
const SETTINGS = {
  open: true,
  readOnly: false,
  enableForeignKeyConstraints: true,
  enableDoubleQuotedStringLiterals: false,
  allowExtension: false,
  timeout: 0,
  defensive: true,
  limits: {},
};
const FUNCTION_OPTIONS = {
  useBigIntArguments: false,
  varargs: false,
  deterministic: false,
  directOnly: false,
};

/** @typedef {Parameters<typeof check.toLocation>[0]} Place */

/** Throws unless it is open. @type {(database: DatabaseSync) => InstanceType<typeof Connection>} */
let connectionOf;

class DatabaseSync {
  #location;
  #settings;
  #habits;
  #limits;
  #mayLoadExtensions = false;
  /** @type {InstanceType<typeof Connection> | undefined} */
  #connection;

  static {
    connectionOf = (database) => {
      if (!(#connection in Object(database))) throw check.mustBe('sourceDb', 'an object');
      return database.#opened();
    };
  }

  /** @param {Place} path @param {object} [options] */
  constructor(path, options = undefined) {
    this.#location = check.toLocation(path);
    this.#settings = withDefaults(options, SETTINGS);
    this.#habits = withDefaults(options, HABITS);
    this.#limits = toLimits(this.#settings.limits);
    const limits = makeLimits(() => this.#opened().box);
    defineGetters(this, {
      isOpen: () => this.#connection !== undefined,
      isTransaction: () => native.isInTransaction(this.#opened().box),
      limits: () => limits,
    });
    Object.assign(this, { [Symbol.for('sqlite-type')]: 'node:sqlite' });
    if (this.#settings.open) this.#open();
  }

  #opened() {
    if (!this.#connection) throw badState('database is not open');
    return this.#connection;
  }

  /** @template T @param {(box: Box) => T} action */
  #run(action) {
    const connection = this.#opened();
    return connection.run(() => action(connection.box));
  }

  #open() {
    const settings = this.#settings;
    const box = native.open(this.#location, settings.readOnly, settings.timeout);
    this.#connection = new Connection(box);
    this.#mayLoadExtensions = settings.allowExtension;
    native.configure(box, Setting.FOREIGN_KEYS, settings.enableForeignKeyConstraints);
    native.configure(box, Setting.QUOTED_DML, settings.enableDoubleQuotedStringLiterals);
    native.configure(box, Setting.QUOTED_DDL, settings.enableDoubleQuotedStringLiterals);
    native.configure(box, Setting.EXTENSIONS, settings.allowExtension);
    native.configure(box, Setting.DEFENSIVE, settings.defensive);
    this.#run(() => this.#limits.forEach((value, id) => native.limit(box, id, value)));
  }

  open() {
    if (this.#connection) throw badState('database is already open');
    this.#open();
  }

  close() {
    const connection = this.#opened();
    connection.requireIdle('database cannot be closed');
    native.close(connection.box);
    this.#connection = undefined;
  }

  /** @param {string} sql @param {object} [options] */
  prepare(sql, options = undefined) {
    this.#opened();
    checked(sql, 'sql', 'a string');
    const { persistent, ...habits } = withDefaults(options, { ...this.#habits, persistent: false });
    return new StatementSync(INTERNAL, new Statement(this.#opened(), sql, habits, persistent));
  }

  /** @param {string} sql */
  exec(sql) {
    this.#run((box) => native.exec(box, checked(sql, 'sql', 'a string')));
  }

  /**
   * @param {string} name @param {number} form @param {number} count of its arguments
   * @param {typeof FUNCTION_OPTIONS & InstanceType<typeof Connection>['definitions'][0]} definition
   */
  #define(name, form, count, definition) {
    const { varargs, deterministic, directOnly } = definition;
    const id = this.#opened().definitions.push(definition) - 1;
    this.#run((box) =>
      native.define(box, name, id, form, varargs ? -1 : count, deterministic, directOnly),
    );
  }

  /** @param {string} name @param {unknown[]} rest options if there are any, then the function */
  function(name, ...rest) {
    this.#opened();
    checked(name, 'name', 'a string');
    const options = withDefaults(rest.length > 1 ? rest[0] : undefined, FUNCTION_OPTIONS);
    const given = rest[rest.length > 1 ? 1 : 0];
    const step = /** @type {AnyFunction} */ (checked(given, 'function', 'a function'));
    this.#define(name, Form.SCALAR, step.length, { ...options, step });
  }

  createTagStore(maxSize = 1000) {
    this.#opened();
    if (checked(maxSize, 'maxSize', 'an integer') < 1) {
      throw check.badRange('The "maxSize" argument must be a positive integer.');
    }
    const prepare = (/** @type {string} */ sql) =>
      new Statement(this.#opened(), sql, this.#habits, true);
    return new SQLTagStore(INTERNAL, this, maxSize, prepare);
  }

  location(dbName = 'main') {
    return native.location(this.#opened().box, checked(dbName, 'dbName', 'a string')) || null;
  }

  /** @param {string} name @param {{ start: unknown, step: AnyFunction }} options */
  aggregate(name, options) {
    this.#opened();
    checked(name, 'name', 'a string');
    const { start, step } = checked(options, 'options', 'an object');
    if (start === undefined) throw check.mustBe('options.start', 'a function or a primitive value');
    checked(step, 'options.step', 'a function');
    const defaults = { ...FUNCTION_OPTIONS, inverse: NO_FUNCTION, result: NO_FUNCTION };
    const definition = { ...withDefaults(options, defaults), start, step };
    const count = Math.max(step.length, definition.inverse?.length ?? 0, 1) - 1;
    this.#define(name, definition.inverse ? Form.WINDOW : Form.AGGREGATE, count, definition);
  }

  /** @param {object} [options] */
  createSession(options = undefined) {
    const connection = this.#opened();
    const { db, table } = withDefaults(options, { table: '', db: 'main' });
    const box = this.#run((database) => native.createSession(database, db, table));
    return new Session(INTERNAL, connection, box);
  }

  /** @param {Uint8Array} changeset @param {object} [options] */
  applyChangeset(changeset, options = undefined) {
    const connection = this.#opened();
    checked(changeset, 'changeset', 'a Uint8Array');
    const outer = connection.applying;
    connection.applying = withDefaults(options, { onConflict: NO_FUNCTION, filter: NO_FUNCTION });
    try {
      return this.#run((box) => native.applyChangeset(box, changeset));
    } finally {
      connection.applying = outer;
    }
  }

  /** @param {boolean} allow */
  enableLoadExtension(allow) {
    if (checked(allow, 'allow', 'a boolean') && !this.#settings.allowExtension) {
      throw badState(
        'Cannot enable extension loading because it was disabled at database creation.',
      );
    }
    this.#run((box) => native.configure(box, Setting.EXTENSIONS, allow));
    this.#mayLoadExtensions = allow;
  }

  /** @param {boolean} active */
  enableDefensive(active) {
    checked(active, 'active', 'a boolean');
    this.#run((box) => native.configure(box, Setting.DEFENSIVE, active));
  }

  /** @param {string} path */
  loadExtension(path, entryPoint = '') {
    this.#opened();
    if (!this.#mayLoadExtensions) throw badState('extension loading is not allowed');
    checked(path, 'path', 'a string');
    checked(entryPoint, 'entryPoint', 'a string');
    const failure = this.#run((box) => native.loadExtension(box, path, entryPoint));
    if (failure !== undefined) throw codedError(Error, 'ERR_LOAD_SQLITE_EXTENSION', failure);
  }

  serialize(dbName = 'main') {
    return this.#run((box) => native.serialize(box, checked(dbName, 'dbName', 'a string')));
  }

  /** @param {Uint8Array} buffer @param {object} [options] */
  deserialize(buffer, options = undefined) {
    const connection = this.#opened();
    const { dbName } = withDefaults(options, { dbName: 'main' });
    if (checked(buffer, 'buffer', 'a Uint8Array').length === 0) {
      throw check.badValue('The "buffer" argument must not be empty.');
    }
    connection.requireIdle('database cannot be deserialized');
    if (connection.backupCount > 0) throw badState('database cannot be deserialized in a backup');
    native.closeStatements(connection.box);
    this.#run((box) => native.deserialize(box, dbName, buffer));
  }

  /** @param {AnyFunction | null} callback */
  setAuthorizer(callback) {
    this.#opened();
    if (callback !== null && typeof callback !== 'function') {
      throw check.mustBe('callback', 'a function or null');
    }
    this.#run((box) => native.setAuthorizer(box, callback !== null));
    this.#opened().authorizer = callback;
  }

  [Symbol.dispose]() {
    if (this.#connection) this.close();
  }
}

/**
 * @param {DatabaseSync} sourceDb @param {Place} path @param {object} [options]
 * @returns {Promise<number>} how many pages it has
 */
function backup(sourceDb, path, options = undefined) {
  const connection = connectionOf(sourceDb);
  const location = check.toLocation(path);
  const defaults = { rate: 100, source: 'main', target: 'main', progress: NO_FUNCTION };
  const { rate, source, target, progress } = withDefaults(options, defaults);
  // It would never end.
  if (rate === 0) throw check.badRange('The "options.rate" argument must not be 0.');
  return new Promise((resolve, reject) => {
    const copy = connection.run(() => native.beginBackup(connection.box, location, source, target));
    connection.backupCount++;
    const end = () => {
      connection.backupCount--;
      native.endBackup(copy);
    };
    /** @param {BackupProgress | Error} outcome */
    const onStep = (outcome) => {
      try {
        if (!Array.isArray(outcome)) throw outcome;
        const [isDone, totalPages, remainingPages] = outcome;
        if (isDone) {
          end();
          return resolve(totalPages);
        }
        if (remainingPages > 0) progress?.({ totalPages, remainingPages });
        if (!native.isOpen(connection.box)) throw badState('database is not open');
        native.stepBackup(copy, rate, onStep);
      } catch (error) {
        end();
        reject(error);
      }
    };
    native.stepBackup(copy, rate, onStep);
  });
}

module.exports = { DatabaseSync, backup };
