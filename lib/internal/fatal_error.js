'use strict';
// The report of an uncaught exception.

const { writeLine } = binding('stdio');

const STDERR = 2;

/** Each part may run the program's getters, and the report must come out whatever they do.
 * @template Result @param {...(() => Result)} ways */
function firstThatWorks(...ways) {
  // The program may have broken iterators too.
  for (let i = 0; i < ways.length; i++) {
    try {
      return ways[i]();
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

/** @typedef {import('internal/source/scripts').Place} Place */

/** How far before its end the start of a throw statement is sought. */
const MAX_THROW_LINES = 40;

/** @param {string} text */
const isExpression = (text) =>
  firstThatWorks(() => (binding('loader').checkSyntax(`(async function*(){(${text}\n)})`), text));

/**
 * The engine places a throw statement at its end. An await that passes a rejection on throws too,
 * and has no such statement.
 * @param {unknown} thrown @returns {Place | undefined}
 */
function throwStatementOf(thrown) {
  const site = binding('errors').throwSite(thrown);
  if (site === undefined) return undefined;
  const { placeOf, sourceLine } = require('internal/source/positions');
  const { file, script, line: last, column: end } = placeOf(...site);
  let after = '';
  for (let line = last; line > 0 && line > last - MAX_THROW_LINES; line--) {
    const text = (sourceLine(file, line, script) ?? '').slice(
      0,
      line === last ? end - 1 : undefined,
    );
    for (const { index } of [...text.matchAll(/\bthrow\b/g)].reverse().slice(0, 2)) {
      const operand = text.slice(index + 'throw'.length) + after;
      if (isExpression(operand.replace(/;\s*$/, '')))
        return { file, script, line, column: index + 1 };
    }
    after = `\n${text}${after}`;
  }
  return undefined;
}

/** @param {object} error @returns {Place | undefined} */
function placeMade(error) {
  const site = require('internal/stack').originOf(error);
  const place = require('internal/call_site').placeOfSite(site);
  if (place === undefined) return undefined;
  const { file, script, line, column } = place;
  const text = require('internal/source/positions').sourceLine(file, line, script) ?? '';
  const statement = /\bthrow\s+$/.exec(text.slice(0, column - 1));
  return { ...place, column: statement ? statement.index + 1 : column };
}

/** @param {Place | undefined} place */
function excerptAt(place) {
  if (place === undefined) return undefined;
  const { sourceLine } = require('internal/source/positions');
  const { mapSupport } = require('internal/source/scripts');
  const maps = mapSupport.current.enabled ? require('internal/source/map_support') : undefined;
  const original = maps?.originalOf(place);
  const originalText = original?.lineText();
  const { file, line, column } = original && originalText ? original : place;
  const text = originalText || sourceLine(file, line, place.script);
  return text && require('internal/excerpt').excerpt(file, line, text, column - 1);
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
  const place = firstThatWorks(() => throwStatementOf(thrown));
  let description = describe(thrown) ?? 'Uncaught exception: a value that cannot be shown';
  if (place && binding('startup').flags['trace-uncaught'])
    description += `\nThrown at:\n    at ${place.file}:${place.line}:${place.column}`;
  const excerpt = firstThatWorks(() => {
    const isShown = require('internal/excerpt').showsExcerpt.has(Object(thrown));
    return isShown ? undefined : excerptAt(place ?? placeMade(Object(thrown)));
  });
  print(excerpt === undefined ? description : `${excerpt}\n\n${description}`);
}

module.exports = { printFatalError, printThrown };
