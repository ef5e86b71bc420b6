'use strict';
// Logging that NODE_DEBUG turns on.

const process = require('process');

const wanted = (process.env.NODE_DEBUG ?? '').replace(/[^\w,*]/g, '\\$&');
const ENABLED = wanted
  ? new RegExp(`^(${wanted.replaceAll('*', '.*').replaceAll(',', '|')})$`, 'i')
  : undefined;

/** @param {string} section @param {unknown[]} args */
function print(section, args) {
  const { inspect } = require('internal/inspect/inspect');
  const { formatList } = require('internal/util/format');
  const colors = require('internal/util/colors').streamShowsColors(process.stderr);
  const pid = inspect(process.pid, { colors });
  process.stderr.write(`${section} ${pid}: ${formatList({ colors }, args)}\n`);
}

/** @param {string} name @param {(log: AnyFunction) => void} [onFirstUse] */
function debuglog(name, onFirstUse) {
  const section = String(name).toUpperCase();
  const enabled = ENABLED?.test(section) ?? false;
  let pending = typeof onFirstUse === 'function' ? onFirstUse : undefined;
  let mustWarn = enabled && (section === 'HTTP' || section === 'HTTP2');

  function warnOfSecrets() {
    mustWarn = false;
    process.emitWarning(
      `Setting the NODE_DEBUG environment variable to '${section.toLowerCase()}' can expose ` +
        'sensitive data (such as passwords, tokens and authentication headers) in the resulting log.',
    );
  }

  /** @param {...unknown} args */
  function logger(...args) {
    const callback = pending;
    pending = undefined;
    if (mustWarn) warnOfSecrets();
    callback?.(logger);
    if (enabled) print(section, args);
  }
  return Object.defineProperty(logger, 'enabled', {
    __proto__: null,
    get: () => enabled,
    enumerable: true,
    configurable: true,
  });
}

module.exports = { debug: debuglog, debuglog };
