'use strict';

const { invalidArgType, invalidArgValue } = require('internal/errors');
const { colors } = require('internal/inspect/styles');
const {
  validateBoolean,
  validateObject,
  validateOneOf,
  validateString,
} = require('internal/validate');

const NORMAL_INTENSITY = 22;
const DEFAULT_FOREGROUND = 39;

/** @param {any} format @returns {(string | number)[]} */
function codesOf(format) {
  if (typeof format !== 'string' || !format.startsWith('#')) {
    if (!colors[format]) validateOneOf(format, 'format', Object.getOwnPropertyNames(colors));
    return colors[format];
  }
  if (!/^#([\da-f]{3}){1,2}$/i.test(format)) {
    throw invalidArgValue('format', format, 'must be a valid hex color (#RGB or #RRGGBB)');
  }
  const digits = format.length === 4 ? format.replace(/\w/g, '$&$&') : format;
  const channels = [1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16));
  return [`38;2;${channels.join(';')}`, DEFAULT_FOREGROUND];
}

/** @param {any} stream */
function showsColors(stream) {
  if (
    ![stream?.on, stream?.getReader, stream?.getWriter].some(
      (method) => typeof method === 'function',
    )
  ) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }
  return require('internal/util/colors').streamShowsColors(stream);
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{ validateStream?: boolean, stream?: unknown }} [options]
 */
function styleText(format, text, options = {}) {
  validateString(text, 'text');
  validateObject(options, 'options');
  const { validateStream = true } = options;
  validateBoolean(validateStream, 'options.validateStream');
  const styles = [format]
    .flat()
    .filter((name) => name !== 'none')
    .map(codesOf);
  if (validateStream && !showsColors(options.stream ?? require('process').stdout)) return text;

  let [before, body, after] = ['', text, ''];
  for (const [onCode, offCode] of styles) {
    const [on, off] = [`\x1b[${onCode}m`, `\x1b[${offCode}m`];
    // Where nested text ends its style, ours resumes. Bold and dim add up, so they need the reset.
    const resumed = offCode === NORMAL_INTENSITY ? off + on : on;
    body = body.replaceAll(off, (_, at, whole) => (at + off.length < whole.length ? resumed : off));
    before += on;
    after = off + after;
  }
  return before + body + after;
}

module.exports = { styleText };
