'use strict';
// Nothing ends a page, so its status is 0. But explore and its replays judge a run by the status.

const EXIT_FAILED = 1;

function notePageFailure() {
  if (binding('notes').isExplored()) binding('scope').setExitStatus(EXIT_FAILED);
}

/** The console, in which a failed assertion is a failure of the page. */
function makePageConsole() {
  const console = require('console');
  const report = console.assert;
  return Object.assign(console, {
    /** @param {unknown[]} args */
    assert(condition = false, ...args) {
      if (!condition) notePageFailure();
      report(condition, ...args);
    },
  });
}

module.exports = { makePageConsole, notePageFailure };
