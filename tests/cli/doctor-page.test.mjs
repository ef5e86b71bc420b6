// The doctor's HTML report, in Chromium. The driver fails this file if the page throws or fetches.
/* global document, getComputedStyle */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { LENIENT, withDoctor } from '../doctor/harness.mjs';
import { rondo, scratch } from './harness.mjs';
import { page, press } from './player-driver.mjs';

const MARKUP = '</script><!--<script><img src=x>$&';
const PROGRAM = `const { burn } = require('burn');
function heavy() {
  burn(600); // ${MARKUP}
}
function light() {
  burn(200);
}
setTimeout(function handle() {
  globalThis.kept = Buffer.alloc(64 << 20, 1);
  heavy();
  light();
}, 30);
`;
const BURN = `const usedMs = () => Object.values(process.threadCpuUsage()).reduce((a, b) => a + b) / 1000;
const spin = (ms) => { for (const end = usedMs() + ms; usedMs() < end; ); };
const ping = (ms, depth) => +(depth ? pong(ms, depth - 1) : spin(ms));
const pong = (ms, depth) => +ping(ms, depth);
exports.burn = function burn(ms) { ping(ms, 12); };`;

const NAME = '<b>&amp;.js';
const cwd = scratch({ [NAME]: PROGRAM, 'node_modules/burn/index.js': BURN });
const { status, stderr } = rondo(['doctor', '-o', 'report.html', NAME], { cwd });

const open = (folder = cwd) => page.goto(pathToFileURL(path.join(folder, 'report.html')).href);
const texts = (selector) => page.locator(selector).allTextContents();
const focused = () => page.evaluate(() => document.activeElement.textContent);
const pictureIn = async () =>
  JSON.parse((await texts('script[type="application/x-rondo-report"]'))[0]).picture;

test("a finding has its source and advice, and the user's text stays text", async () => {
  assert.deepEqual([status, stderr], [1, '']);
  await open();
  assert.equal(await page.title(), `${NAME} · rondo doctor`);
  assert.match((await texts('.verdict'))[0], /^\d findings?\. The program ended with status 0/);
  assert.equal((await texts('.finding h2'))[0], `blocked ${NAME}:3`);
  assert.equal((await texts('.finding [aria-current=true]'))[0], `  burn(600); // ${MARKUP}`);
  assert.equal((await texts('.finding .keyword'))[0], 'const');
  assert.ok((await texts('.finding dd')).includes(`${NAME}:3 in heavy`));
  assert.match((await texts('.advice'))[0], /^What to do\. \w+ \w+/);
  assert.equal(await page.locator('img').count(), 0);
});

test('the charts open at the worst delay, and keys move along them', async () => {
  await open();
  const { stepMs, delay, memory } = (await pictureIn()).history;
  assert.ok(delay.filter((ms) => ms >= 800).length * stepMs >= 800);
  assert.ok(memory.at(-1) - memory[0] > 60 << 20);
  assert.ok(memory.every((bytes) => bytes > 0));
  const chart = page.getByRole('slider', { name: 'Loop delay' });
  assert.equal(delay[await chart.inputValue()], Math.max(...delay));
  await chart.press('Home');
  await press('ArrowRight');
  const reading = await page.getByRole('slider', { name: 'memory' }).getAttribute('aria-valuetext');
  assert.match(reading, new RegExp(`^[\\d.]+ MiB at ${stepMs} ms$`));
});

test('the flame graph is as wide as the time, and zooms by keys', async () => {
  await open();
  const call = (name) => page.locator('.flame').getByText(name, { exact: true });
  const widthOf = async (name) => (await call(name).boundingBox()).width;
  const ratio = (await widthOf('heavy')) / (await widthOf('light'));
  assert.ok(ratio > 1.5 && ratio < 6, `${ratio}`);
  await page.getByRole('slider', { name: 'memory' }).press('Tab');
  assert.equal(await focused(), 'heavy');
  await press('ArrowRight', 'Enter');
  assert.equal(await widthOf('light'), await widthOf('all blocked time'));
  assert.deepEqual(await texts('#blocked .source [aria-current=true]'), ['  burn(200);']);
  await press('ArrowDown');
  assert.equal(await focused(), 'burn');
  await press('Escape', 'ArrowUp', 'ArrowUp');
  assert.deepEqual([await focused(), await call('heavy').count()], ['handle', 1]);
});

test('awaits in a row are a staircase, and a row opens to its source', async () => {
  const source = `const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
(async () => {
  for (let i = 0; i < 4; i++) await sleep(100);
})();`;
  const folder = scratch({ 'main.js': source });
  rondo(['doctor', LENIENT, '-o', 'report.html', 'main.js'], { cwd: folder });
  await open(folder);
  const bars = await page
    .locator('.track i')
    .evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().toJSON()));
  assert.ok(bars.length >= 2);
  assert.ok(bars.slice(1).every((bar, i) => bar.left > bars[i].right - 3 && bar.top > bars[i].top));
  assert.deepEqual([...new Set(await texts('.what'))], ['main.js:3 timer (100 ms)']);
  await page.locator('summary').first().press('Enter');
  const line = await page.locator('#waits [aria-current=true]').textContent();
  assert.equal(line, source.split('\n')[2]);
});

test('it fits a phone and a laptop, in light and dark', async () => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const seen = [];
  for (const [width, colorScheme] of Object.entries({ 390: 'dark', 1280: 'light' })) {
    await page.setViewportSize({ width: Number(width), height: 720 });
    await page.emulateMedia({ colorScheme });
    await open();
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
    seen.push(await background());
  }
  assert.notEqual(seen[0], seen[1]);
  await press('Tab', 'Enter');
  assert.equal(await background(), seen[0]);
});

test('each report rewrites the page, and a long run has wider steps, not more', async () => {
  const source = `process.stdin.on('end', () => process.exit(3)).resume();
    setTimeout(() => console.log('late'), 5200);`;
  const folder = scratch({ 'main.js': source });
  const file = path.join(folder, 'report.html');
  const args = [LENIENT, '-o', file, 'main.js'];
  await withDoctor(args, { cwd: folder }, async ({ child, until, end }) => {
    await until('stdout', /late/);
    child.kill('SIGUSR2');
    while (!fs.existsSync(file) && child.exitCode === null) await page.waitForTimeout(20);
    await open(folder);
    assert.match((await texts('.verdict'))[0], /^No findings\. The program was still running/);
    child.stdin.end();
    await end();
  });
  await open(folder);
  assert.match((await texts('.verdict'))[0], /ended with status 3/);
  const { stepMs, delay } = (await pictureIn()).history;
  assert.ok(stepMs >= 20 && delay.length <= 512 && delay.length * stepMs >= 5200);
});

test("it replaces only the doctor's reports, and no other command replaces it", () => {
  const own = '<!doctype html><title>rondo doctor</title><p>My notes';
  const folder = scratch({ 'main.js': '', 'own.html': own });
  const run = (...args) => rondo([...args, 'main.js'], { cwd: folder }).status;
  assert.equal(run('doctor', LENIENT, '-o', 'own.html'), 2);
  assert.equal(fs.readFileSync(path.join(folder, 'own.html'), 'utf8'), own);
  fs.copyFileSync(path.join(cwd, 'report.html'), path.join(folder, 'old.html'));
  assert.equal(run('view', '-o', 'old.html'), 2);
  assert.equal(run('doctor', LENIENT, '-o', 'old.html'), 0);
  assert.equal(run('view', '-o', 'player.html'), 0);
  assert.equal(run('doctor', LENIENT, '-o', 'player.html'), 2);
});
