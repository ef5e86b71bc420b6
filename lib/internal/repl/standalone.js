'use strict';
// The REPL that the command line starts.

const process = require('process');
const { REPLServer, REPL_MODE_STRICT } = require('repl');

/** @type {any} */
const os = require('os');

const HISTORY_SIZE = 1000;

function run() {
  const { env } = process;
  if (env.NODE_REPL_EXTERNAL_MODULE)
    return require('internal/modules/commonjs').Module.runMain(
      require('path').resolve(env.NODE_REPL_EXTERNAL_MODULE),
    );
  process.stdout.write('Welcome to rondo. Type ".help" for more information.\n');
  const repl = new REPLServer({
    useGlobal: true,
    breakEvalOnSigint: true,
    historySize: Number(env.NODE_REPL_HISTORY_SIZE) || HISTORY_SIZE,
    replMode: env.NODE_REPL_MODE?.trim().toLowerCase() === 'strict' ? REPL_MODE_STRICT : undefined,
    terminal: Number(env.NODE_NO_READLINE) ? false : undefined,
  });
  const path =
    env.RONDO_REPL_HISTORY ?? env.NODE_REPL_HISTORY?.trim() ?? `${os.homedir()}/.rondo_history`;
  if (repl.terminal && path !== '') repl.setupHistory(path);
  repl.on('exit', () => process.exit());
}

module.exports = { run };
