import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from './harness.mjs';

// The collector may keep any one object, so the program forgets handles until one is collected.
const FORGET = `
  const fs = require('fs');
  process.on('uncaughtException', (error) => {
    const fd = Number(/File descriptor: (\\d+) \\(main.js\\)$/.exec(error.message)[1]);
    console.log(error.code, fs.existsSync('/proc/self/fd/' + fd));
    process.exit();
  });
  (async () => {
    for (let i = 0; i < 200; i++) {
      await fs.promises.open('main.js').then(FINISH);
      gc();
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  })();`;
const run = (finish, pause) =>
  runScript(FORGET.replace('FINISH', finish).replace('PAUSE', pause), { flags: ['--expose-gc'] });

test('a FileHandle that is collected while open is closed, and is an error', () => {
  assert.equal(run('() => {}', '20').stdout, 'ERR_INVALID_STATE false\n');
});

test('a closed FileHandle is collected in silence', () => {
  const { status, stdout } = run('(handle) => handle.close()', '0');
  assert.deepEqual([status, stdout], [0, '']);
});
