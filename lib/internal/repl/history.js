'use strict';
// The history file: one line of input on each, the newest first.

const fs = require('fs');

/** @type {any} */
const os = require('os');

/** @param {string} path */
function readLines(path) {
  return fs.readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean);
}

/** @param {any} repl @param {string} [given] a blank one turns it off */
function keepHistory(repl, given) {
  const path = given?.trim() ?? `${os.homedir()}/.rondo_history`;
  if (path === '') return;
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
