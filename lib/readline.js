'use strict';

const { defineLazy } = require('internal/lazy');
const { clearLine, clearScreenDown, cursorTo, moveCursor } = require('internal/readline/cursor');
const { BaseInterface, askForPromise } = require('internal/readline/interface');
const { validateAbortSignal } = require('internal/validate');

/** @type {any} @this {any} */
const Interface = function Interface(/** @type {unknown[]} */ ...args) {
  if (!(this instanceof Interface)) return Reflect.construct(Interface, args);
  BaseInterface.apply(this, args);
  return this;
};
Object.setPrototypeOf(Interface, BaseInterface);
Object.setPrototypeOf(Interface.prototype, BaseInterface.prototype);

/** @param {string} query @param {any} options @param {any} [callback] */
Interface.prototype.question = function question(query, options, callback) {
  if (typeof options === 'function') callback = options;
  const signal = options?.signal || undefined;
  validateAbortSignal(signal, 'options.signal');
  if (typeof callback === 'function' && !signal?.aborted) this._ask(query, signal, callback);
};
Interface.prototype.question[Symbol.for('nodejs.util.promisify.custom')] = Object.defineProperty(
  askForPromise,
  'name',
  { value: 'question' },
);

/** A completer with two parameters calls back, and any other returns. @param {string} text @param {AnyFunction} done */
Interface.prototype._askCompleter = function (text, done) {
  if (this.completer.length === 2) this.completer(text, done);
  else done(null, this.completer(text));
};

/** @param {unknown[]} args */
const createInterface = (...args) => new Interface(...args);

/** @param {unknown} stream @param {object} [editor] */
const emitKeypressEvents = (stream, editor) =>
  require('internal/readline/keypress').emitKeypressEvents(stream, editor);

const readline = {
  Interface,
  clearLine,
  clearScreenDown,
  createInterface,
  cursorTo,
  emitKeypressEvents,
  moveCursor,
};
defineLazy(readline, 'promises', () => require('readline/promises'));

module.exports = readline;
