'use strict';
// Packages load this to ask whether a debugger listens, and none ever does.

const { defineMissing } = require('internal/errors');

/** The console of the debugger, which shows nothing while none is attached. */
const console = Object.fromEntries(
  `assert clear count countReset debug dir dirxml error group groupCollapsed groupEnd info log profile
  profileEnd table time timeEnd timeLog timeStamp trace warn`
    .split(/\s+/)
    .map((name) => [name, () => {}]),
);

module.exports = { url: () => undefined, close() {}, console };
defineMissing(module.exports, 'inspector', ['open', 'waitForDebugger', 'Session']);
