// The player, driven in Chromium on traces that this build records.
/* global document, getComputedStyle, location */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { rondo, root, scratch } from './harness.mjs';
import {
  open,
  page,
  press,
  readPlayers,
  sentencesOf,
  shown,
  shows,
  toJsonl,
  walk,
} from './player-driver.mjs';
import { record } from './player-page.mjs';

const TOUR = record({
  'main.js': `const { twice } = require('./twice.js');
    setImmediate(() => require('fs').stat('.', function onStat() {
      console.log('stat');
    }));
    setTimeout(() => console.log('never'), 1e6).unref();
    Promise.resolve().then(() => console.log('reaction'));
    process.nextTick(function tick() {
      console.log('tick');
    });
    console.log(twice(21));`,
  'twice.js': `exports.twice = function twice(n) {
      return n * 2;
    };`,
});

const TWO_TIMERS = {
  'main.js': `for (const name of ['a', 'b']) {
      setTimeout(() => {
        console.log('timer', name);
        queueMicrotask(() => console.log('job', name));
      }, 1);
    }
    for (const end = Date.now() + 5; Date.now() < end; );`,
};

test('the panels hold what the run did', async () => {
  await open({ tour: TOUR });
  await shows({ step: 0, why: /Nothing has run yet/, stack: [], queues: {}, console: [] });

  await press('n', 'n');
  await shows({
    why: 'Ticks drain before microtasks, whichever was queued first.',
    file: 'main.js',
    line: 7,
    stack: ['tick main.js:7'],
    running: 'nextTick tick :7',
    phase: undefined,
    queues: { microtasks: ['then :6'], check: ['immediate :2'] },
    waiting: { Timers: ['timer 1000000 ms unref :5'] },
    console: ['42'],
  });

  await press('n', 'n', 'ArrowRight');
  await shows({ phase: 'check', queues: {}, why: /^fs.stat is started/ });
  assert.deepEqual((await shown()).waiting['Thread pool'].length, 1);

  await press('n', 'ArrowRight');
  await shows({ phase: 'poll', line: 3, stack: ['onStat main.js:3'], heap: /^[\d.]+ MiB$/ });
  await shows({ console: ['42', 'tick', 'reaction', 'stat'] });

  await press('End');
  await shows({
    why: /What still waits does not keep the loop alive.*status 0/,
    phase: undefined,
    running: undefined,
  });
});

test('stepping back shows just what stepping forward did', async () => {
  await open({ tour: TOUR });
  const forward = await walk('ArrowRight');
  assert.deepEqual((await walk('ArrowLeft')).reverse(), forward);

  const inHelper = forward.find(
    ({ stack, line }) => stack.length === 2 && line === 2 && /^twice/.test(stack[0]),
  );
  assert.equal(inHelper.file, 'twice.js');
  assert.deepEqual(inHelper.stack, ['twice twice.js:2', '(top level) main.js:10']);
  assert.ok(
    forward.some(({ why }) =>
      /nothing to do in timers, pending, idle, prepare, poll, .* check/.test(why),
    ),
  );
});

test('an await waits outside, is queued when its promise settles, and resumes', async () => {
  const main = `(async function nap() {
    await new Promise((wake) => setTimeout(wake, 2));
    const timer = setTimeout(() => {}, 50);
    clearTimeout(timer);
  })();`;
  await open({ trace: record({ 'main.js': main }) });
  const steps = await walk('ArrowRight');
  const at = (sentence) => steps.find(({ why }) => sentence.test(why));
  assert.deepEqual(at(/nap pauses at await/).waiting.Promises, ['await nap :2']);
  assert.deepEqual(at(/Its promise has settled, so await \(nap\)/).queues, {
    microtasks: ['await nap :2'],
  });
  assert.deepEqual(at(/microtasks drain/).stack, ['nap :2']);
  assert.deepEqual(at(/A 50 ms timer is set/).waiting, { Timers: ['timer 50 ms :3'] });
  assert.deepEqual(at(/timer is cancelled/).waiting, {});
});

