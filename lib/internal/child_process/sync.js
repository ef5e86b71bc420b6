'use strict';
// spawnSync, execFileSync and execSync. The waiting is done in src/bindings/child/sync.c.

const { Buffer } = require('buffer');
const { invalidArgType } = require('internal/errors');
const { signalName } = require('internal/signal_numbers');
const { readStdio } = require('internal/child_process/stdio');
const {
  readExecFileArguments,
  readLimits,
  readShellOptions,
  readSpawnArguments,
  spawnError,
  toCommand,
} = require('internal/child_process/options');

const native = binding('child');

/** @typedef {Record<string, any>} Options */

/** @param {Options} options @returns {ArrayBufferView | undefined} */
function readInput({ input, encoding }) {
  if (!input) return undefined;
  if (ArrayBuffer.isView(input)) return input;
  if (typeof input === 'string')
    return Buffer.from(input, encoding === 'buffer' ? 'utf8' : encoding);
  const types = ['Buffer', 'TypedArray', 'DataView', 'string'];
  throw invalidArgType('options.stdio[0]', types, input);
}

/** @param {ArrayBuffer | null} bytes @param {any} encoding */
function decode(bytes, encoding) {
  const buffer = bytes && Buffer.from(bytes);
  return buffer && encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

/** @param {unknown} file @param {unknown} [args] @param {unknown} [options] @returns {Options} */
function spawnSync(file, args, options) {
  const given = readSpawnArguments(file, args, options);
  const { timeout, maxBuffer, killSignal } = readLimits(given);
  const { fds } = readStdio(given.stdio, true);
  const input = readInput(given);
  const command = toCommand(given, fds);
  const outcome = native.spawnSync(command, input, timeout, maxBuffer || Infinity, killSignal);
  const { pid, error } = outcome;
  if (pid) binding('notes').noteChild(given.args.join(' '), pid);
  const output = pid ? outcome.output.map((bytes) => decode(bytes, given.encoding)) : null;
  return {
    ...(error ? { error: spawnError(error, 'spawnSync', given) } : {}),
    status: pid && !outcome.signal ? outcome.status : null,
    signal: signalName(outcome.signal),
    output,
    pid,
    stdout: output?.[1],
    stderr: output?.[2],
  };
}

/** @param {string} line what ran, for the message @param {Options} result @param {Options} options */
function outputOrThrow(line, result, options) {
  const { stderr } = result;
  if (!options.stdio && stderr?.length) require('process').stderr.write(stderr);
  if (!result.error && result.status === 0) return result.stdout;
  const message = `Command failed: ${line}${stderr?.length ? `\n${stderr}` : ''}`;
  throw Object.assign(result.error ?? new Error(message), result);
}

/** @param {unknown} file @param {unknown} [args] @param {unknown} [options] */
function execFileSync(file, args, options) {
  const given = readExecFileArguments(args, options, undefined);
  const result = spawnSync(file, given.args, given.options);
  const line = [given.options.argv0 || file, ...given.args].join(' ');
  return outputOrThrow(line, result, given.options);
}

/** @param {string} command @param {unknown} [options] */
function execSync(command, options) {
  const given = readShellOptions(command, options);
  return outputOrThrow(command, spawnSync(command, given), given);
}

module.exports = { execFileSync, execSync, spawnSync };
