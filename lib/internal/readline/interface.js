'use strict';
// What the callback and promise forms of readline.Interface share: its life, prompt and question.

const EventEmitter = require('events');
const { EditMemory, editingMethods } = require('internal/readline/editing');
const { historyMethods } = require('internal/readline/history');
const { lineMethods } = require('internal/readline/lines');
const { settingsOf } = require('internal/readline/options');
const { screenMethods } = require('internal/readline/screen');

/** Lines that may wait for an async iterator before the input is paused. */
const MAX_WAITING_LINES = 1024;

/** @param {any} signal @param {AnyFunction} listener */
const onAbort = (signal, listener) =>
  require('internal/events/abort_listener').addAbortListener(signal, listener)[Symbol.dispose];

/** @param {any} editor */
function checkOpen(editor) {
  if (!editor.closed) return;
  throw require('internal/errors').codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
}

const isDumbTerminal = () => require('process').env.TERM === 'dumb';

/** Listens until the interface closes. @param {any} editor @param {any} source @param {string} event @param {AnyFunction} listener */
function listen(editor, source, event, listener) {
  source.on(event, listener);
  editor._detachers.push(() => source.removeListener(event, listener));
}

/** @param {any} editor */
function readChunks(editor) {
  editor._decoder = new (require('string_decoder').StringDecoder)('utf8');
  listen(editor, editor.input, 'data', (chunk) => editor._normalWrite(chunk));
}

/** @param {any} editor */
function readKeys(editor) {
  const { input, output } = editor;
  const bindings = require('internal/readline/key_bindings');
  editor._pressKey = isDumbTerminal() ? bindings.pressKeyOnDumbTerminal : bindings.pressKey;
  require('internal/readline/keypress').emitKeypressEvents(input, editor);
  listen(editor, input, 'keypress', (text, key) => editor._ttyWrite(text, key));
  editor._setRawMode(true);
  if (output != null) listen(editor, output, 'resize', () => editor._refreshLine());
}

/**
 * No class, since packages inherit by `Interface.call(this, options)`.
 * @type {any}
 * @this {any}
 */
const BaseInterface = function (/** @type {unknown[]} */ ...args) {
  const { properties, prompt, signal } = settingsOf(args);
  EventEmitter.call(this);
  Object.assign(this, properties, {
    line: '',
    cursor: 0,
    historyIndex: -1,
    isCompletionEnabled: true,
    _detachers: [],
    _edits: new EditMemory(),
    _historyPrefix: null,
    _line_buffer: '',
    _previousKey: null,
    _questionCallback: null,
    _sawReturnAt: 0,
  });
  this.setPrompt(prompt);
  listen(this, this.input, 'error', (error) => this.emit('error', error));
  if (this.terminal) readKeys(this);
  else readChunks(this);
  listen(this, this.input, 'end', () => {
    const unfinished = this.terminal ? this.line : this._line_buffer;
    if (unfinished) this.emit('line', unfinished);
    this.close();
  });
  if (signal?.aborted) require('internal/ticks').nextTick(() => this.close());
  else if (signal) this._detachers.push(onAbort(signal, () => this.close()));
  this.input.resume();
};

/** @type {Record<string | symbol, AnyFunction> & ThisType<any>} */
const lifeMethods = {
  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  },

  getPrompt() {
    return this._prompt;
  },

  /** @param {boolean} [preservesCursor] */
  prompt(preservesCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || isDumbTerminal()) return void this._writeToOutput(this._prompt);
    if (!preservesCursor) this.cursor = 0;
    this._refreshLine();
  },

  pause() {
    checkOpen(this);
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  },

  resume() {
    checkOpen(this);
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  },

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    for (const detach of this._detachers.splice(0)) detach();
    this.emit('close');
  },

  /** @param {unknown} data @param {object} [key] */
  write(data, key) {
    checkOpen(this);
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  },

  /** @param {unknown} text @param {object} [key] */
  _ttyWrite(text, key) {
    this._pressKey(this, text, key ?? {});
  },

  /** @param {boolean} listsChoices */
  _tabComplete(listsChoices) {
    require('internal/readline/completion').complete(this, listsChoices);
  },

  /** @param {boolean} isRaw */
  _setRawMode(isRaw) {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(isRaw);
    return wasRaw;
  },

  /**
   * While a question is open, another only shows it again.
   * @param {string} query
   * @param {any} signal not yet aborted
   * @param {(line: string) => void} answer
   * @param {(error: Error) => void} [fail]
   */
  _ask(query, signal, answer, fail) {
    checkOpen(this);
    if (!this._questionCallback) {
      this._oldPrompt = this._prompt;
      this._questionCallback = answer;
      this._failQuestion = fail;
      this.setPrompt(query);
      if (signal) {
        this._forgetQuestionSignal = onAbort(signal, () => {
          this._dropQuestion();
          this.clearLine();
          fail?.(require('internal/errors').abortedBy(signal));
        });
      }
    }
    this.prompt();
  },

  _dropQuestion() {
    this._forgetQuestionSignal?.();
    this._questionCallback = this._failQuestion = this._forgetQuestionSignal = null;
    this.setPrompt(this._oldPrompt);
  },

  /** The user has left by a key. @param {string} message */
  _abandon(message) {
    this.close();
    this._failQuestion?.(new (require('internal/errors').AbortError)(message));
  },

  [Symbol.asyncIterator]() {
    const { kFirstArgument, on } = require('internal/events/awaiting');
    const options = { close: ['close'], highWaterMark: MAX_WAITING_LINES, [kFirstArgument]: true };
    // Lines can still be waiting after the close, when there is no input left to hold back.
    const source = {
      on: this.on.bind(this),
      removeListener: this.removeListener.bind(this),
      pause: () => this.closed || this.pause(),
      resume: () => this.closed || this.resume(),
    };
    return (this._lineIterator ??= on(source, 'line', options));
  },

  [Symbol.dispose]() {
    this.close();
  },
};

Object.setPrototypeOf(BaseInterface, EventEmitter);
Object.setPrototypeOf(BaseInterface.prototype, EventEmitter.prototype);
for (const methods of [lifeMethods, lineMethods, screenMethods, editingMethods, historyMethods]) {
  Object.assign(BaseInterface.prototype, methods);
}
Object.defineProperty(BaseInterface.prototype, 'columns', {
  get() {
    return this.output?.columns || Infinity;
  },
  configurable: true,
});

/** The promise form of `question`. @this {any} @param {string} query @param {any} [options] */
function askForPromise(query, options) {
  return new Promise((resolve, reject) => {
    const signal = options?.signal || undefined;
    require('internal/validate').validateAbortSignal(signal, 'options.signal');
    if (signal?.aborted) reject(require('internal/errors').abortedBy(signal));
    else this._ask(query, signal, resolve, reject);
  });
}

module.exports = { BaseInterface, askForPromise };
