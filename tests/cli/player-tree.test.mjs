// The player on runs of several actors.
/* global document */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';
import { open, page, press, shown, shows, toJsonl, walk } from './player-driver.mjs';

const of = (actor, ...events) => events.flat().map((event) => ({ actor, ...event }));
const at = (line) => [0, line, 1];
const line = (number) => ({ e: 'line', at: at(number) });
const make = (id, kind, is, fields) => ({ e: 'make', id, kind, is, ...fields });
const enter = (name, number) => ({ e: 'call', name, at: at(number) });
const LEAVE = [{ e: 'return' }, { e: 'done', us: 5 }];
const startScript = [
  make(1, 'script', 'main'),
  { e: 'run', id: 1, step: 1, queue: 'main' },
  { e: 'end', id: 1 },
];
const begin = (name) => [
  { e: 'file', id: 0, path: `/app/${name}`, text: `// ${name}\none();\ntwo();\nthree();\n` },
  ...startScript,
  enter('top', 1),
];
const deliver = (id, step, message) => [
  { e: 'phase', name: 'poll' },
  { e: 'queue', id, queue: 'poll' },
  { e: 'run', id, step, queue: 'poll' },
  { e: 'receive', message },
];
const introduce = (actor, parent, kind, name, fields) => ({
  e: 'actor',
  actor,
  parent,
  kind,
  name,
  ...fields,
});
const EXIT = { e: 'exit', status: 0, why: 'empty' };

/** A worker answers a message. Both actors use the same ids, and the worker starts mid-script. */
const echo = ({ worker = 1, departure = [], before = [] } = {}) =>
  toJsonl(
    [
      ...of(0, begin('main.js'), line(2), make(2, 'worker', 'handle', { at: at(2) })),
      ...of(0, line(3), { e: 'send', message: 1 }, line(4)),
      ...before,
      introduce(worker, 0, 'worker', '/app/echo.js', { source: 2 }),
      ...of(worker, begin('echo.js'), line(2), make(2, 'port', 'handle', { at: at(2) })),
      ...of(
        0,
        make(3, 'immediate', 'task', { at: at(4) }),
        { e: 'queue', id: 3, queue: 'check' },
        LEAVE,
      ),
      ...of(worker, LEAVE, departure, deliver(2, 2, 1), enter('onPing', 3), line(3)),
      ...of(
        worker,
        { e: 'output', fd: 1, text: 'ping\n' },
        { e: 'piped', fd: 1, text: 'aside\n' },
        line(4),
        { e: 'send', message: 2 },
        LEAVE,
      ),
      ...of(0, deliver(2, 2, 2), enter('onPong', 2), { e: 'output', fd: 1, text: 'pong\n' }, LEAVE),
      { e: 'actor-end', actor: worker, status: 3 },
      EXIT,
    ],
    { args: ['main.js'], calls: true },
  );

const testEvent = (moment, name, outcome) => ({
  e: 'test',
  moment,
  file: '/app/a.test.js',
  name,
  outcome,
});

/** npm starts a runner, whose worker runs two tests. */
const SUITE = toJsonl(
  [
    ...of(0, startScript, make(2, 'child', 'handle'), { e: 'done', us: 1 }),
    introduce(1, 0, 'process', 'vitest run', { isRunner: true, source: 2 }),
    ...of(1, startScript, make(2, 'worker', 'handle'), { e: 'done', us: 1 }),
    introduce(2, 1, 'worker', 'pool.js', { isRunner: true, source: 2 }),
    ...of(2, testEvent('file-begins'), begin('a.test.js'), testEvent('begins', 'adds'), line(2)),
    ...of(1, make(3, 'timer', 'task', { delay: 9 })),
    ...of(2, testEvent('ends', 'adds', 'passed'), testEvent('begins', '<b>saves</b>'), line(3)),
    ...of(2, testEvent('ends', '<b>saves</b>', 'failed'), { e: 'send', message: 1 }, LEAVE),
    ...of(2, testEvent('file-ends', undefined, 'passed'), { e: 'actor-end', status: 0 }),
    ...of(1, deliver(2, 2, 1), { e: 'done', us: 1 }, { e: 'actor-end', status: 1 }),
    { ...EXIT, status: 1 },
  ],
  { args: ['npm', 'test'], calls: true },
);

const click = (name) => page.getByRole('button', { name, exact: true }).click();
const lanes = () => page.locator('.lane-names li').allTextContents();

