'use strict';
// The history file: one line of input on each, the newest first.

const fs = require('fs');

/** @param {string} path */
function readLines(path) {
  return fs.readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean);
}

/** @param {any} repl @param {string} path */
function keepHistory(repl, path) {
  /** @param {() => void} work */
  const attempt = (work) => {
    try {
      work();
    } catch (error) {
      repl.output.write(`The history will not be kept: ${error.message}\n`);
      repl.off('history', onHistory);
    }
  };
  // The file is read again for each line, so that two REPLs keep each other's.
  const save = (/** @type {string} */ line) => {
    const lines = readLines(path);
    if (lines[0] === line) return;
    fs.writeFileSync(path, `${[line, ...lines].slice(0, repl.historySize).join('\n')}\n`);
  };
  const onHistory = (/** @type {string[]} */ [line]) => line && attempt(() => save(line));
  repl.on('history', onHistory);
  attempt(() => {
    // People type secrets.
    fs.appendFileSync(path, '', { mode: 0o600 });
    repl.history = readLines(path).slice(0, repl.historySize);
  });
}

module.exports = { keepHistory };