test('the browser loop has its own phases, queues and reasons', async () => {
  const main = `requestIdleCallback(() => {});
    requestAnimationFrame(function draw() {});
    scheduler.postTask(function later() {}, { priority: 'background' });
    scheduler.postTask(function urgent() {}, { priority: 'user-blocking' });
    queueMicrotask(() => {});`;
  await open({ trace: record({ 'main.js': main }, ['--loop=browser']) }, '#callback=2');
  assert.deepEqual(await page.locator('.ring path + text').allTextContents(), [
    'task',
    'render',
    'idle',
  ]);
  await shows({
    why: /microtasks drain before any other task or a frame/,
    queues: {
      tasks: ['postTask later :3', 'postTask urgent :4'],
      frames: ['animation frame draw :2'],
      idle: ['idle callback :1'],
    },
  });
  const callbacks = await walk('n');
  const running = (name) => callbacks.find((step) => step.running?.includes(name));
  assert.match(running('urgent').why, /overtakes/);
  assert.deepEqual(
    ['later', 'draw', 'idle'].map((name) => running(name).phase),
    ['task', 'render', 'idle'],
  );
});

test('a callback with no name is shown by its first statement, or by what it logs', async () => {
  const main = `setImmediate(() => console.log('a (', 1), 2);
    setImmediate(() => {
      Math.max(1, 2); Math.min(3, 4);
    });
    setImmediate(function named() { Math.abs(1); });`;
  await open({ trace: record({ 'main.js': main }) });
  await press('n', 'n', 'ArrowLeft');
  const gists = await page.$$eval('.queues .gist', (all) => all.map(({ dataset }) => dataset.code));
  assert.deepEqual(gists, ["'a (', 1", 'Math.max(1, 2)']);
});

test('internal jobs are marked, and can be skipped both ways', async () => {
  const files = {
    'main.js': `require('stream').Readable.from(['a']).on('end', () => {}).resume();
      process.nextTick(console.log, 'printed');`,
  };
  const isInternal = ({ tags }) => tags.includes('Internal');
  await open({ trace: record(files) });
  const all = await walk('ArrowRight');
  assert.ok(all.some(isInternal));
  assert.ok(!all.some((step) => isInternal(step) && step.running?.includes('log')));
  const kept = all.filter((step) => !isInternal(step));
  await press('j');
  assert.deepEqual((await walk('ArrowLeft')).reverse(), kept);
  assert.deepEqual(await walk('ArrowRight'), kept);

  // Without calls, nothing tells the program's jobs from the rest.
  await open({ trace: record(files, ['--no-calls']) });
  assert.ok(!(await walk('ArrowRight')).some(isInternal));
});

test('an endless loop leaves its timer overdue', async () => {
  const trace = toJsonl([
    { e: 'make', id: 1, kind: 'script', is: 'main' },
    { e: 'run', id: 1, step: 1, queue: 'main' },
    { e: 'make', id: 2, kind: 'timer', is: 'task', detail: '10 ms' },
  ]);
  await open({ trace: `${trace}{"t":1e6,"e":"cut","why":"timeout","detail":"1 s"}` });
  await press('End');
  await shows({
    why: /still on the stack/,
    running: 'script',
    waiting: { Timers: ['timer 10 ms overdue by 990 ms'] },
  });
});

test('output and entries lead to where they were scheduled, and Back returns', async () => {
  await open({ tour: TOUR }, '#callback=2');
  await page.getByRole('list', { name: 'check' }).getByRole('button').click();
  await shows({ line: 2, why: /An immediate is queued/, queues: { check: ['immediate :2'] } });

  await press('End');
  await page.getByRole('button', { name: 'reaction' }).click();
  await shows({ line: 6, why: /already settled/, console: [] });
  await page.goBack();
  await page.getByText('What still waits does not keep the loop alive').waitFor();
});

