'use strict';
// The text of a .env file.

const { validateString } = require('internal/validate');

/** A quoted value may span lines. Whatever follows a value on its line is a comment. */
const ASSIGNMENT =
  /^[ \t]*(?:export +)?([^#=\s][^=\n]*)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|(["'`][^\n]*|[^#\n]*))[^\n]*/gm;

/** @param {string} content @returns {Record<string, string>} */
function parseEnv(content) {
  validateString(content, 'content');
  /** @type {Map<string, string>} */
  const values = new Map();
  const text = content.replace(/^\ufeff|\r/g, '');
  for (const [, name, double, single, backtick, bare] of text.matchAll(ASSIGNMENT)) {
    values.set(name.trim(), double?.replaceAll('\\n', '\n') ?? single ?? backtick ?? bare.trim());
  }
  const sorted = [...values].sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.setPrototypeOf(Object.fromEntries(sorted), null);
}

module.exports = { parseEnv };
