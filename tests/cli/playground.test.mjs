// The playground's page, used as a person would, in Chromium against the real server.
/* global document */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../chromium.mjs';
import { scratch } from './harness.mjs';
import { startPlayground } from './playground-driver.mjs';

const ON_DISK = "console.log('on disk');\n";
const cwd = scratch({ 'app.js': ON_DISK });
const file = path.join(cwd, 'app.js');
const server = await startPlayground(['app.js'], cwd);
const browser = await launchChromium();
const page = await browser.newPage({
  viewport: { width: 1280, height: 720 },
  reducedMotion: 'reduce',
  locale: 'en',
});
page.setDefaultTimeout(60_000);
const surprises = [];
page.on('pageerror', (error) => surprises.push(error));
page.on('request', (request) => {
  if (!/^(file:|blob:|http:\/\/127\.0\.0\.1:)/.test(request.url())) surprises.push(request.url());
});
after(async () => {
  await browser.close();
  await server.stop();
  assert.deepEqual(surprises, []);
});
await page.goto(server.url);

const player = page.frameLocator('iframe');
const editor = page.locator('.cm-content');
const button = (name) => page.getByRole('button', { name, exact: true });
const textOf = (selector) => page.locator(selector).textContent();
const code = async () => (await editor.locator('.cm-line').allTextContents()).join('\n');
const runByKey = () => page.keyboard.press('Control+Enter');

async function write(text) {
  await editor.press('Control+a');
  await page.keyboard.insertText(text);
}

async function verdictAfter(action = runByKey) {
  await Promise.all([page.waitForResponse('**/run'), action()]);
  const title = await textOf('[aria-busy=false] .verdict h2');
  // A player takes the keys once it has loaded.
  if (await page.locator('iframe').count()) {
    await player.locator('.player').first().waitFor();
    await page.frames()[1].waitForFunction(() => document.hasFocus(), null, { polling: 20 });
    // The frame is another process, and the browser routes keys to it only once it has heard so.
    await page.waitForFunction(() => document.activeElement.matches('iframe'));
  }
  return title;
}

async function playedOutput() {
  await page.keyboard.press('End');
  await player.locator('.console li').first().waitFor();
  return player.locator('.console li').allTextContents();
}

test('a run plays the edited text, as text, and leaves the file alone', async () => {
  await write("setTimeout(() => console.log('<img src=x>'));\nconsole.log('first');");
  assert.equal(await verdictAfter(), 'Finished');
  assert.deepEqual(await playedOutput(), ['first', '<img src=x>']);
  assert.equal(await textOf('.verdict pre'), 'first\n<img src=x>\n');
  assert.equal(await page.locator('.verdict img').count(), 0);
  assert.equal(await page.locator('iframe').getAttribute('sandbox'), 'allow-scripts');
  assert.equal(fs.readFileSync(file, 'utf8'), ON_DISK);
  await page.keyboard.press('Escape');
  await page.locator('.cm-content:focus').waitFor();
});

test('the player follows the language and the theme, and keeps its step', async () => {
  const step = await player.locator('input').inputValue();
  await button('Light or dark').click();
  await button('日本語').click();
  await player.locator('html[lang=ja][style*=dark]').waitFor();
  assert.equal(await textOf('.verdict h2'), '終了しました');
  assert.equal(await player.locator('input').inputValue(), step);
  await button('English').click();
});

test('the key works from within the player, and the run is saved as a page', async () => {
  await player.locator('[data-command=end]').focus();
  assert.equal(await verdictAfter(), 'Finished');
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    button('Save the run').click(),
  ]);
  const copy = path.join(cwd, saved.suggestedFilename());
  await saved.saveAs(copy);
  await page.goto(`${pathToFileURL(copy)}#step=999`);
  assert.deepEqual(await page.locator('.console li').allTextContents(), ['first', '<img src=x>']);
  await page.goto(server.url);
});

test('Save writes the file, but not over a change that was made elsewhere', async () => {
  await write('// one');
  await page.keyboard.press('Control+s');
  await page.getByLabel('not saved').waitFor({ state: 'detached' });
  assert.equal(fs.readFileSync(file, 'utf8'), '// one');

  await write('// mine');
  fs.writeFileSync(file, '// theirs');
  await page.reload();
  await button('Save').click();
  await button('Load it from disk').click();
  await editor.getByText('// theirs').waitFor();
  assert.equal(fs.readFileSync(file, 'utf8'), '// theirs');

  await editor.press('Control+z');
  fs.writeFileSync(file, '// theirs again');
  await button('Save').click();
  await button('Replace it with mine').click();
  await page.getByLabel('not saved').waitFor({ state: 'detached' });
  assert.equal(fs.readFileSync(file, 'utf8'), '// mine');
});