test('the buttons, the scrubber, playing and links', async () => {
  await open({ tour: TOUR }, '#step=5');
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  await click('Step forward');
  await shows({ step: 6 });
  await click('Previous callback');
  await shows({ step: 1 });
  await page.getByRole('slider').fill('9');
  await shows({ step: 9 });
  await click('Copy a link to this step');
  assert.equal(await page.evaluate(() => location.hash), '#step=9');

  await press('+', '+', '+', '+', '+');
  assert.equal(await page.getByLabel('Speed').inputValue(), '32');
  await press('Space');
  await page.getByText('What still waits does not keep the loop alive').waitFor();
  await press('-', '-', '-', '-', '-', 'Space');
  await click('Pause');
  await page.getByRole('button', { name: 'Play', exact: true }).waitFor();

  await open({ tour: TOUR }, '#step=nonsense&callback=-3');
  await shows({ step: 0 });
});

test('themes, languages and help', async () => {
  await open({ tour: TOUR }, '#callback=2');
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await press('t', 'l');
  assert.notEqual(await background(), light);
  await shows({ why: /ティックはマイクロタスクより先/ });
  assert.equal(await page.locator('html').getAttribute('lang'), 'ja');

  await press('l', '?');
  assert.match(await page.getByRole('dialog').innerText(), /Next callback\s+Shift\+→\s*N/);
  await press('Escape');
  assert.equal(await page.getByRole('dialog').count(), 0);
  const overflow = () => [
    document.documentElement.scrollWidth,
    document.documentElement.scrollHeight,
  ];
  assert.deepEqual(await page.evaluate(overflow), [1280, 720]);
});

test('an entry travels to the stack, unless motion is to be reduced', async () => {
  const travellers = async (reducedMotion) => {
    await page.emulateMedia({ reducedMotion });
    await open({ tour: TOUR }, '#callback=2');
    await press('ArrowLeft');
    return page.evaluate(async () => {
      document.body.dispatchEvent(
        new globalThis.KeyboardEvent('keydown', { key: 'ArrowRight', bubbles: true }),
      );
      for (let job = 0; job < 3; job++) await null;
      return [...document.querySelectorAll('.in-flight b')].map((kind) => kind.textContent);
    });
  };
  assert.deepEqual(await travellers('no-preference'), ['nextTick']);
  assert.deepEqual(await travellers('reduce'), []);
});

test('source, output, names and labels stay text', async () => {
  const hostile = '</script><img src=x onerror=console.log(1)><!--$&';
  const main = `const text = '${hostile}';\r\nsetImmediate({ [text]() { console.log(text + '\\x1b[31m\\x07'); throw new Error(text); } }[text]);`;
  await open({ [hostile]: record({ 'main.js': `\ufeff${main}` }) });
  const steps = await walk('ArrowRight');
  assert.equal(await page.locator('img').count(), 0);
  assert.equal(await page.locator('.title h2').textContent(), `${hostile}.jsonl`);
  assert.deepEqual(await page.locator('.source code').allTextContents(), main.split('\r\n'));
  assert.equal(steps.at(-1).console[0], `${hostile}␇`);
  assert.ok(steps.some(({ why }) => why === `Nothing catches Error: ${hostile}`));
  assert.ok(steps.some(({ queues }) => queues.check?.[0].includes(hostile)));
});

test('a trace that is cut or truncated plays up to there, and says so', async () => {
  const lines = TOUR.split('\n');
  const at = lines.findIndex((line) => line.includes('"text":"reaction'));
  const start = lines.slice(0, at).join('\n');
  const cases = [
    [
      `${start}\n{"t":1e9,"e":"cut","why":"timeout","detail":"2 s"}\n`,
      /cut short/,
      /time allowed ran out \(2 s\)/,
    ],
    [`${start}\n`, /truncated/, /truncated/],
    [`${start}\n{"t":12,"e":"outp`, /truncated/, /truncated/],
  ];
  await open(cases.map(([trace]) => trace));
  await press('End');
  const notices = await page.locator('.notice').allTextContents();
  for (const [player, [, notice, why]] of cases.entries()) {
    assert.match(notices[player], notice);
    await shows(
      { why, console: ['42', 'tick'], line: 6, queues: { check: ['immediate :2'] } },
      player,
    );
  }
});

