'use strict';

const { codedError } = require('internal/errors');
const { validateInteger, validateObject, validateOneOf } = require('internal/validate');

/** @param {any} stream @param {string} name */
function validateWritable(stream, name) {
  if (typeof stream?.write === 'function') return;
  const message = `Console expects a writable stream instance for ${name}`;
  throw codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
}

/** @param {any} inspectOptions @param {unknown} colorMode */
function validateInspectOptions(inspectOptions, colorMode) {
  validateObject(inspectOptions, 'options.inspectOptions');
  const all = inspectOptions instanceof Map ? [...inspectOptions.values()] : [inspectOptions];
  if (colorMode === undefined || all.every(({ colors }) => colors === undefined)) return;
  const message =
    'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
  throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
}

/** The checked options of `new Console(options)` or `new Console(stdout, stderr, ignoreErrors)`. @param {any[]} args */
module.exports = function readOptions([first, second, third]) {
  const isPositional = !first || typeof first.write === 'function';
  const given = isPositional ? { stdout: first, stderr: second, ignoreErrors: third } : first;
  const { stdout, stderr = stdout, ignoreErrors = true, inspectOptions } = given;
  const { colorMode = 'auto', groupIndentation = 2 } = given;
  validateWritable(stdout, 'stdout');
  validateWritable(stderr, 'stderr');
  validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  if (inspectOptions !== undefined) validateInspectOptions(inspectOptions, given.colorMode);
  return {
    stdout,
    stderr,
    ignoreErrors: Boolean(ignoreErrors),
    colorMode,
    groupIndentation,
    inspectOptions,
  };
};
