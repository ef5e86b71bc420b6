// The player as a newcomer reads it: where it leads, what it says, and how it fits a screen.
/* global document, KeyboardEvent, NodeFilter */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { rondo, root, scratch } from './harness.mjs';
import { open, page, press, sentencesOf, shows, toJsonl } from './player-driver.mjs';
import { record } from './player-page.mjs';

function pageOf(main, ...commands) {
  const cwd = scratch({ 'main.js': main });
  const { stdout } = commands.map((args) => rondo(args, { cwd })).at(-1);
  return { url: `file://${cwd}/page.html`, stdout };
}
const compare = (main, ...flags) =>
  pageOf(main, ['compare', ...flags, '-o', 'page.html', 'main.js']);
const view = (...args) => ['view', '--no-open', '-o', 'page.html', ...args];

const CLASSIC = compare(`setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
  for (const end = Date.now() + 3; Date.now() < end; );`);

const RACE = pageOf(
  `let isReady = false;
  require('fs/promises').stat('.').then(() => (isReady = true));
  require('stream').Readable.from([]).resume();
  setTimeout(() => process.exit(isReady ? 0 : 1), 25);`,
  ['explore', 'main.js'],
  view('--with-baseline', '--schedule=main.schedule'),
);

const DEEP = `const inner = () => console.log(typeof process);
  const outer = () => inner();
  setTimeout(() => outer(), 0);`;

const marked = () =>
  page.$$eval('.player', (all) =>
    all.map((it) => it.querySelector('.title [data-hue=parting]') !== null),
  );

test('the first difference is marked only on the pair that the report names', async () => {
  assert.match(CLASSIC.stdout, /node and node10 print the same/);
  assert.match(
    CLASSIC.stdout,
    /part at line 1:\n +node +#2 nextTick.*\n +browser +#1 script \(main.js:2/,
  );
  await page.goto(CLASSIC.url);
  await press('f');
  await shows({ running: /^nextTick/, line: 4 }, 0);
  await shows({ why: /setImmediate is not defined/, line: 2 }, 2);
  assert.deepEqual(await marked(), [true, false, true]);
});

test('a difference past the limit of the traces is not shown where they are alike', async () => {
  const main = `console.log('same');\nfor (let i = 0; i < 99; i++) setTimeout(() => {});\nconsole.log(typeof process);`;
  await page.goto(compare(main, '--max-events=40').url);
  await press('f');
  await shows({ why: /The trace is cut here/ }, 0);
});

const said = async (main, ...flags) =>
  (await sentencesOf(record({ 'main.js': main }, flags))).join('\n');

test('timers and sleep are told truly, under virtual time too', async () => {
  const main = `setTimeout(() => {}, 0);
    let beats = 0;
    const interval = setInterval(() => ++beats === 2 && clearInterval(interval), 10);
    require('fs').stat('.', () => {});
    process.on('exit', () => setImmediate(() => {}));`;
  const text = await said(main, '--virtual-time');
  assert.doesNotMatch(text, /\b0 µs|immediate is queued/);
  assert.match(text, /A 1 ms timer is set.* a delay of 0, or none, counts as 1 ms/);
  assert.match(text, /A 10 ms timer is set.*due\.\n[^]*The interval is set again/);
  assert.match(
    text,
    /The loop wakes, as I\/O is ready[^]*wakes after 10 ms, as its time to sleep is up/,
  );
  assert.match(text, /immediate is scheduled, but the program ends before it can run/);
});

test('a callback that calls process.exit stays on the stack', async () => {
  const main = `process.on('exit', function farewell() {});
    setImmediate(function quit() {
      process.nextTick(() => {});
      process.exit(3);
    });`;
  const [, inCallback] = (await said(main)).split('phase runs the immediates');
  assert.doesNotMatch(inCallback, /stack is empty|quit returns/);
  assert.match(inCallback, /nextTick is scheduled, but the program ends[^]*farewell returns/);
  await shows({ why: /calls process.exit/, stack: ['quit :4'], running: /^immediate/ });
});

test('a module is not said to run to its end, nor a nested timer to have asked for 4 ms', async () => {
  const main = `const nest = (left) => left && setTimeout(nest, 0, left - 1);\nnest(7);`;
  assert.match(await said(main, '--loop=browser'), /A 4 ms timer is set.*deeply nested/);
  assert.match(
    await said('await 0;\nexport {};'),
    /^.*\nThe runtime loads the program.*\n.*\nThe top level of this ES module runs inside a microtask/,
  );
});

/** In the page: the Latin words at every step, in text, tool tips and labels, but for code and output. */
async function latinWords() {
  const texts = new Set([document.title]);
  const steps = () => [...document.querySelectorAll('input')].map(({ value }) => value).join();
  for (let before; before !== steps(); await null) {
    const walker = document.createTreeWalker(
      document.getElementById('player'),
      NodeFilter.SHOW_TEXT,
    );
    while (walker.nextNode())
      if (!walker.currentNode.parentElement.closest('code, .console li, kbd'))
        texts.add(walker.currentNode.data);
    for (const name of ['title', 'aria-label', 'aria-valuetext'])
      for (const it of document.querySelectorAll(`[${name}]:not(.tabs *)`))
        texts.add(it.getAttribute(name));
    before = steps();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }));
  }
  return [...new Set([...texts].join(' ').match(/[A-Za-z][\w.]+/g))];
}

