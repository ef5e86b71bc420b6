'use strict';
// The global console and the Console class.

const { StandardOutput, StreamOutput } = require('internal/console/outputs');
const hooks = require('internal/record/hooks');

/** @typedef {InstanceType<typeof StreamOutput>} Output */

const STATE = Symbol('state');
const COLORED = { colors: true };
const hidden = { writable: true, configurable: true };

/** @type {((options: object | undefined, args: unknown[]) => string) | undefined} */
let formatList;

/** @param {string} message */
const warn = (message) => require('process').emitWarning(message);

class State {
  indentation = '';
  groupWidth = 2;
  /** @type {boolean | 'auto'} */
  colorMode = 'auto';
  /** @type {((output: Output) => any) | undefined} */
  inspectOptionsOf;
  /** @type {Map<string, number>} */
  counts = new Map();
  /** @type {Map<string, bigint>} */
  startTimes = new Map();

  /** @param {Output} out @param {Output} err */
  constructor(out, err) {
    this.out = out;
    this.err = err;
  }

  /** @param {Output} output */
  optionsFor(output) {
    const colors = this.colorMode === 'auto' ? output.showsColors() : this.colorMode;
    const given = this.inspectOptionsOf?.(output);
    if (given) return given.colors === undefined ? { ...given, colors } : given;
    return colors ? COLORED : undefined;
  }

  /** @param {Output} output @param {unknown[]} args */
  format(output, args) {
    if (args.length === 1 && typeof args[0] === 'string') return args[0];
    formatList ??= require('internal/util/format').formatList;
    return formatList(this.optionsFor(output), args);
  }

  /** @param {Output} output @param {unknown[]} args */
  print(output, args) {
    const text = this.format(output, args);
    const { indentation } = this;
    output.write(indentation ? indentation + text.replaceAll('\n', `\n${indentation}`) : text);
  }
}

/** @typedef {Record<string, AnyFunction> & { [STATE]: State }} Self */

/** @param {Self} self @param {string} label @param {string} method @param {unknown[]} data */
function logElapsed(self, label, method, data) {
  const start = self[STATE].startTimes.get(label);
  if (start === undefined) return warn(`No such label '${label}' for console.${method}()`);
  const elapsedMs = Number(require('process').hrtime.bigint() - start) / 1e6;
  self.log('%s: %s', label, require('internal/console/duration')(elapsedMs), ...data);
}

/** @type {Record<string, AnyFunction> & ThisType<Self>} */
const methods = {
  log(...args) {
    hooks.channels?.get('console.log')?.publish(args);
    this[STATE].print(this[STATE].out, args);
  },
  info(...args) {
    hooks.channels?.get('console.info')?.publish(args);
    this[STATE].print(this[STATE].out, args);
  },
  debug(...args) {
    hooks.channels?.get('console.debug')?.publish(args);
    this[STATE].print(this[STATE].out, args);
  },
  warn(...args) {
    hooks.channels?.get('console.warn')?.publish(args);
    this[STATE].print(this[STATE].err, args);
  },
  error(...args) {
    hooks.channels?.get('console.error')?.publish(args);
    this[STATE].print(this[STATE].err, args);
  },
  dir(value, options) {
    const state = this[STATE];
    const merged = { customInspect: false, ...state.optionsFor(state.out), ...options };
    state.print(state.out, [require('internal/inspect/inspect').inspect(value, merged)]);
  },
  time(label = 'default') {
    const { startTimes } = this[STATE];
    if (startTimes.has(`${label}`)) warn(`Label '${label}' already exists for console.time()`);
    else startTimes.set(`${label}`, require('process').hrtime.bigint());
  },
  timeEnd(label = 'default') {
    logElapsed(this, `${label}`, 'timeEnd', []);
    this[STATE].startTimes.delete(`${label}`);
  },
  timeLog(label = 'default', ...data) {
    logElapsed(this, `${label}`, 'timeLog', data);
  },
  trace(...args) {
    const holder = { name: 'Trace', message: this[STATE].format(this[STATE].err, args), stack: '' };
    Error.captureStackTrace(holder, methods.trace);
    this.error(holder.stack);
  },
  assert(condition, ...args) {
    if (condition) return;
    if (typeof args[0] === 'string') this.warn(`Assertion failed: ${args[0]}`, ...args.slice(1));
    else this.warn('Assertion failed', ...args);
  },
  clear() {
    const stream = this[STATE].out.stream();
    if (!stream.isTTY || require('process').env.TERM === 'dumb') return;
    stream.write('\x1b[1;1H');
    stream.write('\x1b[0J');
  },
  count(label = 'default') {
    const { counts } = this[STATE];
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    this.log(`${label}: ${count}`);
  },
  countReset(label = 'default') {
    if (!this[STATE].counts.delete(`${label}`)) warn(`Count for '${label}' does not exist`);
  },
  group(...label) {
    if (label.length > 0) this.log(...label);
    this[STATE].indentation += ' '.repeat(this[STATE].groupWidth);
  },
  groupEnd() {
    this[STATE].indentation = this[STATE].indentation.slice(this[STATE].groupWidth);
  },
  table(data, columns) {
    if (columns !== undefined) require('internal/validate').validateArray(columns, 'properties');
    if (data === null || typeof data !== 'object') this.log(data);
    else
      this.log(
        require('internal/console/table')(data, columns, this[STATE].optionsFor(this[STATE].out)),
      );
  },
  dirxml(...args) {
    this[STATE].print(this[STATE].out, args);
  },
  groupCollapsed(...label) {
    methods.group.apply(this, label);
  },
};

