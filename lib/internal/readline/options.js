'use strict';
// The arguments of createInterface.

const check = require('internal/validate');

const MIN_CRLF_DELAY_MS = 100;

/** @param {string} name @param {unknown} value */
const invalid = (name, value) => require('internal/errors').invalidArgValue(name, value);

/** The properties that an Interface starts with. @param {any[]} args options, or four of them in a row */
function settingsOf(args) {
  const [first, ...rest] = args;
  const options = first?.input
    ? first
    : { input: first, output: rest[0], completer: rest[1], terminal: rest[2] };
  const { input, output, completer, signal, prompt = '> ' } = options;
  const { escapeCodeTimeout = 500, history = [], historySize = 30, tabSize = 8 } = options;
  check.validateUint32(tabSize, 'tabSize', 1);
  if (!Number.isFinite(escapeCodeTimeout)) {
    throw invalid('input.escapeCodeTimeout', escapeCodeTimeout);
  }
  if (signal) check.validateAbortSignal(signal, 'options.signal');
  check.validateArray(history, 'history');
  check.validateNumber(historySize, 'size', 0);
  if (completer !== undefined && typeof completer !== 'function') {
    throw invalid('completer', completer);
  }
  const properties = {
    input,
    output,
    completer,
    terminal: Boolean(options.terminal === undefined ? output?.isTTY : options.terminal),
    crlfDelay: Math.max(MIN_CRLF_DELAY_MS, options.crlfDelay || 0),
    escapeCodeTimeout,
    tabSize,
    history,
    historySize,
    removeHistoryDuplicates: Boolean(options.removeHistoryDuplicates),
  };
  return { properties, prompt, signal };
}

module.exports = { settingsOf };
