'use strict';
// Statements written as template literals. Those used last stay prepared.

const { badType, badValue } = require('internal/sqlite/arguments');
const { defineGetters, requireInternal, toParameter } = require('internal/sqlite/statement');

/** @typedef {InstanceType<typeof import('internal/sqlite/statement').Statement>} Statement */

class SQLTagStore {
  /** The one used last comes last. @type {Map<string, Statement>} */
  #statements = new Map();
  #capacity;
  #prepare;

  /**
   * @param {symbol} token @param {object} database @param {number} capacity
   * @param {(sql: string) => Statement} prepare
   */
  constructor(token, database, capacity, prepare) {
    requireInternal(token);
    this.#capacity = capacity;
    this.#prepare = prepare;
    defineGetters(this, {
      capacity: () => capacity,
      db: () => database,
      size: () => this.#statements.size,
    });
  }

  /** @param {string[]} parts @param {unknown[]} values */
  #statementFor(parts, values) {
    if (!Array.isArray(parts) || parts.some((part) => typeof part !== 'string')) {
      throw badType('First argument must be an array of strings (template literal).');
    }
    const sql = parts.join('?');
    const kept = this.#statements.get(sql);
    const statement = kept?.isOpen ? kept : this.#prepare(sql);
    if (statement.names.length !== values.length) {
      throw badValue('SQLite parameters must be bound using template literal placeholders.');
    }
    this.#statements.delete(sql);
    this.#statements.set(sql, statement);
    const [oldest] = this.#statements.keys();
    if (this.#statements.size > this.#capacity) this.#statements.delete(oldest);
    return statement;
  }

  /** @param {string[]} parts @param {unknown[]} values */
  get(parts, ...values) {
    return this.#statementFor(parts, values).get(values.map(toParameter));
  }

  /** @param {string[]} parts @param {unknown[]} values */
  all(parts, ...values) {
    return this.#statementFor(parts, values).all(values.map(toParameter));
  }

  /** @param {string[]} parts @param {unknown[]} values */
  iterate(parts, ...values) {
    return this.#statementFor(parts, values).iterate(values.map(toParameter));
  }

  /** @param {string[]} parts @param {unknown[]} values */
  run(parts, ...values) {
    return this.#statementFor(parts, values).run(values.map(toParameter));
  }

  clear() {
    this.#statements.clear();
  }
}

module.exports = { SQLTagStore };