test('the panels follow the actor whose step it is', async () => {
  await open({ echo: echo() });
  assert.deepEqual(await lanes(), ['main.js', 'echo.js']);
  const steps = await walk('ArrowRight');
  assert.deepEqual((await walk('ArrowLeft')).reverse(), steps);
  const find = (sentence) => steps.find(({ why }) => sentence.test(why));

  assert.deepEqual(find(/^echo.js begins, started by main.js/).stack, []);
  const meanwhile = find(/^Meanwhile, main.js goes on. An immediate is queued/);
  assert.deepEqual([meanwhile.actor, meanwhile.file, meanwhile.line], ['main.js', 'main.js', 4]);
  assert.deepEqual([meanwhile.stack, meanwhile.waiting], [['top :4'], { 'I/O': ['worker :2'] }]);
  const inWorker = find(/^onPing is called/);
  assert.deepEqual([inWorker.actor, inWorker.file, inWorker.phase], ['echo.js', 'echo.js', 'poll']);
  assert.deepEqual([inWorker.queues, inWorker.waiting], [{}, { 'I/O': ['port :2'] }]);
  assert.deepEqual(find(/^main.js takes over. The loop moves on/).queues, {
    check: ['immediate :4'],
  });
  assert.ok(find(/^It writes aside to an output that is not this console/));
  assert.ok(find(/^echo.js ends with status 3/));
  assert.deepEqual(steps.at(-1).console, ['echo.js ping', 'main.js pong']);

  await press('a');
  await shows({ why: /^echo.js begins/ });
  await click('main.js');
  await shows({ step: meanwhile.step });
  await open({ echo: echo() }, '#callback=2&actor=1&lang=ja');
  await press('ArrowRight');
  await shows({ why: /^main.js が \d+ µs 前に送った/, arrows: ['送信元: main.js'] });
});

test('messages and starts can be followed both ways', async () => {
  await open({ echo: echo() });
  await press('m');
  await click('Started by main.js');
  await shows({ actor: 'main.js', line: 2, why: /^worker is opened/, arrows: ['Starts echo.js'] });

  await press('ArrowRight');
  await shows({ line: 3, why: 'A message is sent, which echo.js will receive.' });
  await click('Received by echo.js');
  await shows({ actor: 'echo.js', why: /^A message arrives, which main.js sent/ });
  await press('ArrowRight', 'ArrowRight', 'm');
  await shows({ actor: 'main.js', line: 3 });

  assert.equal(await page.locator('.arrows > :first-child line').count(), 3);
  await page.locator('.arrows > :first-child .to').last().click();
  await shows({ actor: 'echo.js', line: 4, arrows: ['Received by main.js'] });
  await page.goBack();
  await page.getByText('which echo.js will receive').waitFor();
});

test('a message with one end missing says so, and one actor has no lanes', async () => {
  await open({ lost: echo().replace('"send","message":2', '"send","message":9') });
  const sentences = (await walk('ArrowRight')).map(({ why }) => why);
  assert.ok(sentences.includes('A message is sent; the trace does not show it being received.'));
  assert.ok(sentences.includes('A message arrives; the trace does not show who sent it.'));

  const messages = [
    { e: 'send', message: 1 },
    { e: 'receive', message: 1 },
  ];
  await open({ alone: toJsonl([...begin('main.js'), ...messages, ...LEAVE, EXIT]) });
  assert.equal((await walk('ArrowRight')).length, 4);
  assert.equal(await page.locator('.lanes, .actor-line, .owner, .tests').count(), 0);
});

test('runners are folded away until they are asked for', async () => {
  await open({ suite: SUITE });
  assert.deepEqual(await lanes(), ['a.test.js', '2 runners']);
  const actors = async () => (await walk('ArrowRight')).slice(1, -1).map(({ actor }) => actor);
  const folded = await actors();
  assert.deepEqual(new Set(folded), new Set(['a.test.js']));

  await click('2 runners');
  assert.deepEqual(await lanes(), ['a.test.js', '2 runners', 'npm test', 'vitest run']);
  await press('Home');
  const all = await actors();
  assert.deepEqual(new Set(all), new Set(['npm test', 'vitest run', 'a.test.js']));
  assert.equal(all.filter((actor) => actor === 'a.test.js').length, folded.length);
});

test('tests are marked, and can be gone to', async () => {
  await open({ suite: SUITE });
  const chooser = page.getByRole('combobox', { name: 'Go to a test' });
  await press('e');
  await shows({ why: 'The test adds begins.' });
  await chooser.selectOption({ label: '✗ <b>saves</b> (failed)' });
  await shows({ why: 'The test <b>saves</b> begins.' });
  await press('Home');
  await click('<b>saves</b> (failed)');
  await shows({ why: 'The test <b>saves</b> is over: failed.', line: 3 });
  assert.match(await chooser.locator(':checked').textContent(), /saves/);
});

