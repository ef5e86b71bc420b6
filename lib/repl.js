'use strict';

const process = require('process');
const { Interface } = require('readline');
const { inspect } = require('internal/inspect/inspect');
const { codedError } = require('internal/errors');
const { commands, editor } = require('internal/repl/commands');
const {
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  STANDALONE,
  Thrown,
  createContext,
  evaluate,
} = require('internal/repl/evaluate');
const { runOwnedBy, runUnowned } = require('internal/repl/ownership');
const { validateFunction } = require('internal/validate');

const CONTINUATION_PROMPT = '| ';
const COMMAND = /^\s*\.([A-Za-z]\w*)(?:\s+(.*?))?\s*$/;

/** @param {unknown} value @returns {string} */
const writer = (value) => inspect(value, writer.options);
writer.options = { ...inspect.defaultOptions, showProxy: true };

/** The older form has no object of options. @param {unknown[]} args @returns {Record<string, any>} */
function optionsOf([first, stream, evaluator, useGlobal, ignoreUndefined, replMode]) {
  if (typeof first === 'object' && first !== null) return first;
  return {
    prompt: first ?? undefined,
    stream,
    eval: evaluator,
    useGlobal,
    ignoreUndefined,
    replMode,
  };
}

/** Lets the user of the process's own REPL say how results are shown. */
function offerDefaults() {
  Object.defineProperty(inspect, 'replDefaults', {
    get: () => writer.options,
    set(options) {
      require('internal/validate').validateObject(options, 'options');
      Object.assign(writer.options, options);
    },
    enumerable: true,
    configurable: true,
  });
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
  editorMode = false;
  /** @type {import('internal/repl/ownership').Owner} */
  #owner;
  #unfinished = '';
  /** Ends the input that is running. @type {((error: unknown, result?: unknown) => void) | undefined} */
  #finish;
  #isReading = false;
  #sawInterrupt = false;
  #hasExited = false;
  #prompt;
  /** @type {((error: unknown) => string) | undefined} */
  #handleError;

  /** @param {unknown[]} args */
  constructor(...args) {
    const options = optionsOf(args);
    const both = options.stream ?? options.socket ?? process;
    const { input = both.stdin ?? both, output = both.stdout ?? both, prompt = '> ' } = options;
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
    this.useColors = Boolean(
      options.useColors ??
      (this.terminal && require('internal/util/colors').streamShowsColors(output)),
    );
    this.ignoreUndefined = Boolean(options.ignoreUndefined);
    this.breakEvalOnSigint = Boolean(options.breakEvalOnSigint);
    this.eval = options.eval ?? evaluate;
    this.writer = options.writer ?? writer;
    if (this.writer === writer) writer.options.colors = this.useColors;
    const isStandalone = STANDALONE in options;
    if (isStandalone) offerDefaults();
    if (this.terminal) this.commands.editor = editor;
    this.#owner = {
      take: (error) => this.#takeUncaught(error),
      allowsListeners: isStandalone,
    };
    this.context = createContext(this);
    this.#listen();
    this.displayPrompt();
  }

  #listen() {
    this.on('line', (/** @type {string} */ line) => {
      this.#sawInterrupt = false;
      if (this.editorMode) return void (this.#unfinished += `${line}\n`);
      this._waiting.push(line);
      this.#readWaiting();
    });
    this.on('SIGINT', () => this.#interrupt());
    this.on('close', () => this.#readWaiting());
  }

  /** Listeners that were added at the prompt hear of errors in place of it. */
  #defersToListeners() {
    return this.#owner.allowsListeners && process.listenerCount('uncaughtException') > 0;
  }

  /** @param {unknown} error of a callback */
  #takeUncaught(error) {
    if (this.#hasExited || this.#defersToListeners()) return false;
    const handling = this.#handleError?.(error) ?? 'print';
    if (handling !== 'print') return handling !== 'unhandled';
    if (this.terminal) this.output.write('\r\x1b[K');
    this.#printError(error);
    if (this.#finish === undefined) this.displayPrompt(true);
    return true;
  }

  /** @param {unknown} text @param {Record<string, unknown>} [key] */
  _ttyWrite(text, key) {
    if (!this.editorMode) return super._ttyWrite(text, key);
    if (!key?.ctrl || (key.name !== 'c' && key.name !== 'd')) return super._ttyWrite(text, key);
    const { line } = this;
    this.editorMode = false;
    this.clearLine();
    if (key.name === 'd') return this._submit(line);
    this.clearBufferedCommand();
    this.displayPrompt();
  }

  get inputStream() {
    return this.input;
  }

  get outputStream() {
    return this.output;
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
    } else if (this.#unfinished !== '' || name === undefined) {
      this._submit(line);
    } else {
      this.output.write('Invalid REPL keyword\n');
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
      if (!error && code.trim() !== '') this.lines.push(code.slice(0, -1));
      if (!error && result.length > 0) this.#showResult(result[0]);
      else if (error && !this.#unfinished)
        this.#showError(error instanceof Thrown ? error.value : error);
      this.displayPrompt();
      this.#readWaiting();
    };
    this.#finish = finish;
    try {
      runOwnedBy(this.#owner, () => this.eval(code, this.context, 'REPL', finish));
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
    if (this.#defersToListeners()) return void process.emit('uncaughtException', error);
    const handling = this.#handleError?.(error) ?? 'print';
    if (handling === 'print') this.#printError(error);
    if (handling !== 'unhandled') return;
    runUnowned(() =>
      require('internal/ticks').nextTick(() => {
        throw error;
      }),
    );
  }

  /** @param {unknown} error */
  #printError(error) {
    this.lastError = error;
    this.output.write(require('internal/repl/thrown').describeThrown(error, this.writer));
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
    if (this.editorMode) return super.setPrompt('');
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

  /** @param {string | Record<string, any>} [given] a path, or settings @param {AnyFunction} [done] */
  setupHistory(given, done) {
    const {
      filePath,
      size,
      removeHistoryDuplicates,
      onHistoryFileLoaded = done,
    } = typeof given === 'string' ? { filePath: given } : (given ?? {});
    if (size !== undefined) Object.assign(this, { historySize: size });
    if (removeHistoryDuplicates) Object.assign(this, { removeHistoryDuplicates: true });
    require('internal/repl/history').keepHistory(this, filePath);
    if (onHistoryFileLoaded) require('internal/ticks').nextTick(onHistoryFileLoaded, null, this);
  }
}

module.exports = {
  /** @param {unknown[]} args */
  start: (...args) => new REPLServer(...args),
  writer,
  REPLServer,
  REPL_MODE_SLOPPY,
  REPL_MODE_STRICT,
  Recoverable,
  /** @param {string} code */
  isValidSyntax: (code) => require('internal/repl/input').isValidSyntax(code),
};
