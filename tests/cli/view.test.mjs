// The file that `rondo view` writes. player.test.mjs drives the page itself.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkTrace } from '../trace/check.mjs';
import { OLD_PAGE, tracesIn } from '../trace/page.mjs';
import { RONDO, rondo, scratch } from './harness.mjs';

delete process.env.DISPLAY;
delete process.env.WAYLAND_DISPLAY;

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

test('it writes NAME.html, with status 0 whatever the program gives', () => {
  const cwd = scratch({ 'src/app.js': 'console.log(process.argv[2]); process.exit(3);' });
  const { status, stdout, stderr } = rondo(['view', 'src/app.js', '-o'], { cwd });
  assert.deepEqual([status, stdout, stderr], [0, '-o\n', 'rondo: wrote app.html\n']);
  const [{ label, events, output }] = tracesIn(path.join(cwd, 'app.html'));
  checkTrace(events);
  assert.deepEqual([label, output, events.at(-1).status], ['app.js', '-o\n', 3]);
  assert.equal(rondo(['view', 'src/app.js'], { cwd }).status, 0, 'its own page may be replaced');
});

test("it does not replace someone's own NAME.html", () => {
  const cwd = scratch({ 'index.js': '', 'index.html': 'mine' });
  const { status, stderr } = rondo(['view', 'index.js'], { cwd });
  assert.deepEqual([status, read(cwd, 'index.html')], [2, 'mine']);
  assert.match(stderr, /name another file with -o/);
});

test('it opens the page only if there is a display', async () => {
  const opener = '#!/bin/sh\necho "$@" >> opened\n';
  const cwd = scratch({ 'a.js': '', 'bin/xdg-open': opener, opened: '' });
  fs.chmodSync(path.join(cwd, 'bin/xdg-open'), 0o755);
  const env = { ...process.env, PATH: path.join(cwd, 'bin') };
  rondo(['view', '-o', 'no-display.html', 'a.js'], { cwd, env });
  env.DISPLAY = ':99';
  rondo(['view', '--no-open', '-o', 'refused.html', 'a.js'], { cwd, env });
  rondo(['view', 'a.js'], { cwd, env });
  for (let tries = 0; tries < 3000 && !read(cwd, 'opened'); tries++) await sleep(10);
  assert.equal(read(cwd, 'opened'), `${path.join(cwd, 'a.html')}\n`);
});

test('source, output and file names cannot end their script', () => {
  const hostile = '</script><!--<script><img src=x onerror=alert(1)>';
  const name = '"><img src=x>.js';
  const source = `console.log(${JSON.stringify(hostile)});`;
  const cwd = scratch({ [name]: source });
  assert.equal(rondo(['view', '-o', 'a.html', name], { cwd }).status, 0);
  assert.ok(!read(cwd, 'a.html').includes('<img src=x'));
  const [{ events, output }] = tracesIn(path.join(cwd, 'a.html'));
  assert.deepEqual([output, events.find(({ e }) => e === 'file').text], [`${hostile}\n`, source]);
});

for (const [why, flags, source] of [
  ['crash', [], `process.kill(process.pid, 'SIGKILL');`],
  ['interrupt', [], `process.kill(process.ppid, 'SIGINT'); for (;;);`],
  ['timeout', ['--timeout=0.2'], 'for (;;);'],
  ['limit', ['--max-events=5'], 'setImmediate(() => {});'],
]) {
  test(`a run that is cut by ${why} gets its page`, () => {
    const cwd = scratch({ 'a.js': source });
    assert.equal(rondo(['view', ...flags, 'a.js'], { cwd }).status, 0);
    assert.equal(tracesIn(path.join(cwd, 'a.html'))[0].events.at(-1).why, why);
  });
}

for (const command of ['view', 'compare']) {
  test(`${command}: a write that fails leaves the old page whole`, () => {
    const cwd = scratch({ 'a.js': '', 'old.html': OLD_PAGE });
    const script = `ulimit -f 20; exec "$0" ${command} -o old.html a.js`;
    const { status, stderr } = spawnSync('sh', ['-c', script, RONDO], { cwd, encoding: 'utf8' });
    assert.equal(status, 2);
    assert.match(stderr, /^rondo: cannot write to old\.html: File too large\n$/);
    assert.equal(read(cwd, 'old.html'), OLD_PAGE);
    assert.deepEqual(fs.readdirSync(cwd).sort(), ['a.js', 'old.html']);
  });

  test(`${command}: being killed leaves the old page whole`, () => {
    const source = `process.kill(process.ppid, 'SIGKILL'); for (;;);`;
    const cwd = scratch({ 'a.js': source, 'old.html': OLD_PAGE });
    assert.equal(rondo([command, '-o', 'old.html', 'a.js'], { cwd }).signal, 'SIGKILL');
    assert.equal(read(cwd, 'old.html'), OLD_PAGE);
  });
}

test('a schedule names its program, for view and trace, from any folder', () => {
  const home = scratch({
    'race.js': `let first;
      require('fs').stat('.', () => console.log((first ??= 'stat')));
      setTimeout(() => (process.exitCode = (first ??= 'timer') === 'stat' ? 0 : 1), 20);`,
  });
  assert.equal(rondo(['explore', 'race.js'], { cwd: home }).status, 1);
  const [cwd, schedule] = [scratch(), path.join(home, 'race.schedule')];
  const playersWith = (...flags) => {
    assert.equal(rondo(['view', ...flags, '--schedule', schedule], { cwd }).status, 0);
    return tracesIn(path.join(cwd, 'race.html')).map(({ label, output }) => [label, output]);
  };
  const found = ['race.schedule', 'timer\n'];
  assert.deepEqual(playersWith(), [found]);
  assert.deepEqual(playersWith('--with-baseline'), [['the usual order', 'stat\n'], found]);

  const traced = rondo(['trace', '--schedule', schedule], { cwd });
  assert.equal(traced.status, 1);
  assert.match(traced.stdout, /schedule: .*fs\.stat.*\| timer\n/s);

  fs.writeFileSync(path.join(home, 'race.js'), '');
  const before = read(cwd, 'race.html');
  for (const command of ['trace', 'view']) {
    const { status, stderr } = rondo([command, '--schedule', schedule], { cwd });
    assert.match(stderr, /no longer fits/);
    assert.equal(status, 2, command);
  }
  assert.equal(read(cwd, 'race.html'), before);
});

test('bad usage is status 2, with the cause', () => {
  const cwd = scratch({ 'a.js': '' });
  for (const [args, message] of [
    [[], /needs a FILE/],
    [['missing.js'], /cannot read missing\.js/],
    [['--with-baseline', 'a.js'], /needs a --schedule/],
    [['-o', 'a.js', 'a.js'], /would replace the input/],
    [['-o', '/dev/full', 'a.js'], /No space left/],
    [['-o', '.', 'a.js'], /Is a directory/],
  ]) {
    const { status, stderr } = rondo(['view', ...args], { cwd });
    assert.equal(status, 2, args.join(' '));
    assert.match(stderr, message);
  }
  assert.deepEqual(fs.readdirSync(cwd), ['a.js']);
});
