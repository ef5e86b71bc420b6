'use strict';
// An error's stack as inspect shows it, and the properties that the stack does not already tell.

const { stackOf } = require('internal/stack');

/** @typedef {import('internal/inspect/inspector').Inspector} Inspector */
/** @typedef {import('internal/inspect/names').Identity} Identity */

const FRAME = '\n    at';
const SHORTEST_SHARED_RUN = 4;

/** A getter of an error may itself throw. @template T @param {() => T} read */
function attempt(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** @param {Inspector} inspector @param {any} error @returns {string} */
function rawStack(inspector, error) {
  const stack = attempt(() => (typeof error.stack === 'string' ? stackOf(error) : error.stack));
  if (stack && typeof stack === 'string') return stack;
  const heading = attempt(() => Error.prototype.toString.call(error)) ?? '[object Error]';
  if (!stack) return heading;
  inspector.ancestors.push(error);
  const shown = inspector.nested(stack, 4);
  inspector.ancestors.pop();
  return `${heading}\n    ${shown}`;
}

/** Shows the class where the error's name hides it. @param {string} stack @param {any} name @param {Identity} identity */
function withClassName(stack, name, identity) {
  if (identity.className === null) {
    const kind = /^(?:[A-Z][\w ()[\]-]+(?=:|\n {4}at)|[\w-]*Error$)/.exec(stack)?.[0];
    return identity.title(kind ?? 'Error') + stack.slice(kind?.length);
  }
  const title = identity.title('Error');
  if (typeof name !== 'string')
    return stack.replace(String(name), (shown) => `${shown} [${title}]`);
  const rest = stack.slice(name.length);
  if (!name.endsWith('Error') || !stack.startsWith(name) || !/^(:|\n|$)/.test(rest)) return stack;
  return (title.includes(name) ? title : `${title} [${name}]`) + rest;
}

/** @param {string[]} lines @param {number} start @param {string[]} others @param {number} otherStart */
function commonLength(lines, start, others, otherStart) {
  let length = 0;
  while (start + length < lines.length && lines[start + length] === others[otherStart + length])
    length++;
  return length;
}

/** @param {Inspector} inspector @param {string[]} frames @param {unknown} cause */
function foldCauseFrames(inspector, frames, cause) {
  const stack = cause instanceof Error ? rawStack(inspector, cause) : '';
  if (!stack.includes(FRAME)) return;
  const others = stack.slice(stack.indexOf(FRAME) + 1).split('\n');
  for (let at = 0; at < frames.length; at++) {
    const length = commonLength(frames, at, others, others.indexOf(frames[at]));
    if (length < SHORTEST_SHARED_RUN) continue;
    const notice = `    ... ${length - 2} lines matching cause stack trace ...`;
    frames.splice(at + 1, length - 2, inspector.style(notice, 'undefined'));
    return;
  }
}

/** Folds the repeats of recursion. @param {Inspector} inspector @param {string[]} frames */
function foldRepeats(inspector, frames) {
  for (let at = 0; at < frames.length; at++) {
    const period = frames.indexOf(frames[at], at + 1) - at;
    if (period <= 0) continue;
    const repeats = Math.floor(commonLength(frames, at + period, frames, at) / period);
    const count = repeats * period;
    if (count < 3) continue;
    const what = repeats > 1 ? `${period} lines ${repeats} times...` : 'lines ...';
    const notice = `    ... collapsed ${count} duplicate lines matching above ${what}`;
    frames.splice(at + period, count, inspector.style(notice, 'undefined'));
    at += period;
  }
}

/** Dims the runtime's frames and the working folder, and underlines packages. @param {Inspector} inspector @param {string} frame */
function colorFrame(inspector, frame) {
  if (/^ {4}at (?:[^/\\(]+ \()?node:/.test(frame)) return inspector.style(frame, 'undefined');
  const line = frame.replace(/(?<=\/node_modules\/)(@[^/]+\/)?[^/]+/g, (name) =>
    inspector.style(name, 'module'),
  );
  const folder = attempt(() => `${require('process').cwd()}/`);
  const at = folder ? line.indexOf(folder) : -1;
  if (!folder || at < 0) return line;
  const before = line.slice(0, at).replace(/\(?(file:\/\/)?$/, '');
  const dimmed = inspector.style(line.slice(before.length, at + folder.length), 'undefined');
  const after = line.slice(at + folder.length);
  const isBracketed = line[before.length] === '(' && after.endsWith(')');
  return (
    before + dimmed + (isBracketed ? after.slice(0, -1) + inspector.style(')', 'undefined') : after)
  );
}

/** @param {Inspector} inspector @param {any} error @param {string} stack */
function extraKeys(inspector, error, stack) {
  /** @param {any} key */
  const isRedundant = (key) => {
    if (inspector.options.showHidden) return false;
    if (key !== 'name' && key !== 'message') return key === 'stack';
    const value = attempt(() => error[key]);
    return typeof value !== 'string' || stack.includes(value);
  };
  const keys = inspector.keysOf(error).filter((key) => !isRedundant(key));
  if (Object.hasOwn(error, 'cause')) keys.push('cause');
  if (Object.hasOwn(error, 'errors') && Array.isArray(attempt(() => error.errors)))
    keys.push('errors');
  return [...new Set(keys)];
}

/** @param {Inspector} inspector @param {any} error @param {Identity} identity */
module.exports = function describeError(inspector, error, identity) {
  const raw = rawStack(inspector, error);
  let text = withClassName(raw, attempt(() => error.name) ?? 'Error', identity);
  // A message may itself quote a stack.
  const message = attempt(() => error.message);
  const messageAt = typeof message === 'string' ? text.indexOf(message) : -1;
  const framesAt = text.indexOf(FRAME, messageAt > 0 ? messageAt + message.length : 0);
  if (framesAt < 0) {
    text = `[${text}]`;
  } else {
    let frames = text.slice(framesAt + 1).split('\n');
    foldCauseFrames(
      inspector,
      frames,
      attempt(() => error.cause),
    );
    if (frames.length > 10) foldRepeats(inspector, frames);
    if (inspector.options.colors) frames = frames.map((frame) => colorFrame(inspector, frame));
    text = [text.slice(0, framesAt), ...frames].join('\n');
  }
  return {
    text: text.replaceAll('\n', `\n${' '.repeat(inspector.margin)}`),
    keys: extraKeys(inspector, error, raw),
  };
};
