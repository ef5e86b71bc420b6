// HTTP/2 under trace, doctor and explore.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { LENIENT, doctor } from '../doctor/harness.mjs';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { rondo, scratch } from './harness.mjs';

/** Two requests add one each to a count. A read that is slow loses an update, unless it is SAFE. */
const COUNTER = `const http2 = require('http2'), fs = require('fs/promises');
const { text } = require('stream/consumers'), { setTimeout: sleep } = require('timers/promises');
let count = 0;
const server = http2.createServer(async (request, response) => {
  const before = count;
  await fs.stat(__filename);
  count = (process.env.SAFE ? count : before) + 1;
  response.end('done');
});
server.listen(0, '127.0.0.1', async () => {
  const client = http2.connect('http://127.0.0.1:' + server.address().port);
  const add = () => text(client.request());
  console.log(...(await Promise.all([add(), sleep(90).then(add)])));
  client.close();
  server.close();
  require('assert').equal(count, 2);
});`;

const cwd = scratch({ 'main.js': COUNTER });
const safe = { cwd, env: { ...process.env, SAFE: '1' } };

test('an exchange gives a sound trace', () => {
  const { status, stdout, stderr } = rondo(['trace', '-o', 'out.jsonl', 'main.js'], safe);
  assert.deepEqual([status, stdout, stderr], [0, 'done done\n', '']);
  checkTrace(parseTrace(fs.readFileSync(path.join(cwd, 'out.jsonl'), 'utf8')));
});

test('the doctor finds nothing wrong with a healthy exchange', () => {
  const { stdout, report } = doctor([LENIENT, 'main.js'], safe);
  assert.deepEqual([stdout, report.findings], ['done done\n', []]);
});

test('explore finds a race between two streams, replays it, and passes its mended twin', () => {
  const found = rondo(['explore', 'main.js'], { cwd });
  assert.equal(found.status, 1, found.stdout + found.stderr);
  assert.match(rondo(['replay', 'main.schedule'], { cwd }).stderr, /1 == 2/);
  const mended = rondo(['explore', '--runs=4', 'main.js'], safe);
  assert.equal(mended.status, 0, mended.stdout + mended.stderr);
});