test('a BOM, CRLF and events of unknown kinds change nothing', async () => {
  const odd = `\ufeff${TOUR.replace('\n', '\n{"t":0,"e":"constructor"}\n\n').replaceAll('\n', '\r\n')}`;
  assert.deepEqual(await sentencesOf(odd), await sentencesOf(TOUR));
});

test('a departure is marked and explained', async () => {
  const text = 'fs.stat (main.js:2) finishes <b>late</b>';
  const departure = JSON.stringify({ t: 1, e: 'departure', text });
  await open({ trace: TOUR.replace(/^.*"queue":"poll".*$/m, `${departure}\n$&`) });
  const expected = {
    why: `The schedule departs from the usual order here: ${text}`,
    phase: 'poll',
  };
  await page.getByRole('button', { name: `Departure: ${text}` }).click();
  await shows(expected);
  await press('Home', 'd');
  await shows(expected);
});

test('a departure is worded from its fields, in each language', async () => {
  const timer = { ordinal: 0, kind: 'timer', is: 'task', delay: 25, file: 'a.js', line: 3 };
  const pipe = { ordinal: 2, kind: 'pipe', is: 'handle', role: 'stdout' };
  const cases = [
    [
      { kind: 'late-event', subject: pipe, until: timer },
      'an event on the 2nd child’s stdout is noticed after the 25 ms timer (a.js:3)',
      '2 番目の子プロセスの標準出力のイベントが 25 ms のタイマー (a.js:3) より後に検知されます',
    ],
    [
      { kind: 'late-start', subject: { ordinal: 0, kind: 'fs.stat', is: 'request' } },
      'fs.stat starts 7 ms late',
      'fs.stat が 7 ms 遅れて始まります',
    ],
    [{ kind: 'constructor', subject: timer }, 'as recorded', 'as recorded'],
  ];
  for (const [fields, ...texts] of cases) {
    const line = JSON.stringify({ t: 1, e: 'departure', text: 'as recorded', ms: 7, ...fields });
    await open({ trace: TOUR.replace(/^.*"queue":"poll".*$/m, `${line}\n$&`) });
    await press('d');
    for (const text of texts) {
      assert.equal((await shown()).why.split(': ')[1], text);
      await press('l');
    }
  }
});

test('players side by side go to where the runs part, together or alone', async () => {
  const node = record(TWO_TIMERS);
  await open({ node, node10: record(TWO_TIMERS, ['--loop=node10']) });
  await press('f');
  await shows({ why: /microtasks drain/, line: 4, console: ['timer a'] }, 0);
  await shows(
    { why: /^Node 10 runs all due timers/, line: 2, queues: { microtasks: ['queueMicrotask :4'] } },
    1,
  );

  await press('n', 'ArrowRight');
  await shows({ console: ['timer a', 'job a', 'timer b'] }, 0);
  await shows({ console: ['timer a', 'timer b', 'job a'] }, 1);

  const { step } = await shown(0);
  await page.getByRole('heading', { name: 'node10' }).click();
  await press('s', 'Home');
  await shows({ step }, 0);
  await shows({ step: 0 }, 1);

  await open({ once: node, again: node });
  await page.getByText('These runs do not differ').waitFor();
});

