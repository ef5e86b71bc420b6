'use strict';
// The REPL that the command line starts.

const process = require('process');
const { REPLServer, REPL_MODE_STRICT } = require('repl');
const { STANDALONE } = require('internal/repl/evaluate');

const HISTORY_SIZE = 1000;
const EXIT_BAD_OPTION = 9;

function run() {
  const { env } = process;
  if (env.NODE_REPL_EXTERNAL_MODULE)
    return require('internal/modules/commonjs').Module.runMain(
      require('path').resolve(env.NODE_REPL_EXTERNAL_MODULE),
    );
  if (binding('startup').flags['input-type'] !== undefined) {
    process.stderr.write('Cannot specify --input-type for REPL\n');
    process.exit(EXIT_BAD_OPTION);
  }
  process.stdout.write(
    `Welcome to rondo v${process.versions.rondo}.\nType ".help" for more information.\n`,
  );
  const repl = new REPLServer({
    [STANDALONE]: true,
    useGlobal: true,
    breakEvalOnSigint: true,
    historySize: Number(env.NODE_REPL_HISTORY_SIZE) || HISTORY_SIZE,
    replMode: env.NODE_REPL_MODE?.trim().toLowerCase() === 'strict' ? REPL_MODE_STRICT : undefined,
    terminal: Number(env.NODE_NO_READLINE) ? false : undefined,
  });
  if (repl.terminal) repl.setupHistory(env.RONDO_REPL_HISTORY ?? env.NODE_REPL_HISTORY);
  repl.on('exit', () => process.exit());
}

module.exports = { run };
