'use strict';
// The report of an uncaught exception.

const { writeLine } = binding('stdio');

const STDERR = 2;

/** Each part may run the program's getters, and the report must come out whatever they do.
 * @param {...(() => string | undefined)} ways */
function firstThatWorks(...ways) {
  for (const way of ways) {
    try {
      return way();
    } catch {
      continue;
    }
  }
  return undefined;
}

/** A message may have colours of the program's own, so only the names of files are changed. @param {string} report */
function withSafeNames(report) {
  const { asText } = require('internal/excerpt');
  const { scripts } = require('internal/source/scripts');
  const names = [...scripts.keys(), ...binding('startup').args.slice(0, 1)];
  return names.reduce((text, name) => text.replaceAll(name, () => asText(name)), report);
}

/** @param {object} error */
function excerptOf(error) {
  const site = require('internal/stack').originOf(error);
  if (site === undefined) return undefined;
  const [file, line] = [site.getFileName(), site.getLineNumber()];
  const text = require('internal/source/scripts').sourceLine(file, line);
  if (text === undefined) return undefined;
  const column = site.getColumnNumber() - 1;
  const statement = /\bthrow\s+$/.exec(text.slice(0, column));
  return require('internal/excerpt').excerpt(file, line, text, statement?.index ?? column);
}

/** @param {object} thrown */
function inspectThrown(thrown) {
  const text = require('util').inspect(thrown, { customInspect: false, depth: 5 });
  // An error with no frames, as from a file that never started, is put in brackets.
  const stack = require('internal/stack').stackOf(thrown);
  return text.startsWith(`[${stack}]`) ? stack + text.slice(`[${stack}]`.length) : text;
}

/** @param {any} thrown */
function describe(thrown) {
  if (Object(thrown) !== thrown) return String(thrown);
  return firstThatWorks(
    () => inspectThrown(thrown),
    () => `${require('internal/stack').stackOf(thrown) ?? thrown}`,
    () => `${thrown.name}: ${thrown.message}`,
  );
}

/** @param {string} report */
const print = (report) => writeLine(STDERR, firstThatWorks(() => withSafeNames(report)) ?? report);

/** As a browser's console has it, with no excerpt. @param {string} prefix @param {unknown} thrown */
const printThrown = (prefix, thrown) =>
  print(prefix + (describe(thrown) ?? 'a value that cannot be shown'));

/** @param {unknown} thrown */
function printFatalError(thrown) {
  const description = describe(thrown) ?? 'Uncaught exception: a value that cannot be shown';
  const excerpt = firstThatWorks(() => {
    const isShown = require('internal/excerpt').showsExcerpt.has(Object(thrown));
    return isShown ? undefined : excerptOf(Object(thrown));
  });
  print(excerpt === undefined ? description : `${excerpt}\n\n${description}`);
}

module.exports = { printFatalError, printThrown };
