'use strict';
// Puts an object's entries on one line, on a line each, or in a grid.

/** @typedef {import('internal/inspect/inspector').Inspector} Inspector */
/** @typedef {import('internal/inspect/shapes').Shape} Shape */

const GAP = ', '.length;
/** A single line leaves this much room for its key. */
const KEY_ALLOWANCE = 10;
const GRID_MIN_ENTRIES = 7;
const GRID_MAX_COLUMNS = 15;
/** A character is about this much taller than wide, and a grid should look square. */
const CHARACTER_ASPECT = 2.5;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** `join` would copy the text of a nested value once for each level above it. @param {string[]} parts @param {string} gap */
const chain = (parts, gap) =>
  parts.reduce((text, part, at) => (at > 0 ? text + gap + part : part), '');

/** @param {Inspector} inspector @param {string[]} entries @param {number} taken */
function fits({ options }, entries, taken) {
  let length = taken + entries.length;
  for (const entry of entries) {
    length += (options.colors ? entry.replace(/\x1b\[\d\d?m/g, '') : entry).length;
  }
  return length <= options.breakLength;
}

/** @param {Inspector} inspector @param {number[]} widths @param {number} entryCount */
function countColumns({ options, margin }, widths, entryCount) {
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  const cell = widest + GAP;
  const total = sum(widths) + GAP * widths.length;
  const isLopsided = total / cell <= 5 && widest > 6;
  if (isLopsided || cell * 3 + margin >= options.breakLength) return 1;
  const typicalCell = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  return Math.min(
    Math.round(Math.sqrt(CHARACTER_ASPECT * typicalCell * widths.length) / typicalCell),
    Math.floor((options.breakLength - margin) / cell),
    Number(options.compact) * 4,
    GRID_MAX_COLUMNS,
  );
}

/** The rows of a list, or the entries if no grid suits them. @param {Inspector} inspector @param {string[]} entries @param {any} list */
function toRows(inspector, entries, list) {
  const { displayWidth } = require('internal/util/terminal_text');
  const cells = inspector.itemLimit < entries.length ? entries.slice(0, -1) : entries;
  const widths = cells.map(displayWidth);
  const columns = countColumns(inspector, widths, entries.length);
  if (columns <= 1) return entries;

  const columnWidths = Array(columns).fill(0);
  widths.forEach(
    (width, at) => (columnWidths[at % columns] = Math.max(columnWidths[at % columns], width)),
  );
  const alignsRight = entries.every((_, at) => ['number', 'bigint'].includes(typeof list[at]));
  const rows = [];
  for (let start = 0; start < cells.length; start += columns) {
    const row = cells.slice(start, start + columns).map((cell, column, all) => {
      const padding = ' '.repeat(columnWidths[column] - widths[start + column]);
      if (column === all.length - 1) return alignsRight ? padding + cell : cell;
      return alignsRight ? `${padding}${cell}, ` : `${cell}, ${padding}`;
    });
    rows.push(row.join(''));
  }
  return rows.concat(entries.slice(cells.length));
}

/** The style of `compact: true`. @param {Inspector} inspector @param {Shape} shape @param {string[]} entries */
function arrangeTightly(inspector, { label, open, close }, entries) {
  const head = label ? `${open} ${label}` : open;
  if (!label.includes('\n') && fits(inspector, entries, 0))
    return `${head} ${entries.join(', ')} ${close}`;
  const newline = `\n${' '.repeat(inspector.margin + 2)}`;
  return `${head}${head.length === 1 ? ' ' : newline}${chain(entries, `,${newline}`)} ${close}`;
}

/**
 * @param {Inspector} inspector
 * @param {Shape} shape
 * @param {string[]} entries
 * @param {number} height how many levels of objects the last nested entry has
 */
function arrange(inspector, shape, entries, height) {
  const { margin, options } = inspector;
  const { compact } = options;
  if (compact === true) return arrangeTightly(inspector, shape, entries);
  const { label, open, close, list } = shape;
  const head = label ? `${label} ${open}` : open;
  let rows = entries;
  if (typeof compact === 'number' && compact >= 1) {
    if (list && entries.length >= GRID_MIN_ENTRIES) rows = toRows(inspector, entries, list);
    const taken = entries.length + margin + open.length + label.length + KEY_ALLOWANCE;
    if (height < compact && rows === entries && fits(inspector, entries, taken)) {
      const line = entries.join(', ');
      if (!line.includes('\n') && !label.includes('\n')) return `${head} ${line} ${close}`;
    }
  }
  const newline = `\n${' '.repeat(margin)}`;
  return `${head}${newline}  ${chain(rows, `,${newline}  `)}${newline}${close}`;
}

module.exports = { arrange };