test('rondo compare writes a player for each loop, and they fit the screen', async () => {
  const cwd = scratch(TWO_TIMERS);
  assert.equal(rondo(['compare', '-o', 'all.html', 'main.js'], { cwd }).status, 1);
  await page.goto(`file://${cwd}/all.html`);
  await press('f');
  const players = await page.evaluate(readPlayers);
  assert.deepEqual(
    players.map(({ line }) => line),
    [4, 2, 4],
  );
  const overflows = (all) =>
    all.filter((it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth).length;
  assert.equal(await page.$$eval('main, .player', overflows), 0);
});

test('the first difference of each pair is the one that the report names', async () => {
  const cwd = scratch({
    'main.js': `${TWO_TIMERS['main.js']}
      console.log('script');
      process.nextTick(() => console.log('tick'));`,
  });
  const { stdout } = rondo(['compare', '-o', 'all.html', 'main.js'], { cwd });
  await page.goto(`file://${cwd}/all.html`);
  const callbacks = () => page.locator('.why .caption').allTextContents();
  const [, node, node10] = /node and node10 part.*\n +node +#(\d+).*\n +node10 +#(\d+)/.exec(
    stdout,
  );
  await press('f');
  assert.deepEqual((await callbacks()).slice(0, 2), [`callback ${node}`, `callback ${node10}`]);

  assert.match(stdout, /node and browser part at line 2:\n +node +#2 nextTick/);
  await press('f');
  await shows({ running: /^nextTick/, console: ['script'] }, 0);
  await shows({ why: /ReferenceError.*process/, line: 9 }, 2);
  await press('f');
  assert.equal((await callbacks())[0], `callback ${node}`);
});

test('runs that differ only in a value part where it is printed', async () => {
  const main = { 'main.js': `console.log('same');\nconsole.log(Math.random());` };
  await open({ once: record(main), again: record(main) });
  await press('f');
  for (const player of [0, 1]) await shows({ line: 2 }, player);
});

test('traces of the first release play', async () => {
  const saved = (name) => fs.readFileSync(`${root}/tests/trace/version-1-${name}.jsonl`, 'utf8');
  await open({ node: saved('node'), node10: saved('node10'), browser: saved('browser') });
  await press('f');
  await shows({ why: /microtasks drain/, console: ['timer a'] }, 0);
  await shows({ why: /^Node 10 runs all due timers/ }, 1);
  await press('End');
  await shows({ console: ['timer a', 'job a', 'timer b', 'job b'] }, 2);

  await open({ race: saved('departure') });
  await press('d');
  await shows({ why: /fs.stat \(race.js:2\) finishes after the 25 ms timer/ });
  assert.equal(await page.locator('.elapsed').count(), 1);
});

test('rondo view shows the order that explore found beside the usual one', async () => {
  const cwd = scratch({
    'main.js': `let isReady = false;
      require('fs/promises').stat('.').then(() => (isReady = true));
      require('timers/promises').setTimeout(25).then(() => require('assert').ok(isReady, 'too soon'));`,
  });
  assert.equal(rondo(['explore', 'main.js'], { cwd }).status, 1);
  const view = [
    'view',
    '--no-open',
    '-o',
    'race.html',
    '--with-baseline',
    '--schedule=main.schedule',
  ];
  assert.equal(rondo(view, { cwd }).status, 0);
  await page.goto(`file://${cwd}/race.html`);

  await shows({ why: /^The loop wakes, as I\/O is ready/ }, 0);
  await shows({ why: /departs from the usual order.*fs\.stat/ }, 1);
  assert.match((await shown(1)).waiting['Thread pool'][0], /^fs.stat/);
  const opening = await page.evaluate(readPlayers);
  await press('Home', 'd');
  assert.deepEqual(await page.evaluate(readPlayers), opening);

  await press('f');
  await shows({ phase: 'poll', running: /^fs.stat/ }, 0);
  await shows({ phase: 'timers', running: /^timer 25 ms/ }, 1);

  await page.getByRole('button', { name: 'Fails with status 1' }).click();
  await shows({ why: /too soon/ }, 1);
  assert.equal(
    await page.locator('.timeline').getByRole('button', { name: 'too soon' }).count(),
    1,
  );
});

test('long lists are drawn in part, and counted in full', async () => {
  const main = `${'\n'.repeat(1000)}for (let i = 0; i < 1000; i++) setImmediate(() => console.log(i));`;
  await open({ trace: record({ 'main.js': main }) }, '#callback=602');
  const { queues, console: output, line } = await shown();
  assert.deepEqual([queues.check.length, queues.check.at(-1)], [21, '379 more']);
  assert.deepEqual([output.length, output.at(-1), line], [50, '599', 1001]);
  await page.getByRole('button', { name: '550 earlier lines' }).click();
  assert.equal((await shown()).console[0], '500');
});
