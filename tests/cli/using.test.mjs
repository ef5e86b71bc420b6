// `using` at the top of a CommonJS file, and what it costs the files that have none.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { runScript, scratch } from './harness.mjs';

test('a file disposes of what it holds as it ends', () => {
  const source = `#!/usr/bin/env rondo\r\n'use strict'\r\nusing a = { [Symbol.dispose]: () => console.log('end') }\r\nconsole.log((function () { return this })()) // last`;
  assert.equal(runScript(source).stdout, 'undefined\nend\n');
});

test('a syntax error after a `using` is shown where it is', () => {
  assert.match(runScript('using a = null;\nlet b = ;').stderr, /main\.js:2\nlet b = ;\n {8}\^/);
});

test('the word alone is no reason to parse a file', () => {
  const cache = scratch();
  const env = { ...process.env, XDG_CACHE_HOME: cache };
  assert.equal(runScript('// by using a = b\nconst using = 1;', { env }).status, 0);
  assert.deepEqual(fs.readdirSync(cache), []);
});
