import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { rondo, runScript, scratch } from './harness.mjs';

test('--trace-sync-io names the calls that come after the first turn has begun', () => {
  const source = `const { statSync, readFileSync } = require('fs');
    statSync('.');
    process.nextTick(statSync, '.');
    setTimeout(function late() { readFileSync(__filename); });`;
  const { stderr } = runScript(source, { flags: ['--trace-sync-io'] });
  assert.equal(stderr.match(/WARNING/g).length, 1);
  assert.match(stderr, /sync API\n {4}at readFileSync\n {4}at .*late/);
});

test('--trace-sync-io reports the calls that Node does, whatever their names', () => {
  const reported = [
    `fs.realpathSync.native('.')`,
    `folder.readSync()`,
    `require('./late.json')`,
    `crypto.randomBytes(4)`,
    `globalThis.crypto.getRandomValues(new Uint8Array(4))`,
    `crypto.sign(null, Buffer.alloc(1), privateKey)`,
    `require('zlib').gzipSync('a')`,
    `console.log('to a file')`,
  ];
  const quiet = [
    `fs.existsSync('.')`,
    `fs.readFileSync(__filename, 'utf8')`,
    `require('./late.json')`,
    `require('os').cpus()`,
    `process.stdin`,
    `crypto.randomBytes(4, () => {})`,
    `crypto.sign(null, Buffer.alloc(1), privateKey, () => {})`,
    `console.error('to a pipe')`,
  ];
  const source = `const fs = require('fs'), crypto = require('crypto'), folder = fs.opendirSync('.');
    const { privateKey } = crypto.generateKeyPairSync('ed25519');
    setTimeout(() => { ${[...reported, ...quiet].map((call) => `console.error('#'); ${call};`).join('')} });`;
  const cwd = scratch({ 'main.js': source, 'late.json': '1' });
  const log = fs.openSync(`${cwd}/log`, 'w');
  const { stderr } = rondo(['--trace-sync-io', 'main.js'], { cwd, stdio: ['pipe', log, 'pipe'] });
  fs.closeSync(log);
  const parts = stderr.split('#\n').slice(1);
  assert.deepEqual(
    parts.map((part) => part.includes('WARNING')),
    [...reported.map(() => true), ...quiet.map(() => false)],
  );
});

test('--trace-env prints each use of a variable, and not its value', () => {
  const source = `const { env } = process;
    env.MINE = 'secret'; console.log(env.MINE, 'MINE' in env); delete env.MINE;`;
  const { stdout, stderr } = runScript(source, { flags: ['--trace-env'] });
  assert.equal(stdout, 'secret true\n');
  assert.deepEqual(stderr.match(/\w+(?= "MINE"$)/gm), ['set', 'get', 'query', 'delete']);
  const withStacks = runScript(source, { flags: ['--trace-env-js-stack'] }).stderr;
  assert.match(withStacks, /delete "MINE"\n {4}at .*:2:\d+/);
});

test('the title replaces the command line that ps shows, and argv stays', () => {
  const { stdout } = runScript(`process.title = 'my server';
    const shown = require('fs').readFileSync('/proc/self/cmdline', 'utf8');
    console.log(shown.replace(/\\0+$/, ''), process.argv[1] === __filename);`);
  assert.equal(stdout, 'my server true\n');
});