/** Names of products, keys, units, protocols and APIs, and of the files and the stream's functions here. */
const NOT_ENGLISH = new RegExp(
  `^(rondo|English|Node|node(10)?|Space|Home|End|Shift|ms|MiB|PID|TCP|UDP|DNS|IPC|SIG[A-Z]+|Promise|Worker|MessagePort|` +
    `BroadcastChannel|MutationObserver|Atomics.waitAsync|(fs|dns|crypto|zlib|sqlite)\\.\\w*|nextTick|then|await|yield|unref|` +
    `setImmediate|queueMicrotask|postTask|fetch|unhandledrejection|uncaughtException|beforeExit|(process.)?exit|` +
    `main.js|main.schedule|(trace.)?jsonl|startFlow|emit[A-Z]\\w+|done)$`,
);
const englishWords = async () =>
  (await page.evaluate(latinWords)).filter((word) => !NOT_ENGLISH.test(word));

test('in Japanese, nothing of rondo’s own is English', async () => {
  const main = `process.nextTick(() => queueMicrotask(() => {}));
    setImmediate(() => require('fs').rename('1', '2', () => {}));
    setTimeout(async () => await require('crypto').pbkdf2('', '', 3, 8, 'sha1', () => {}));`;
  const inPage = `requestAnimationFrame(() => {}); requestIdleCallback(() => {}); setTimeout(() => {});`;
  const traces = [record({ 'main.js': main }), record({ 'main.js': inPage }, ['--loop=browser'])];
  await open(traces, '#lang=ja');
  assert.deepEqual(await englishWords(), []);
  await page.goto(`${RACE.url}#step=0,0&lang=ja`);
  assert.deepEqual(await englishWords(), []);
});

test('every kind of entry and form of detail has its Japanese', async () => {
  const rows = fs
    .readFileSync(`${root}/src/record/kinds.h`, 'utf8')
    .matchAll(/^ +ROW\(\w+, "(.+?)"/gm);
  const details = [
    'to 1',
    'from 1',
    'on 1',
    'stdin of 1 (pid 2)',
    'stdout of 1',
    'stderr of 1',
  ].concat([
    'IPC channel of 1',
    'IPC channel to the parent',
    'standard input',
    'descriptor 3',
    'to thread 1',
    '1 bytes',
  ]);
  const items = [
    ...[...rows].map(([, kind]) => ({ kind })),
    ...details.map((detail) => ({ kind: 'pipe', detail })),
  ];
  assert.ok(items.length > 60);
  const events = items.flatMap((item, id) => [
    { e: 'make', id, is: 'handle', ...item },
    { e: 'end', id },
  ]);
  await open(
    { trace: toJsonl([...events, { e: 'cut', why: 'limit', detail: '9 events' }]) },
    '#lang=ja',
  );
  assert.deepEqual(await englishWords(), []);

  await open(
    { trace: toJsonl([{ e: 'make', id: 1, is: 'request', kind: 'fs.stat', detail: 'to do' }]) },
    '#step=1&lang=ja',
  );
  await shows({ waiting: { スレッドプール: ['fs.stat to do'] } });
});

/** In the page: the controls and tags that are cut, covered or too small for a finger. */
function misfits() {
  const width = document.documentElement.clientWidth;
  const all = [...document.querySelectorAll('.bar .command, .transport select, .title > *')];
  const boxes = all.map((it) => it.getBoundingClientRect());
  const overlap = (a, b) =>
    a !== b &&
    a.left < b.right - 1 &&
    b.left < a.right - 1 &&
    a.top < b.bottom - 1 &&
    b.top < a.bottom - 1;
  return all
    .filter((it, index) => {
      const box = boxes[index];
      const isSmall =
        width < 600 && it.matches('button, select') && Math.min(box.width, box.height) < 44;
      const isCut = box.right > width || it.scrollWidth > it.clientWidth + 1;
      return isSmall || isCut || boxes.some((other) => overlap(box, other));
    })
    .map((it) => it.outerHTML);
}

test('controls and tags fit a phone, a tablet and a laptop, in each language', async (t) => {
  t.after(() => page.setViewportSize({ width: 1280, height: 720 }));
  const alone = pageOf(
    `require('stream').Readable.from([]).resume(); process.exitCode = 1;`,
    view('main.js'),
  );
  for (const { url } of [alone, RACE, CLASSIC]) {
    await page.goto(url);
    await press('f');
    for (const width of [390, 1024, 1280]) {
      await page.setViewportSize({ width, height: 720 });
      for (const language of ['en', 'ja']) {
        assert.deepEqual(await page.evaluate(misfits), [], `${width} px, ${language}`);
        await press('l');
      }
    }
  }
});

test('each of three players has room for three frames', async () => {
  await page.goto(compare(DEEP).url);
  await press('f');
  assert.equal(await page.locator('.frames li').count(), 9);
  const hidden = (all) => all.map((list) => list.scrollHeight - list.clientHeight);
  assert.deepEqual(await page.$$eval('.frames', hidden), [0, 0, 0]);
});
