'use strict';

const { badState } = require('internal/sqlite/arguments');
const { requireInternal } = require('internal/sqlite/statement');

const native = binding('sqlite');

class Session {
  #connection;
  #box;

  /**
   * @param {symbol} token
   * @param {InstanceType<typeof import('internal/sqlite/connection').Connection>} connection
   * @param {Box} box
   */
  constructor(token, connection, box) {
    requireInternal(token);
    this.#connection = connection;
    this.#box = box;
  }

  #requireOpen() {
    if (!native.isOpen(this.#connection.box)) throw badState('database is not open');
    if (!native.isOpen(this.#box)) throw badState('session is not open');
  }

  changeset() {
    this.#requireOpen();
    return this.#connection.run(() => native.changeset(this.#box, false));
  }

  patchset() {
    this.#requireOpen();
    return this.#connection.run(() => native.changeset(this.#box, true));
  }

  close() {
    this.#requireOpen();
    this.#connection.requireIdle('session cannot be closed');
    native.close(this.#box);
  }

  [Symbol.dispose]() {
    if (native.isOpen(this.#box)) this.close();
  }
}

module.exports = { Session };
