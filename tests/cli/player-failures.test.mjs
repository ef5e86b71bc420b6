// The player on runs that throw, repeat themselves, or print by other ways than the console.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { rondo, scratch } from './harness.mjs';
import { open, page, press, sentencesOf, shown, shows, walk } from './player-driver.mjs';
import { record } from './player-page.mjs';

function assertInOrder(sentences, patterns) {
  let from = 0;
  for (const pattern of patterns) {
    from = sentences.findIndex((text, index) => index >= from && pattern.test(text)) + 1;
    assert.ok(from > 0, `${pattern} in\n${sentences.join('\n')}`);
  }
}

test('an exception is thrown, unwinds the stack and is caught', async () => {
  const main = `function inner() { throw new TypeError('no'); }
    function outer() { try { inner(); } finally { console.log('finally'); } }
    function parse() { return JSON.parse('{'); }
    function overrule() { try { throw 1 } finally { return 2 } }
    async function later() { throw new Error('later'); }
    try { outer(); } catch { console.log('caught'); }
    try { parse(); } catch ({ name }) { console.log(name); }
    overrule();
    (async function waiter() { try { await later(); } catch {} })();
    Promise.resolve().then(function link() { null.x; }).catch(() => {});`;
  const sentences = await sentencesOf(record({ 'main.js': main }));
  assertInOrder(sentences, [
    /^This statement throws TypeError: no/,
    /^inner does not catch/,
    /prints/,
    /^outer does not catch/,
    /^A catch in \(top level\)/,
    /something in it throws SyntaxError/,
    /^parse does not catch/,
    /^A catch/,
    /^overrule returns/,
    /^later is async, .* rejects its promise/,
    /await throws Error: later/,
    /^A catch in waiter/,
    /^link .* rejects the next promise/,
  ]);
  assert.equal(sentences.filter((text) => / throws /.test(text)).length, 6);
  assert.doesNotMatch(sentences.join('\n'), /(inner|outer|parse|later|link) returns/);
});

test('a fatal error is told at the start, and stays in view to the end', async () => {
  const main = `setTimeout(() => {});
    for (let i = 0; i < 30; i++) console.log(i);
    const down = (n) => (n ? down(n - 1) : JSON.parse('{'));
    down(12);`;
  const sentences = await sentencesOf(record({ 'main.js': main }));
  assert.match(sentences[0], /^This run ends in SyntaxError: Expected/);
  assertInOrder(sentences, [/throws Syntax/, /^\(top level\) does not catch/, /^Nothing catches/]);
  assert.match(sentences.at(-1), /status 1.*SyntaxError: Expected/);
  assert.doesNotMatch(sentences.join('\n'), /returns|what it queued/);
  const message = await page.locator('.console li', { hasText: /^SyntaxError/ }).boundingBox();
  const panel = await page.locator('.console .excerpt').boundingBox();
  assert.ok(message.y >= panel.y && message.y + 16 <= Math.min(panel.y + panel.height, 720));
});

test('a long loop is folded, and the lines after it are shown', async () => {
  const main = `const step = (i) => {
      if (i === 15000) console.log('rare');
    };
    for (let i = 0; i < 20000; i++) step(i);
    console.log('after');`;
  await open({ trace: record({ 'main.js': main }) }, '#step=380');
  const steps = await walk('ArrowRight');
  const printing = (text) => steps.find((step) => step.console.includes(text));
  assert.ok(steps.some(({ why }) => /folded away/.test(why)));
  assert.deepEqual(printing('rare').stack, ['step :2', '(top level) :4']);
  assert.equal(printing('after').line, 5);
});

test('the console has what fs and children write, once', async () => {
  const files = {
    'main.js': `const fs = require('fs'), { spawn, spawnSync } = require('child_process');
      fs.writeSync(1, 'write\\n');
      fs.writeSync(2, Buffer.from('-part\\n-'), 1, 5);
      fs.writevSync(1, [Buffer.from('vec'), Buffer.from('tor\\n')]);
      fs.writeFileSync(1, 'file\\n');
      spawnSync('echo', ['sync'], { stdio: 'inherit' });
      spawnSync(process.execPath, ['child.js'], { stdio: 'inherit' });
      spawn('sh', ['-c', 'echo shell >&2'], { stdio: 'inherit' })
        .on('exit', () => fs.write(1, 'last\\n', () => {}));`,
    'child.js': `require('fs').writeSync(1, 'child\\n');`,
  };
  const cwd = scratch(files);
  const { stdout, stderr } = rondo(['trace', '-o', 'trace.jsonl', 'main.js'], { cwd });
  assert.deepEqual([stdout, stderr], ['write\nvector\nfile\nsync\nchild\nlast\n', 'part\nshell\n']);
  await open({ trace: fs.readFileSync(path.join(cwd, 'trace.jsonl'), 'utf8') });
  await press('End');
  assert.deepEqual(
    (await shown()).console.map((line) => line.split(' ').at(-1)),
    ['write', 'part', 'vector', 'file', 'sync', 'child', 'shell', 'last'],
  );
  assert.equal(await page.locator('.unrecorded').count(), 0);
});

test('the console says so if a command could print unrecorded', async () => {
  const echo = `require('child_process').spawnSync('echo', ['lost'], { stdio: 'inherit' });`;
  for (const files of [
    { 'main.js': `new (require('worker_threads').Worker)('./echo.js');`, 'echo.js': echo },
    { 'main.js': `require('npm');`, 'node_modules/npm/index.js': echo },
  ]) {
    await open({ trace: record(files) });
    assert.match(await page.locator('.console .unrecorded').textContent(), /may be missing/);
  }
});

async function view(main, flags) {
  const cwd = scratch({ 'main.js': main });
  rondo(['view', '--no-open', '-o', 'page.html', ...flags, 'main.js'], { cwd });
  await page.goto(pathToFileURL(path.join(cwd, 'page.html')).href);
  return fs.statSync(path.join(cwd, 'page.html')).size;
}

test('repeats are folded, and leave the queues and the console as they were', async () => {
  const main = `setTimeout(() => console.log('timer'));
    let left = 8000;
    (function again() {
      console.log(left);
      if (--left) Promise.resolve().then(again);
    })();`;
  assert.ok((await view(main, [])) < 1e6);
  await press('End');
  await shows({ queues: {}, waiting: {} });
  for (let left = 40; left > 0 && !/folded/.test((await shown()).why); left--)
    await press('ArrowLeft');
  await shows({ why: /^[\d,]+ more callbacks run/, queues: { microtasks: ['then again :5'] } });
  assert.deepEqual((await shown()).console.slice(-2), ['3', '2']);
});

test('a time-out is told, though the trace met its limit first', async () => {
  const main = '(function again() { Promise.resolve().then(again); })();';
  await view(main, ['--timeout=2', '--max-events=6000']);
  await shows({ why: /^This run was stopped at its time-out of 2 s/ });
  await press('End');
  await shows({ why: /time allowed ran out \(2 s\)/ });
});

test('namesakes are told apart, and a file that cannot be parsed is shown', async () => {
  const trace = record({
    'main.js': `require('./a'); require('./b');`,
    'a/index.js': 'exports.a = 1;',
    'b/index.js': 'exports.b = 1;\nconst c = ;',
  });
  await open({ trace });
  const tabs = await page.locator('.source .tabs button').allTextContents();
  assert.deepEqual(tabs, ['main.js', 'a/index.js', 'b/index.js']);
  const error = (await walk('ArrowRight')).find(({ why }) => /^Nothing catches/.test(why));
  assert.deepEqual([error.file, error.line], ['b/index.js', 2]);
});