test('a race opens at its departure, and the usual order at the same place in that actor', async () => {
  const departure = { e: 'departure', text: 'the port is late' };
  const before = [introduce(1, 0, 'worker', 'other.js')];
  await open({ usual: echo(), race: echo({ worker: 2, departure, before }) });
  await shows({ actor: 'echo.js', why: /the port is late/ }, 1);
  await shows({ actor: 'echo.js', why: /moves on to its poll phase/ }, 0);

  await open({ usual: echo(), race: echo({ departure }) }, '#step=0,0');
  await shows({ step: 0 }, 1);
});

test('the usual order opens in the same test, whichever worker runs it', async () => {
  const run = (actor, departure) =>
    toJsonl([
      ...begin('main.js'),
      ...[1, 2].map((id) => introduce(id, 0, 'worker', 'pool.js')),
      ...of(actor, begin('a.test.js'), actor === 1 ? [line(2), line(3)] : []),
      ...of(actor, testEvent('begins', 'saves'), departure, line(4), LEAVE),
      EXIT,
    ]);
  await open({ usual: run(1, []), race: run(2, { e: 'departure', text: 'late' }) });
  await shows({ actor: 'pool.js #2', why: /late$/ }, 1);
  await shows({ actor: 'pool.js #1', line: 4 }, 0);
});

test('the first difference may be in the order of two workers', async () => {
  const run = (...order) =>
    toJsonl([
      ...begin('main.js'),
      ...LEAVE,
      ...[1, 2].flatMap((id) => [
        introduce(id, 0, 'worker', 'w.js'),
        ...of(id, begin('w.js'), make(2, 'port', 'handle'), LEAVE),
      ]),
      ...order.flatMap((id) => of(id, deliver(2, 2, id), enter('take', 3), LEAVE)),
      EXIT,
    ]);
  await open({ one: run(1, 2), other: run(2, 1) });
  await press('f');
  await shows({ actor: 'w.js #1', running: 'port' }, 0);
  await shows({ actor: 'w.js #2', running: 'port' }, 1);
  await open({ one: run(1, 2), again: run(1, 2) });
  await page.getByText('These runs do not differ').waitFor();
});

test('a recorded race opens in its worker, at the line, and its message leads home', async () => {
  const cwd = scratch({
    'main.js': `const { Worker } = require('worker_threads');
      new Worker('./job.js').on('message', (isReady) => require('assert').ok(isReady));`,
    'job.js': `let isReady = false;
      require('fs').stat('.', () => (isReady = true));${'\n'.repeat(60)}
      setTimeout(() => require('worker_threads').parentPort.postMessage(isReady), 25);`,
  });
  assert.equal(rondo(['explore', 'main.js'], { cwd }).status, 1);
  const flags = ['--no-open', '-o', 'race.html', '--with-baseline', '--schedule=main.schedule'];
  assert.equal(rondo(['view', ...flags], { cwd }).status, 0);
  await page.goto(`file://${cwd}/race.html`);
  await shows({ actor: 'job.js' }, 0);
  await shows({ actor: 'job.js', file: 'job.js', why: /departs .*fs\.stat \(job.js:2\)/ }, 1);
  assert.equal(
    await page
      .locator('.source .excerpt')
      .last()
      .evaluate((it) => it.scrollTop),
    0,
  );

  await press('f');
  await shows({ actor: 'job.js', running: /^fs.stat/ }, 0);
  await shows({ actor: 'job.js', running: /^timer 25 ms/ }, 1);
  const { step } = (await walk('ArrowRight')).find(({ line, arrows }) => line === 63 && arrows[0]);
  await page.getByRole('slider').first().fill(`${step}`);
  await press('m');
  await shows({ actor: 'main.js', why: /which job.js sent/ }, 0);
  await press('m');
  await shows({ actor: 'job.js', line: 63 }, 0);
});

test('many actors and messages are drawn in part, and fit a phone', async () => {
  const ids = Array.from({ length: 40 }, (_, index) => index + 1);
  const messages = Array.from({ length: 4000 }, (_, message) => [
    { e: 'send', message },
    { e: 'receive', message, actor: ids[message % ids.length] },
  ]);
  const workers = ids.map((id) => introduce(id, 0, 'worker', 'w.js'));
  await page.setViewportSize({ width: 390, height: 800 });
  await open({
    many: toJsonl([...begin('main.js'), ...workers, ...messages.flat(), ...LEAVE, EXIT]),
  });
  assert.ok((await page.locator('.arrows line').count()) <= 400);
  await press('End', 'ArrowLeft', 'ArrowLeft');
  assert.equal((await shown()).actor, 'w.js #40');
  const box = await page.locator('.lanes').boundingBox();
  const current = await page.locator('.lane-names [aria-current=true]').boundingBox();
  assert.ok(current.y >= box.y && current.y + current.height <= box.y + box.height);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.setViewportSize({ width: 1280, height: 720 });
});
