'use strict';
// `timeout` and `breakOnSigint`.

const { codedError } = require('internal/errors');
const check = require('internal/validate');

/** @param {Record<string, any>} [options] @returns {(work: () => any) => any} */
function limitOf(options = {}) {
  check.validateObject(options, 'options');
  const { timeout, breakOnSigint = false, displayErrors = true } = options;
  if (timeout !== undefined) check.validateUint32(timeout, 'options.timeout', 1);
  check.validateBoolean(displayErrors, 'options.displayErrors');
  check.validateBoolean(breakOnSigint, 'options.breakOnSigint');
  if (timeout === undefined && !breakOnSigint) return (work) => work();
  return (work) => {
    let result;
    const keepResult = () => void (result = work());
    const ending = binding('contexts').callLimited(keepResult, timeout ?? Infinity, breakOnSigint);
    if (ending === undefined) return result;
    if (ending === 'timeout' && require('internal/builtins').isLoaded('internal/virtual_time')) {
      binding('clock').sleep(timeout);
    }
    throw ending === 'timeout'
      ? codedError(
          Error,
          'ERR_SCRIPT_EXECUTION_TIMEOUT',
          `Script execution timed out after ${timeout}ms`,
        )
      : codedError(
          Error,
          'ERR_SCRIPT_EXECUTION_INTERRUPTED',
          'Script execution was interrupted by `SIGINT`',
        );
  };
}

module.exports = { limitOf };
