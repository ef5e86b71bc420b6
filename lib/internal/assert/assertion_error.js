'use strict';

const SHOWN_LINES = 10;
const SHOWN_CHARACTERS = 512;

/** Cuts a long string for printing, as the message has already shown it. @param {unknown} value */
function abridge(value) {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n', SHOWN_LINES + 1);
  if (lines.length > SHOWN_LINES) return `${lines.slice(0, SHOWN_LINES).join('\n')}\n...`;
  // Node keeps what follows the limit, not what precedes it.
  return value.length > SHOWN_CHARACTERS ? `${value.slice(SHOWN_CHARACTERS)}...` : value;
}

class AssertionError extends Error {
  /**
   * @param {{ message?: unknown, actual?: unknown, expected?: unknown, operator?: string,
   *   stackStartFn?: Function, diff?: string }} options
   */
  constructor(options) {
    require('internal/validate').validateObject(options, 'options');
    const { message, actual, expected, operator, stackStartFn, diff = 'simple' } = options;
    const custom = message == null ? undefined : String(message);
    const { describeFailure } = require('internal/assert/message');
    super(describeFailure({ actual, expected, operator, custom, isFull: diff === 'full' }));

    this.generatedMessage = !message;
    // The stack is captured under this name, so that its first line shows the code.
    const hidden = { writable: true, configurable: true };
    Object.defineProperty(this, 'name', {
      __proto__: null,
      value: 'AssertionError [ERR_ASSERTION]',
      ...hidden,
    });
    this.code = 'ERR_ASSERTION';
    this.actual = actual;
    this.expected = expected;
    this.operator = operator;
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    Object.defineProperty(this, 'stack', { __proto__: null, value: this.stack, ...hidden });
    this.name = 'AssertionError';
    this.diff = diff;
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }

  /** @param {number} _depth @param {object} options */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options) {
    const { actual, expected } = this;
    Object.assign(this, { actual: abridge(actual), expected: abridge(expected) });
    try {
      return require('util').inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

module.exports = { AssertionError };
