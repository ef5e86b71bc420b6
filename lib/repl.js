'use strict';

const process = require('process');
const { Interface } = require('readline');
const { inspect } = require('internal/inspect/inspect');
const types = require('util/types');
const { codedError } = require('internal/errors');
const { commands } = require('internal/repl/commands');
const {
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  Thrown,
  createContext,
  evaluate,
} = require('internal/repl/evaluate');
const { validateFunction } = require('internal/validate');

const CONTINUATION_PROMPT = '| ';
const COMMAND = /^\s*\.([A-Za-z]\w*)(?:\s+(.*?))?\s*$/;

/** @param {unknown} value @returns {string} */
const writer = (value) => inspect(value, writer.options);
writer.options = { ...inspect.defaultOptions, showProxy: true };

/** Frames of the input itself say nothing, and those below it are the REPL's caller's. @param {string} text */
function withoutInputFrames(text) {
  const first = /\n\s+(?:\x1b\[\d+m)?\s*at REPL\d+:\d+:\d+(?:\n\s+at .*?(?=( \{)?$))*/m;
  return text.replace(/^REPL\d+:\d+\n/, '\n').replace(first, '');
}

/** @param {any} error @param {(value: unknown) => string} write */
function describeThrown(error, write) {
  const text = write(error);
  if (!types.isNativeError(error)) return text;
  // An error with no frames is put in brackets.
  const stack = require('internal/stack').stackOf(error);
  return withoutInputFrames(
    text.startsWith(`[${stack}]`) ? stack + text.slice(stack.length + 2) : text,
  );
}

class REPLServer extends Interface {
  /** Lines that came while one was still running. @type {string[]} */
  _waiting = [];
  /** Names declared by `let` and the like, which are no properties of the context. @type {Set<string>} */
  _declared = new Set();
  /** @type {string[]} */
  lines = [];
  /** @type {Record<string, import('internal/repl/commands').Command>} */
  commands = Object.assign(Object.create(null), commands);
  /** Errors that `handleError` has left to the process. */
  #passedOn = new Set();
  #unfinished = '';
  /** Ends the input that is running. @type {((error: unknown, result?: unknown) => void) | undefined} */
  #finish;
  #isReading = false;
  #sawInterrupt = false;
  #hasExited = false;
  #prompt;
  /** @type {((error: unknown) => string) | undefined} */
  #handleError;

  /** @param {Record<string, any> | string} [given] a string is the prompt */
  constructor(given = {}) {
    const options = typeof given === 'string' ? { prompt: given } : given;
    const { input = process.stdin, output = process.stdout, prompt = '> ' } = options;
    if (options.breakEvalOnSigint && options.eval) {
      const message = 'Cannot specify both "breakEvalOnSigint" and "eval" for REPL';
      throw codedError(TypeError, 'ERR_INVALID_REPL_EVAL_CONFIG', message);
    }
    if (options.preview && (options.terminal ?? output.isTTY))
      throw require('internal/errors').notImplemented('the preview option of repl.start');
    /** @param {string} line @param {AnyFunction} answer */
    const complete = (line, answer) =>
      answer(null, require('internal/repl/completion').choicesFor(this, line));
    const { terminal, historySize, completer = complete } = options;
    super({ input, output, prompt, terminal, historySize, completer });

    this.#prompt = prompt;
    this.#handleError = options.handleError;
    this.replMode = options.replMode ?? REPL_MODE_SLOPPY;
    this.useGlobal = Boolean(options.useGlobal);
    this.useColors = Boolean(options.useColors ?? (this.terminal && output.hasColors?.()));
    this.ignoreUndefined = Boolean(options.ignoreUndefined);
    this.breakEvalOnSigint = Boolean(options.breakEvalOnSigint);
    this.eval = options.eval ?? evaluate;
    this.writer = options.writer ?? writer;
    if (this.writer === writer) writer.options.colors = this.useColors;
    this.context = createContext(this);
    this.#listen();
    this.displayPrompt();
  }

  #listen() {
    this.on('line', (/** @type {string} */ line) => {
      this.#sawInterrupt = false;
      this._waiting.push(line);
      this.#readWaiting();
    });
    this.on('SIGINT', () => this.#interrupt());
    this.on('close', () => this.#readWaiting());
    // Nothing tells whose callback has thrown, so only the REPL on the process's input takes them.
    if (this.input !== process.stdin) return;
    /** @param {unknown} error */
    const onUncaught = (error) => {
      const isPassedOn = this.#passedOn.delete(error);
      if (process.listenerCount('uncaughtException') > 1) return;
      if (isPassedOn) throw error;
      if (this.terminal) this.output.write('\r\x1b[K');
      this.#showError(error);
      if (this.#finish === undefined) this.displayPrompt(true);
    };
    process.on('uncaughtException', onUncaught);
    this.once('exit', () => process.off('uncaughtException', onUncaught));
  }

  #readWaiting() {
    if (this.#isReading) return;
    this.#isReading = true;
    try {
      while (this.#finish === undefined && this._waiting.length > 0)
        this.#read(String(this._waiting.shift()));
    } finally {
      this.#isReading = false;
    }
    if (!this.closed || this.#hasExited || (this.#finish && !this.terminal)) return;
    this.#hasExited = true;
    require('internal/ticks').nextTick(() => this.emit('exit'));
  }

  /** @param {string} line */
  #read(line) {
    const [, name, argument = ''] = COMMAND.exec(line) ?? [];
    if (name !== undefined && name in this.commands) {
      this.commands[name].action.call(this, argument);
    } else if (this.#unfinished !== '' || (name === undefined && line.trim() !== '')) {
      this._submit(line);
    } else {
      if (name !== undefined) this.output.write('Invalid REPL keyword\n');
      this.displayPrompt();
    }
  }

  /** @param {string} text */
  _submit(text) {
    const code = `${this.#unfinished}${text}\n`;
    /** @param {unknown} error @param {unknown[]} result */
    const finish = (error, ...result) => {
      if (this.#finish !== finish) return;
      this.#finish = undefined;
      this.#unfinished = error instanceof Recoverable ? code : '';
      if (!error) this.lines.push(code.slice(0, -1));
      if (!error && result.length > 0) this.#showResult(result[0]);
      else if (error && !this.#unfinished)
        this.#showError(error instanceof Thrown ? error.value : error);
      this.displayPrompt();
      this.#readWaiting();
    };
    this.#finish = finish;
    try {
      this.eval(code, this.context, 'REPL', finish);
    } catch (error) {
      finish(new Thrown(error));
    }
  }

  /** @param {unknown} value */
  #showResult(value) {
    if (value === undefined && this.ignoreUndefined) return;
    this.last = value;
    try {
      this.output.write(`${this.writer(value)}\n`);
    } catch (error) {
      this.#showError(error);
    }
  }

  /** @param {unknown} error */
  #showError(error) {
    const handling = this.#handleError?.(error) ?? 'print';
    if (handling === 'ignore') return;
    if (handling === 'unhandled') {
      this.#passedOn.add(error);
      return require('internal/ticks').nextTick(() => {
        throw error;
      });
    }
    this.lastError = error;
    let text = 'a value that cannot be shown';
    try {
      text = describeThrown(error, this.writer);
    } catch {
      // Showing a value runs the program's code, which may throw again.
    }
    this.output.write(`Uncaught${text.startsWith('\n') ? ':' : ' '}${text}\n`);
  }

  #interrupt() {
    const isIdle = this.line === '' && this.#unfinished === '' && this.#finish === undefined;
    this._waiting.length = 0;
    this.clearBufferedCommand();
    this.clearLine();
    if (isIdle && this.#sawInterrupt) return this.close();
    this.#sawInterrupt = isIdle;
    if (isIdle) this.output.write('(To exit, press Ctrl+C again or Ctrl+D or type .exit)\n');
    if (this.#finish === undefined) return this.displayPrompt();
    const message = 'Script execution was interrupted by `SIGINT`';
    this.#finish(codedError(Error, 'ERR_SCRIPT_EXECUTION_INTERRUPTED', message));
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    // The base class calls this before the fields exist.
    if (#prompt in this) this.#prompt = prompt;
    super.setPrompt(prompt);
  }

  /** @param {boolean} [preservesCursor] */
  displayPrompt(preservesCursor) {
    super.setPrompt(this.#unfinished === '' ? this.#prompt : CONTINUATION_PROMPT);
    if (!this.closed) this.prompt(preservesCursor);
    // Piped input ends before what it holds has run.
    else if (this._waiting.length > 0) this.output.write(this.getPrompt());
  }

  clearBufferedCommand() {
    this.#unfinished = '';
  }

  resetContext() {
    this.context = createContext(this);
    this.lines = [];
    this._declared.clear();
    this.emit('reset', this.context);
  }

  /** @param {string} name @param {any} command or only its action */
  defineCommand(name, command) {
    const whole = typeof command === 'function' ? { action: command } : command;
    validateFunction(whole.action, 'cmd.action');
    this.commands[name] = whole;
  }

  /** @param {string} line @param {AnyFunction} answer */
  complete(line, answer) {
    this._askCompleter(line, answer);
  }

  /** @param {string | Record<string, any>} given a path, or settings @param {AnyFunction} [done] */
  setupHistory(given, done) {
    const {
      filePath,
      size,
      removeHistoryDuplicates,
      onHistoryFileLoaded = done,
    } = typeof given === 'string' ? { filePath: given } : given;
    if (size !== undefined) Object.assign(this, { historySize: size });
    if (removeHistoryDuplicates) Object.assign(this, { removeHistoryDuplicates: true });
    if (filePath) require('internal/repl/history').keepHistory(this, filePath);
    if (onHistoryFileLoaded) require('internal/ticks').nextTick(onHistoryFileLoaded, null, this);
  }
}

module.exports = {
  /** @param {Record<string, any> | string} [options] */
  start: (options) => new REPLServer(options),
  writer,
  REPLServer,
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
};
