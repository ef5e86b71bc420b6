'use strict';

const { sequences } = require('internal/readline/cursor');
const { BaseInterface, askForPromise } = require('internal/readline/interface');
const { validateBoolean, validateInteger } = require('internal/validate');

class Interface extends BaseInterface {
  /** @param {unknown[]} args */
  constructor(...args) {
    super(...args);
  }

  /** @param {string} query @param {object} [options] */
  question(query, options) {
    return askForPromise.call(this, query, options);
  }

  /** @param {string} text @param {AnyFunction} done */
  async _askCompleter(text, done) {
    let result;
    try {
      result = await this.completer(text);
    } catch (error) {
      return done(error);
    }
    return done(null, result);
  }
}

/** Gathers cursor actions, to write them at once. */
class Readline {
  #stream;
  #commitsAtOnce;
  #pending = '';

  /** @param {any} stream @param {{ autoCommit?: boolean }} [options] */
  constructor(stream, options) {
    if (!require('stream').isWritable(stream)) {
      throw require('internal/errors').invalidArgType('stream', 'Writable', stream);
    }
    this.#stream = stream;
    this.#commitsAtOnce = options?.autoCommit ?? false;
    validateBoolean(this.#commitsAtOnce, 'options.autoCommit');
  }

  /** @param {string} sequence */
  #add(sequence) {
    if (!this.#commitsAtOnce) this.#pending += sequence;
    else if (sequence) require('internal/ticks').nextTick(() => this.#stream.write(sequence));
    return this;
  }

  /** @param {number} x @param {number} [y] */
  cursorTo(x, y) {
    validateInteger(x, 'x');
    if (y != null) validateInteger(y, 'y');
    return this.#add(sequences.cursorTo(x, y));
  }

  /** @param {number} dx @param {number} dy */
  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    validateInteger(dx, 'dx');
    validateInteger(dy, 'dy');
    return this.#add(sequences.moveCursor(dx, dy));
  }

  /** @param {number} direction */
  clearLine(direction) {
    validateInteger(direction, 'dir', -1, 1);
    return this.#add(sequences.clearLine(direction));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    const pending = this.#pending;
    this.rollback();
    return new Promise((resolve) => this.#stream.write(pending, resolve));
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

/** @param {unknown[]} args */
const createInterface = (...args) => new Interface(...args);

module.exports = { Interface, Readline, createInterface };
