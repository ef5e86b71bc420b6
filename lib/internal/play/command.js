'use strict';
// `rondo play`, once src/cli/play.c has checked the line.

const fs = require('fs');
const os = require('os');
const { join } = require('path');
const process = require('process');
const { spawn } = require('internal/child_process/child');
const { asText } = require('internal/excerpt');
const { readOpenFile } = require('internal/play/open_file');
const { Playground } = require('internal/play/server');
const { args, flags } = binding('startup');

const STATUS_ERROR = 2;

/** @param {string} message */
const complain = (message) => process.stderr.write(`rondo: ${asText(message)}\n`);

/** Other users can read a command line, so the URL goes by way of a private file. @param {string} url */
function openInBrowser(url) {
  const folder = fs.mkdtempSync(join(os.tmpdir(), 'rondo-play-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  const door = fs.realpathSync(folder) + '/playground.html';
  fs.writeFileSync(door, `<!doctype html><meta http-equiv="refresh" content="0;url=${url}">\n`);
  spawn('xdg-open', [door], { detached: true, stdio: 'ignore' })
    .on('error', (/** @type {Error} */ error) =>
      complain(`open it in a browser yourself: ${error.message}`),
    )
    .unref();
}

async function serve() {
  const file = args.length > 0 ? fs.realpathSync(args[0]) : undefined;
  if (file !== undefined) readOpenFile(file);
  const playground = new Playground(file);
  const url = await playground.listen(Number(flags.port ?? 0));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => playground.close());
  process.stdout.write(`${url}\n`);
  complain(
    'the playground is at that URL, which lets whoever has it run code as you. Ctrl-C ends it',
  );
  if (!flags['no-open'] && (process.env.DISPLAY || process.env.WAYLAND_DISPLAY)) openInBrowser(url);
}

function runCommand() {
  serve().catch((error) => {
    complain(`cannot start the playground: ${error.message}`);
    process.exit(STATUS_ERROR);
  });
}

module.exports = { runCommand };
