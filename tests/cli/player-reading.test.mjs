// The player as a newcomer reads it: where it leads, what it says, and how it fits a screen.
/* global document */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';
import { page, press, shows } from './player-driver.mjs';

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
