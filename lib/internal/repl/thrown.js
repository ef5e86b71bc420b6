'use strict';
// How the REPL shows what was thrown.

const { cutFrames, stackOf } = require('internal/stack');
const { isNativeError } = require('util/types');

const INPUT_FRAME = /^REPL\d+:\d+:\d+$/;
const FRAME_LINE = /^\s+(?:\x1b\[\d+m\s*)?at (.*?)(?:\x1b\[\d+m)?$/;
const ERROR_LINE = /^(?:[A-Z]\w*)?Error\b/;
const WIDTH = 80;

/** The frame of the input itself says nothing, and those below it are the REPL's own.
 * @param {string[]} frames */
function countShown(frames) {
  const input = frames.findLastIndex((frame) => INPUT_FRAME.test(frame));
  if (input >= 0) return input;
  return frames.some((frame) => frame.includes('node:repl:')) ? 0 : frames.length;
}

/** For a stack with more in it, such as an excerpt. @param {string} stack */
function cutText(stack) {
  const lines = stack.split('\n');
  const first = lines.findLastIndex((line) => !FRAME_LINE.test(line)) + 1;
  const frames = lines.slice(first).map((line) => line.replace(FRAME_LINE, '$1'));
  return lines.slice(0, first + countShown(frames)).join('\n');
}

/** @param {Error} error @param {(value: unknown) => string} write */
function describeError(error, write) {
  if (!cutFrames(error, countShown) && typeof stackOf(error) === 'string')
    Reflect.set(error, 'stack', cutText(stackOf(error)).replace(/^REPL\d+:\d+\n/, ''));
  const [text, stack] = [write(error), stackOf(error)];
  // An error with no frames is put in brackets.
  return text.startsWith(`[${stack}]`) ? stack + text.slice(stack.length + 2) : text;
}

/** @param {unknown} thrown @param {(value: unknown) => string} write */
function describeThrown(thrown, write) {
  let lines = ['a value that cannot be shown'];
  try {
    lines = (isNativeError(thrown) ? describeError(Object(thrown), write) : write(thrown)).split(
      '\n',
    );
  } catch {
    // Showing a value runs the program's code, which may throw again.
  }
  // The excerpt of a syntax error goes above.
  const heading = lines.findIndex((line) => ERROR_LINE.test(line));
  const at = Math.max(heading, 0);
  const isShort = heading < 0 ? lines.length === 1 : lines[at].length <= WIDTH;
  lines[at] = `Uncaught${isShort ? ' ' : ':\n'}${lines[at]}`;
  return `${lines.join('\n')}\n`;
}

module.exports = { describeThrown };