/** Methods are bound, since programs pass them around. @param {any} self @param {State} state */
function setUp(self, state, source = self) {
  Object.defineProperty(self, STATE, { __proto__: null, value: state });
  Object.defineProperty(self, Symbol.toStringTag, {
    __proto__: null,
    value: 'console',
    configurable: true,
  });
  for (const name of Object.keys(methods)) {
    self[name] = Object.defineProperty(source[name].bind(self), 'name', {
      __proto__: null,
      value: name,
    });
  }
  for (const [name, output] of Object.entries({ _stdout: state.out, _stderr: state.err })) {
    Object.defineProperty(self, name, {
      __proto__: null,
      configurable: true,
      get: () => output.stream(),
      set(stream) {
        output.target = stream;
      },
    });
  }
  Object.defineProperty(self, '_times', { __proto__: null, value: state.startTimes, ...hidden });
}

/** A function, as programs call it without `new`. @this {any} @param {...any} args @returns {any} */
function Console(...args) {
  if (!(this instanceof Console) || this === console) return Reflect.construct(Console, args);
  const options = require('internal/console/options')(args);
  const { stdout, stderr, ignoreErrors, inspectOptions } = options;
  const state = new State(
    new StreamOutput(stdout, ignoreErrors),
    new StreamOutput(stderr, ignoreErrors),
  );
  state.colorMode = options.colorMode;
  state.groupWidth = options.groupIndentation;
  state.inspectOptionsOf = (output) =>
    inspectOptions instanceof Map ? inspectOptions.get(output.stream()) : inspectOptions;
  setUp(this, state);
}
Object.assign(Console.prototype, methods);
Object.defineProperty(Console, Symbol.hasInstance, {
  value: (/** @type {any} */ value) =>
    value?.[STATE] !== undefined || Object.prototype.isPrototypeOf.call(Console.prototype, value),
});

// The standard asks for an empty prototype of the console's own.
const console = Object.create({});
setUp(
  console,
  new State(new StandardOutput(1, 'stdout'), new StandardOutput(2, 'stderr')),
  methods,
);

// The rest speak to an attached inspector. With none, as in Node, they show nothing.
module.exports = Object.assign(console, {
  Console,
  profile() {},
  profileEnd() {},
  timeStamp() {},
  context: () => Object.fromEntries(Object.keys(methods).map((name) => [name, () => {}])),
  createTask: () => ({ run: (/** @type {AnyFunction} */ task) => task() }),
});
