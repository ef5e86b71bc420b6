'use strict';
// The REPL that the command line starts.

const process = require('process');
const { REPLServer } = require('repl');

/** @type {any} */
const os = require('os');

const HISTORY_SIZE = 1000;

function run() {
  process.stdout.write('Welcome to rondo. Type ".help" for more information.\n');
  const repl = new REPLServer({
    useGlobal: true,
    breakEvalOnSigint: true,
    historySize: HISTORY_SIZE,
  });
  const path = process.env.RONDO_REPL_HISTORY ?? `${os.homedir()}/.rondo_history`;
  if (repl.terminal && path !== '') repl.setupHistory(path);
  repl.on('exit', () => process.exit());
}

module.exports = { run };
