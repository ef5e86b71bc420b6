// A page's events and its document, from the trace to the player's panels.
/* global document, KeyboardEvent */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';
import { open, page, sentencesOf, toJsonl, walk } from './player-driver.mjs';

function trace(html, flags = []) {
  const cwd = scratch({ 'page.html': html });
  const args = ['--loop=browser', ...flags, 'page.html'];
  const { status, stderr } = rondo(['trace', '-o', 'trace.jsonl', ...args], { cwd });
  assert.equal(status, 0, stderr);
  const jsonl = fs.readFileSync(path.join(cwd, 'trace.jsonl'), 'utf8');
  const events = jsonl.trim().split('\n').map(JSON.parse);
  const of = (kind) => events.filter(({ e }) => e === kind);
  const output = of('output').reduce((all, { text }) => all + text, '');
  return { jsonl, of, output, plainOutput: () => rondo(args, { cwd }).stdout };
}

/** In the page: what each step shows, going one way until nothing moves. */
async function walkPanels(key) {
  const texts = (selector) =>
    [...document.querySelectorAll(selector)].map((node) => node.textContent.trim());
  const read = () => ({
    step: document.querySelector('input').valueAsNumber,
    why: texts('.why > p')[0],
    line: Number(document.querySelector('.source [aria-current=true]')?.dataset.line),
    path: texts('.path li'),
    here: texts('.path [aria-current=true]:not(.dot)').join(' '),
    fate: texts('.fate .tag'),
    tree: texts('.document li'),
    marked: texts('.document [data-mark]'),
    microtasks: texts('.queue[data-hue=microtasks] .entry b'),
    tasks: texts('.queue[data-hue=tasks] .entry b'),
  });
  const seen = [read()];
  for (;;) {
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    await null;
    if (read().step === seen.at(-1).step) return seen;
    seen.push(read());
  }
}

const CLICKS = `<!doctype html>
<div><button id="go">go</button><input type="checkbox"></div>
<script>
  const [div, button, box] = document.querySelectorAll('div, button, input');
  new MutationObserver(() => console.log('observed')).observe(button, { attributes: true });
  div.addEventListener('click', () => console.log('down'), true);
  div.addEventListener('click', (event) => event.stopPropagation());
  button.addEventListener('click', () => button.toggleAttribute('data-on'));
  box.addEventListener('click', (event) => event.preventDefault(), { once: true });
</script>
<script>
  button.click();
  box.click();
  box.click();
  button.textContent = '<img src=x onerror=alert(1)>';
</script>`;

