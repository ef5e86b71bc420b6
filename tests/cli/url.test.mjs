import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript, rondo, scratch } from './harness.mjs';

const source = `require('url').parse('/a'); require('url').parse('/b');`;

test('url.parse() warns a program once', () => {
  assert.equal(runScript(source).stderr.match(/DEP0169/g).length, 1);
});

test('url.parse() does not warn of a package', () => {
  const cwd = scratch({ 'main.js': `require('old')`, 'node_modules/old/index.js': source });
  const { stderr, status } = rondo(['main.js'], { cwd });
  assert.deepEqual([stderr, status], ['', 0]);
});
