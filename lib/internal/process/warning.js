'use strict';

const { nextTick } = require('internal/ticks');
const { validateString } = require('internal/validate');
const process = require('process');

const { flags } = binding('startup');

/** @typedef {Error & { code?: string, detail?: string }} Warning */

let hasShownHint = false;

/**
 * Reads either form of emitWarning's arguments: an options object, or type, code and constructor.
 * @param {any} type @param {any} code @param {any} ctor
 * @returns {{ type?: string, code?: string, ctor?: Function, detail?: unknown }}
 */
function readOptions(type, code, ctor) {
  if (typeof type === 'function') return { ctor: type };
  if (type !== null && typeof type === 'object' && !Array.isArray(type)) {
    return { type: type.type || undefined, code: type.code, ctor: type.ctor, detail: type.detail };
  }
  return typeof code === 'function' ? { type, ctor: code } : { type, code, ctor };
}

/** @param {string} message @param {ReturnType<typeof readOptions>} options */
function makeWarning(message, { type, code, ctor, detail }) {
  /** @type {Warning} */
  const warning = new Error(message);
  warning.name = type || 'Warning';
  if (code !== undefined) warning.code = code;
  if (typeof detail === 'string') warning.detail = detail;
  Error.captureStackTrace(warning, ctor ?? emitWarning);
  return warning;
}

/** @param {string | Error} warning @param {any} [type] @param {any} [code] @param {any} [ctor] */
function emitWarning(warning, type, code, ctor) {
  const options = readOptions(type, code, ctor);
  if (options.type !== undefined) validateString(options.type, 'type');
  if (options.code !== undefined) validateString(options.code, 'code');
  const error = typeof warning === 'string' ? makeWarning(warning, options) : warning;
  if (!(error instanceof Error)) {
    throw require('internal/errors').invalidArgType('warning', ['Error', 'string'], warning);
  }
  const isDeprecation = error.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const isFatal = isDeprecation && process.throwDeprecation;
  nextTick(() => {
    if (isFatal) throw error;
    process.emit('warning', error);
  });
}

/** @param {Warning} warning */
function isDisabled({ code, name }) {
  const disabled = [flags['disable-warning'] ?? []].flat();
  return disabled.some((entry) => entry === code || entry === name);
}

/** The default listener for 'warning'. @param {any} warning */
function printWarning(warning) {
  if (!(warning instanceof Error) || isDisabled(warning)) return;
  const { code, detail, name, stack } = /** @type {Warning} */ (warning);
  const isDeprecation = name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;

  const isTraced = process.traceProcessWarnings || (isDeprecation && process.traceDeprecation);
  const summary = typeof warning.toString === 'function' ? warning : `${name}: ${warning.message}`;
  const prefix = `(${process.release.name}:${process.pid}) ${code ? `[${code}] ` : ''}`;
  const lines = [`${prefix}${isTraced && stack ? stack : summary}`];
  if (typeof detail === 'string') lines.push(detail);
  if (!isTraced && !hasShownHint) {
    hasShownHint = true;
    const command = require('path').basename(process.argv0);
    const flag = isDeprecation ? '--trace-deprecation' : '--trace-warnings';
    lines.push(`(Use \`${command} ${flag} ...\` to show where the warning was created)`);
  }
  if (!redirect(`${lines.join('\n')}\n`)) require('console').error(lines.join('\n'));
}

/** As in Node, a warning that the file cannot take is printed. @param {string} text */
function redirect(text) {
  if (!flags['redirect-warnings']) return false;
  try {
    require('internal/builtins')
      .requireBuiltin('fs')
      .appendFileSync(flags['redirect-warnings'], text);
    return true;
  } catch {
    return false;
  }
}

module.exports = { emitWarning, printWarning };