test('neither a lesson nor a reload loses any text', async () => {
  await button('My code').click();
  await write('// my own');
  await button('Lessons').press('Enter');
  await page.locator('.lessons li button').first().press('Enter');
  const lesson = await code();
  assert.match(lesson, /console\.log/);
  await write('// in the lesson');
  await page.reload();
  await editor.waitFor();
  assert.equal(await code(), '// in the lesson');
  await button('Reset').click();
  assert.equal(await code(), lesson);
  await button('My code').click();
  assert.equal(await code(), '// my own');
});

test('a syntax error shows at its line, until the next edit', async () => {
  await write('let a = 1;\nlet b = );\nlet c;');
  assert.equal(await verdictAfter(), 'Syntax error at line 2');
  assert.equal(await textOf('.remarked'), 'let b = );');
  assert.match(await textOf('.remark'), /^SyntaxError/);
  await page.keyboard.type(' ');
  assert.equal(await page.locator('.remark').count(), 0);
});

test('a guess is shown where it parts from the run', async () => {
  await write("process.nextTick(() => console.log('c'));\nconsole.log('a');\nconsole.log('b');");
  await page.getByLabel('Guess first').check();
  await page.keyboard.insertText(' a\n\nc\nb');
  await verdictAfter();
  assert.match(await textOf('.guess-check p'), /line 2\. You expected “c”, but it printed “b”/);
  assert.deepEqual(await page.locator('tr[aria-current=true] td').allTextContents(), ['c', 'b']);
  await button('Run').click();
  await page.getByLabel('Your guess').fill('a\nb\nc');
  await verdictAfter();
  assert.match(await textOf('.guess-check p'), /is right/);
  await page.getByLabel('Guess first').uncheck();
});

test('the chosen loop is used, and Compare plays all three', async () => {
  await write('console.log(typeof process);');
  await page.getByLabel('Loop', { exact: true }).selectOption('browser');
  await verdictAfter();
  assert.equal(await textOf('.verdict pre'), 'undefined\n');
  assert.equal(await verdictAfter(() => button('Compare').click()), 'The loops differ');
  await player.locator('.player').nth(2).waitFor();
  await button('Show the editor').click();
  await page.getByLabel('Loop', { exact: true }).selectOption('node');
});

test('Explore shows a failing order beside the usual one', async () => {
  await write(`let isReady = false;
require('fs').stat('.', () => (isReady = true));
setTimeout(() => require('assert').ok(isReady), 20);`);
  assert.equal(
    await verdictAfter(() => button('Explore').click()),
    'Found an order that breaks it',
  );
  await player.locator('.player').nth(1).waitFor();
});

test('a page is run with its clicks', async () => {
  await page.getByLabel('Kind').selectOption('html');
  await write(`<p>a</p><b>b</b><script>
document.addEventListener('click', (event) => console.log(event.target.tagName));</script>`);
  for (const [index, selector] of ['b', 'p'].entries()) {
    await button('+ Click').click();
    await page.getByLabel(`Selector of click ${index + 1}`).fill(selector);
  }
  await verdictAfter();
  assert.equal(await textOf('.verdict pre'), 'B\nP\n');
});

test('nothing is wider than a phone', async () => {
  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test('it says so when the browser cannot store the work', async () => {
  await page.evaluate(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = () => {
      Storage.prototype.setItem = setItem;
      throw new Error('full');
    };
  });
  await editor.press('x');
  assert.match(await textOf('[role=alert]'), /a reload would lose it/);
  await editor.press('y');
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test('an endless loop is explained, and so is a server that has gone', async (t) => {
  const hasty = await startPlayground(['--timeout=2'], cwd);
  t.after(hasty.stop);
  await page.goto(hasty.url);
  const endless = "console.log('in');\nwhile (true) {}";
  await write(endless);
  assert.equal(await verdictAfter(), 'This code did not return');
  assert.equal(await textOf('.remarked'), 'while (true) {}');

  await hasty.stop();
  await runByKey();
  assert.match(await textOf('[role=alert]'), /The server has gone/);
  assert.equal(await code(), endless);
});