test('the player follows clicks by a script and by the user', async () => {
  const { jsonl, output, plainOutput } = trace(CLICKS, ['--click=#go']);
  assert.equal(output, plainOutput());
  await open({ jsonl });
  const steps = await page.evaluate(walkPanels, 'ArrowRight');
  let from = 0;
  const next = (pattern) => {
    from = steps.findIndex(({ why }, index) => index > from && pattern.test(why));
    assert.ok(from > 0, `${pattern} in\n${steps.map(({ why }) => why).join('\n')}`);
    return steps[from];
  };

  assert.ok(next(/parser reads/).marked.includes('<button id="go">'));
  const byScript = next(/A script causes click on button#go/);
  assert.deepEqual(byScript.path, ['window', 'document', 'html', 'body', 'div', 'button#go']);
  assert.equal(byScript.line, 12);
  assert.equal(next(/capture listener/).here, 'capture div');
  assert.equal(next(/at its target/).here, 'target button#go');
  assert.deepEqual(next(/attribute data-on/).marked, ['<button id="go" data-on>']);
  assert.deepEqual(next(/so the microtasks wait/).microtasks, ['MutationObserver']);
  assert.equal(next(/bubbles up/).here, 'bubble div');
  assert.deepEqual(next(/is stopped/).fate, ['by a script', 'stopped']);

  assert.deepEqual(next(/now checked/).marked, ['<input type="checkbox"> .checked=true']);
  assert.ok(next(/preventDefault cancels/).fate.includes('default prevented'));
  next(/now not checked/);
  assert.ok(next(/Nothing prevented the default action/).fate.includes('default action'));
  assert.deepEqual(next(/button#go loses/).marked, ['"go"']);
  assert.deepEqual(next(/button#go gains/).marked, ['"<img src=x onerror=alert(1)>"']);
  assert.equal(await page.locator('img').count(), 0);

  assert.ok(steps.some(({ tasks }) => tasks.includes('click')));
  assert.deepEqual(next(/The user’s click/).fate, ['by the user']);
  next(/loses its attribute data-on/);
  next(/the stack is empty, so microtasks run now, before click/);
  assert.ok(!next(/the same task goes on/).tasks.includes('click'));
  next(/bubbles up/);

  assert.deepEqual(await page.evaluate(walkPanels, 'ArrowLeft'), steps.toReversed());
});

test('a click or a response that has yet to come is not filed under timers', async () => {
  const html = `<p><script>setTimeout(() => {}, 1); fetch('x');
    scheduler.postTask(() => {}, { delay: 1 });</script>`;
  await open({ jsonl: trace(html, ['--click=p']).jsonl });
  const steps = await walk('ArrowRight');
  const kindsIn = (list) =>
    new Set(steps.flatMap(({ waiting }) => waiting[list] ?? []).map((text) => /\w+/.exec(text)[0]));
  assert.deepEqual(kindsIn('Timers'), new Set(['timer', 'postTask']));
  assert.ok(kindsIn('Events').has('click') && kindsIn('Events').has('fetch'));
});

test('a run without the DOM has neither panel', async () => {
  await open({ plain: toJsonl([{ e: 'exit', status: 0, why: 'empty' }], { loop: 'browser' }) });
  assert.equal(await page.locator('.stack').count(), 1);
  assert.equal(await page.locator('.path, .document').count(), 0);
});

test('the trace has a preventDefault that does nothing, and runs no getter of the page', () => {
  const { of, output } = trace(`<p id="p">x</p><script>
    for (const key of ['id', 'localName', 'attributes'])
      Object.defineProperty(Element.prototype, key, { get: () => console.log(key) });
    p.addEventListener('a', (event) => event.preventDefault(), { passive: true });
    const event = new Event('a', { cancelable: true });
    p.dispatchEvent(event);
    event.preventDefault();
    p.dispatchEvent(new Event('a'));
    p.innerHTML = '<b>' + 'y'.repeat(500) + '</b>';
  </script>`);
  assert.deepEqual(
    of('prevent').map(({ ignored }) => ignored),
    ['passive', 'late', 'uncancelable'],
  );
  assert.ok(of('node').some(({ text, along }) => along && text === `${'y'.repeat(200)}…`));
  assert.equal(output, '');
});

test('a busy page is cut, says so, and runs on', async () => {
  const { jsonl, of, output } = trace(
    `<body><script>
      for (let i = 0; i <= 10000; i++) document.body.title = i, dispatchEvent(new Event('a'));
      console.log(document.body.title);
    </script>`,
    ['--no-calls'],
  );
  assert.deepEqual(
    of('page-cut').map(({ what }) => what),
    ['document', 'events'],
  );
  assert.equal(output, '10000\n');
  await open({ jsonl });
  await page.keyboard.press('End');
  assert.equal(await page.getByRole('button', { name: 'no longer recorded' }).count(), 2);
});

test("an attribute's handler is a call by its name, and its click is no timer", async () => {
  const { jsonl, of, output } = trace(
    `<a href="#x" onclick="'use strict'; console.log(this.localName); return false // stay">go</a>
     <p onclick="null.x"></p><script>onerror = () => true</script>`,
    ['--click=a', '--click=p', '--virtual-time'],
  );
  assert.equal(output, 'a\n');
  assert.deepEqual(
    of('call').map(({ name, top }) => top ?? name),
    [true, 'onclick', 'onclick', 'onerror'],
  );
  assert.equal(of('return').filter(({ failed }) => failed).length, 1);
  const text = (await sentencesOf(jsonl)).join('\n');
  assert.match(text, /sleeps until I\/O comes or a task or a frame is due/);
  assert.doesNotMatch(text, /timer/);
});

test('a syntax error has its place in the page, for onerror and in the trace', () => {
  const { of, output } = trace(`<!doctype html>
<script>onerror = (message, file, line, column) => (console.log(line, column), true)</script>
<script>let y = );</script>
<script>
  let z = );</script>
<script type=module>let q = );</script>`);
  assert.equal(output, '3 17\n5 11\n6 29\n');
  assert.deepEqual(
    of('error').map(({ at }) => at.slice(1).join(':')),
    ['3:17', '5:11', '6:29'],
  );
});
