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

/** Keeps a file's name or line from steering the terminal. @param {string} text */
const asText = (text) =>
  text.replace(/[^\t\n -~\xa0-\uffff]/g, (control) => {
    return `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`;
  });

/** @param {object} error */
function excerptOf(error) {
  const site = require('internal/stack').originOf(error);
  if (site === undefined) return undefined;
  const [file, line] = [site.getFileName(), site.getLineNumber()];
  const text = require('internal/call_site').sourceLine(file, line);
  if (text === undefined) return undefined;
  const column = site.getColumnNumber() - 1;
  const statement = /\bthrow\s+$/.exec(text.slice(0, column));
  return require('internal/excerpt').excerpt(file, line, text, statement?.index ?? column);
}

/** @param {any} thrown */
function describe(thrown) {
  if (Object(thrown) !== thrown) return String(thrown);
  return firstThatWorks(
    () => require('util').inspect(thrown, { customInspect: false, depth: 5 }),
    () => `${require('internal/stack').stackOf(thrown) ?? thrown}`,
    () => `${thrown.name}: ${thrown.message}`,
  );
}

/** @param {unknown} thrown */
function printFatalError(thrown) {
  const description = describe(thrown) ?? 'Uncaught exception: a value that cannot be shown';
  const excerpt = firstThatWorks(() => {
    const isShown = require('internal/excerpt').showsExcerpt.has(Object(thrown));
    return isShown ? undefined : excerptOf(Object(thrown));
  });
  const report = excerpt === undefined ? description : `${excerpt}\n\n${description}`;
  writeLine(STDERR, firstThatWorks(() => asText(report.replaceAll('\r\n', '\n'))) ?? report);
}

module.exports = { printFatalError };
