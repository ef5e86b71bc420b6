// What the tests of the command share: the program under test and scratch folders.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const RONDO = process.env.RONDO ?? path.join(root, 'build/rondo');

/** Runs rondo to its end. The options are spawnSync's. */
export function rondo(args, options = {}) {
  const defaults = { encoding: 'utf8', input: '', timeout: 120_000, maxBuffer: 1 << 28 };
  const child = spawnSync(RONDO, args, { ...defaults, killSignal: 'SIGKILL', ...options });
  if (child.error) throw child.error;
  return child;
}

const scratchRoot = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rondo-test-')));
process.on('exit', () => fs.rmSync(scratchRoot, { recursive: true, force: true }));
// Keeps the tests out of the user's own cache.
process.env.XDG_CACHE_HOME = path.join(scratchRoot, 'cache');
// The races that tests plant are no annotations for this project's CI.
delete process.env.GITHUB_ACTIONS;

/** A new folder that holds the given files, by relative path. It is removed at exit. */
export function scratch(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratchRoot, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** Runs `source` as main.js in a scratch folder. */
export function runScript(source, { flags = [], ...options } = {}) {
  return rondo([...flags, 'main.js'], { cwd: scratch({ 'main.js': source }), ...options });
}
