// Projects on vitest and jest run unchanged, with their native addons. `make test` installs them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const projects = path.join(root, 'tests/projects');

/** In a copy, as runners write caches beside the project. */
function run(name, args, env = {}) {
  const folder = scratch();
  const cwd = path.join(folder, name);
  fs.cpSync(path.join(projects, name), cwd, { recursive: true });
  fs.symlinkSync(path.join(projects, 'node_modules'), path.join(folder, 'node_modules'));
  const options = { cwd, env: { ...process.env, NO_COLOR: '1', TMPDIR: scratch(), ...env } };
  const { status, stdout, stderr } = rondo(args, options);
  return { cwd, status, output: stdout + stderr };
}

for (const [name, args, summary] of [
  ['vitest', ['npm', 'test'], /Tests +3 passed/],
  ['vitest', ['vitest', 'run', '--pool=threads'], /Tests +3 passed/],
  ['jest', ['npm', 'test', '--', '--maxWorkers=2'], /Tests: +3 passed/],
]) {
  test(`${name} passes by ${args.join(' ')}`, () => {
    const { status, output } = run(name, args);
    assert.match(output, summary);
    assert.equal(status, 0);
  });
}

for (const [name, args, place] of [
  ['vitest', ['vitest', 'run', 'greeting'], /greeting\.test\.ts:14:26/],
  ['jest', ['jest', 'greeting'], /greeting\.test\.js:9:26/],
]) {
  test(`${name} reports a failure at its line and column`, () => {
    const { status, output } = run(name, args, { BREAK: '1' });
    assert.match(output, place);
    assert.equal(status, 1);
  });
}

test('vite builds a page', () => {
  const { cwd, status, output } = run('vitest', ['vite', 'build']);
  assert.equal(status, 0, output);
  const assets = path.join(cwd, 'dist/assets');
  const [bundle] = fs.readdirSync(assets);
  assert.match(fs.readFileSync(path.join(assets, bundle), 'utf8'), /Hello, /);
});
