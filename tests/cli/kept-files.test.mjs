// No command replaces a file that is not its own kind of output, or leaves a draft behind.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, scratch } from './harness.mjs';

const RACE = `let hasRead = false;
require('fs').stat('.', () => (hasRead = true));
setTimeout(() => (process.exitCode = hasRead ? 0 : 1), 50);`;
const COMMANDS = {
  trace: ['trace'],
  doctor: ['doctor'],
  view: ['view', '--no-open'],
  compare: ['compare'],
  explore: ['explore', '--jobs=1'],
};
const OTHERS = {
  'app.js': 'module.exports = \'<script type="application/x-rondo-trace"\';\n',
  'findings.json': '{"findings":[]}\n',
  'index.html': '<!doctype html><title>Mine</title>\n',
};
const read = (cwd, name) => fs.readFileSync(path.join(cwd, name), 'utf8');

for (const [name, command] of Object.entries(COMMANDS)) {
  test(`${name} refuses other files, and links to them, before the program runs`, () => {
    const cwd = scratch({ ...OTHERS, 'main.js': "require('fs').writeFileSync('ran', '');" });
    fs.symlinkSync('app.js', path.join(cwd, 'soft'));
    fs.linkSync(path.join(cwd, 'app.js'), path.join(cwd, 'hard'));
    for (const out of [...Object.keys(OTHERS), 'soft', 'hard']) {
      const { status, stderr } = rondo([...command, '-o', out, 'main.js'], { cwd });
      assert.equal(status, 2);
      assert.match(stderr, new RegExp(`${out} exists and is not a \\w+ of rondo's`));
    }
    for (const [file, text] of Object.entries(OTHERS)) assert.equal(read(cwd, file), text);
    assert.ok(!fs.existsSync(path.join(cwd, 'ran')));
  });
}

for (const command of [
  ...Object.values(COMMANDS),
  ['trace', '--format=jsonl'],
  ['trace', '--format=perfetto'],
  ['doctor', '--json'],
]) {
  test(`${command.join(' ')} replaces an empty file, and then its own output`, () => {
    const cwd = scratch({ 'main.js': RACE, out: '' });
    rondo([...command, '-o', 'out', 'main.js'], { cwd });
    assert.notEqual(read(cwd, 'out'), '');
    fs.appendFileSync(path.join(cwd, 'out'), 'of the first run');
    rondo([...command, '-o', 'out', 'main.js'], { cwd });
    assert.ok(!read(cwd, 'out').endsWith('of the first run'));
    assert.deepEqual(fs.readdirSync(cwd).sort(), ['main.js', 'out']);
  });
}

for (const name of ['doctor', 'view', 'compare', 'explore']) {
  test(`${name} keeps a file that the program makes under the output's name`, () => {
    const cwd = scratch({ 'main.js': `require('fs').writeFileSync('out', 'mine');\n${RACE}` });
    const { status, stderr } = rondo([...COMMANDS[name], '-o', 'out', 'main.js'], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /out: another file has taken that name/);
    assert.equal(read(cwd, 'out'), 'mine');
    assert.deepEqual(fs.readdirSync(cwd).sort(), ['main.js', 'out']);
  });
}

test('a default name, and a trace that the program is given, are kept', () => {
  const cwd = scratch({ 'main.js': RACE, 'main.schedule': 'Monday: rest\n' });
  assert.match(rondo(['explore', 'main.js'], { cwd }).stderr, /is not a schedule of rondo's/);
  assert.equal(read(cwd, 'main.schedule'), 'Monday: rest\n');
  rondo(['trace', '-o', 'a.jsonl', 'main.js'], { cwd });
  const { stderr } = rondo(['trace', '-o', 'a.jsonl', 'main.js', './a.jsonl'], { cwd });
  assert.match(stderr, /would replace the input/);
});

test('a link to a file that is yet to be made stays a link', () => {
  const cwd = scratch({ 'main.js': '' });
  fs.symlinkSync('report', path.join(cwd, 'link'));
  rondo(['doctor', '-o', 'link', 'main.js'], { cwd });
  assert.match(read(cwd, 'report'), /no findings/);
});

test('/dev/stdout adds to the file that it is redirected to, and a FIFO is written', () => {
  const cwd = scratch({ 'main.js': "console.log('printed')", log: 'earlier\n' });
  const script = `for command in trace doctor; do "$0" $command -o /dev/stdout main.js >>log; done
    mkfifo fifo; timeout 60 cat fifo & "$0" doctor -o fifo main.js >/dev/null; wait`;
  const { stdout } = spawnSync('sh', ['-c', script, RONDO], { cwd, encoding: 'utf8' });
  assert.match(read(cwd, 'log'), /^earlier\n.*start {2}on.*printed\n\nrondo doctor/s);
  assert.match(stdout, /no findings/);
});

for (const signal of ['SIGHUP', 'SIGKILL']) {
  test(`${signal} leaves no draft`, async () => {
    const cwd = scratch({ 'main.js': "console.log('up'); process.stdin.resume();" });
    const child = spawn(RONDO, ['view', '--no-open', 'main.js'], { cwd, detached: true });
    await once(child.stdout, 'data');
    process.kill(-child.pid, signal);
    await once(child, 'exit');
    child.stdin.destroy();
    assert.deepEqual(
      fs.readdirSync(cwd).filter((name) => name.startsWith('.')),
      [],
    );
  });
}
