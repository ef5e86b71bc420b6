// explore wakes the loop late, and Node fails in the same way when it is paused.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { rondo, scratch } from './harness.mjs';

const REPORT = `const order = [];
process.on('exit', () => {
  console.log(order.join(' '));
  process.exitCode = order.join(' ') === usual ? 0 : 1;
});`;

const CASES = {
  'two timers in one pass': {
    late: 'first second immediate',
    says: /the loop wakes 20 ms late for the 300 ms timer \(main\.js:2\)/,
    source: `const usual = 'first immediate second';
      setTimeout(() => { order.push('first'); setImmediate(() => order.push('immediate')); }, 300);
      setTimeout(() => order.push('second'), 320);`,
  },
  'a message ahead of the timer': {
    late: 'message timer',
    says: /the loop wakes \d+ ms late for the 300 ms timer \(main\.js:3\)/,
    source: `const usual = 'timer message';
      const child = require('child_process').fork('child.js', { stdio: 'ignore' });
      child.once('message', () => setTimeout(() => order.push('timer'), 300) && child.send('go'));
      child.on('message', (text) => text === 'done' && order.push('message'));`,
  },
};
const CHILD = `process.once('message', () => setTimeout(() => process.send('done', () => {
  require('fs').writeFileSync(require('os').tmpdir() + '/sent', '');
  process.disconnect();
}), 320));
process.send('ready');`;

/** Sets the timers, and stops the process as its loop is about to sleep for them. */
const PAUSE = `const { setTimeout: set } = globalThis;
const timers = [];
function setAndStop() {
  for (const [run, ms] of timers) set(run, ms);
  process.kill(process.pid, 'SIGSTOP');
}
if (!process.send) globalThis.setTimeout = (...timer) => timers.push(timer) > 1 || set(setAndStop);`;

async function until(holds) {
  for (const limit = Date.now() + 60_000; !holds(); await sleep(5)) assert.ok(Date.now() < limit);
}

for (const [name, { source, late, says }] of Object.entries(CASES)) {
  const files = { 'main.js': `${source}\n${REPORT}`, 'child.js': CHILD };

  test(`${name}: explore finds it, and it replays`, () => {
    const cwd = scratch(files);
    const report = JSON.parse(rondo(['explore', '--json', 'main.js'], { cwd }).stdout);
    assert.match(report.explanation, says);
    const { status, stdout } = rondo(['replay', report.schedule], { cwd });
    assert.deepEqual([status, stdout], [1, `${late}\n`]);
  });

  test(`${name}: Node does it when paused`, async () => {
    const cwd = scratch({ ...files, 'pause.js': PAUSE });
    const node = spawn(process.execPath, ['-r', './pause.js', 'main.js'], {
      cwd,
      env: { ...process.env, TMPDIR: cwd },
      // A stopped process can draw a SIGHUP on its whole group.
      detached: true,
    });
    const ended = Promise.all([once(node, 'exit'), node.stdout.toArray(), node.stderr.toArray()]);
    await until(() => /^State:\tT/m.test(fs.readFileSync(`/proc/${node.pid}/status`, 'utf8')));
    await sleep(350);
    if (source.includes('fork')) await until(() => fs.existsSync(path.join(cwd, 'sent')));
    node.kill('SIGCONT');
    const [[status, signal], parts, errors] = await ended;
    assert.deepEqual([status, signal, parts.join(''), errors.join('')], [1, null, `${late}\n`, '']);
  });
}
