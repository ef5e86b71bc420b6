// A page on the command line: its clicks, its fetches, its dialogs and storage, and its races.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import test from 'node:test';
import { RONDO, rondo, root, runScript, scratch } from './harness.mjs';

const clicks = (...selectors) => selectors.map((selector) => `--click=${selector}`);
const inBrowser = (source, input = '') => runScript(source, { flags: ['--loop=browser'], input });

const BUTTONS = `<button id="a">a</button><button id="off" disabled>off</button><script>
  let last = performance.now();
  addEventListener('click', ({ target, isTrusted }) => {
    console.log(target.id, isTrusted, Math.round((performance.now() - last) / 10) * 10);
    last = performance.now();
    document.body.insertAdjacentHTML('beforeend', '<p id="made">made</p>');
  });
</script>`;

test('clicks come in order, 100 ms apart, on what is there by then', () => {
  const cwd = scratch({ 'page.htm': BUTTONS });
  const run = rondo(['--virtual-time', ...clicks('#a', '#made', '#off', '#a'), 'page.htm'], {
    cwd,
  });
  assert.deepEqual([run.status, run.stdout], [0, 'a true 100\nmade true 100\na true 200\n']);
});

test('a click goes ahead of the tasks that a busy page has queued', () => {
  const source = `document.body.onclick = () => console.log('click');
    setTimeout(() => {
      setTimeout(() => console.log('timer'));
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    }, 50);`;
  const flags = ['--loop=browser', '--virtual-time', '--click=body'];
  assert.equal(runScript(source, { flags }).stdout, 'click\ntimer\n');
});

test('what cannot work is refused by name', () => {
  const cwd = scratch({ 'page.html': BUTTONS, 'app.js': '' });
  for (const [words, status, message] of [
    [['--click=#gone', 'page.html'], 1, /--click=#gone matches no element/],
    [['--click=#a', '--click=[[', 'page.html'], 9, /--click=\[\[ is not a valid selector/],
    [['--loop=node', 'page.html'], 9, /page\.html is a page, which cannot run under --loop=node/],
    [['page.html', '--click=#a'], 9, /options come before it: --click=#a/],
    [['--click=#a', 'app.js'], 9, /--click needs a page/],
    [['compare', 'page.html'], 2, /page\.html is a page/],
  ]) {
    const run = rondo(words, { cwd });
    assert.deepEqual([run.status, run.stdout], [status, ''], run.stderr);
    assert.match(run.stderr, message);
  }
});

test('the tools know a click', () => {
  const cwd = scratch({ 'page.html': BUTTONS });
  const words = ['--virtual-time', '--click=#a', 'page.html'];
  assert.match(rondo(['trace', ...words], { cwd }).stdout, /click #a[^]*a true 100/);
  assert.equal(rondo(['doctor', ...words], { cwd }).status, 0);
  assert.equal(rondo(['view', '--no-open', ...words], { cwd }).status, 0);
  assert.deepEqual(fs.readdirSync(cwd), ['page.html', 'page.player.html']);
});

test('fetch serves the folder of the page, and nothing above it', () => {
  const cwd = scratch({
    'secret.txt': 'secret',
    'site/a b.json': '{"n":1}',
    'site/page.html': `<script type="module">
      setTimeout(() => console.log('timer'));
      const found = await fetch(new Request('a b.json?x'));
      console.log(found.url, found.headers.get('content-type'), await found.json());
      for (const url of ['gone', '../secret.txt', '..%2fsecret.txt', new URL('a b.json', import.meta.url)])
        console.log((await fetch(url)).status);
      const controller = new AbortController();
      fetch('/a b.json', controller).catch((error) => console.log(error.name));
      controller.abort();
    </script>`,
  });
  assert.equal(
    rondo(['site/page.html'], { cwd }).stdout,
    'timer\nhttp://localhost/a%20b.json?x application/json { n: 1 }\n404\n404\n404\n200\nAbortError\n',
  );
});

const races = path.join(root, 'tests/races/pages');
const PAIRS = [
  ['double-submit', clicks('#pay', '#pay'), /paid twice/],
  ['stale-response', clicks('#cats', '#dogs'), /stale answer/],
];
for (const [name, words, failure] of PAIRS) {
  test(`explore finds and replays the ${name}, and its twin is clean`, () => {
    const cwd = scratch();
    const explore = (twin, ...more) =>
      rondo(['explore', ...more, ...words, path.join(races, `${name}.${twin}.html`)], { cwd });
    const found = explore('racy');
    assert.equal(found.status, 1, found.stdout + found.stderr);
    assert.match(
      found.stdout,
      /the response to the (1st )?fetch \(.*\.html:\d+\) comes \d+ ms late/,
    );
    const replayed = rondo(['replay', `${name}.racy.schedule`], { cwd });
    assert.equal(replayed.status, 1);
    assert.match(replayed.stderr, failure);
    const clean = explore('fixed', '--runs=12');
    assert.equal(clean.status, 0);
    assert.doesNotMatch(clean.stdout, /this 0 ms timer/);
  });
}

test('a quick click is found, but not one on what is not there yet', () => {
  const cwd = scratch({
    'quick.html': `<p></p><script>let isReady; setTimeout(() => (isReady = true), 60);
      onclick = () => isReady || Promise.reject(new Error('not ready'));</script>`,
    'absent.html': `<body><script>setTimeout(() => (document.body.innerHTML = '<p></p>'), 60)</script>`,
  });
  const found = rondo(['explore', '--click=p', 'quick.html'], { cwd });
  assert.match(
    found.stdout,
    /the click comes \d+ ms early, so that the click comes before the 60 ms/,
  );
  assert.equal(rondo(['explore', '--runs=6', '--click=p', 'absent.html'], { cwd }).status, 0);
});

test('the reply of a loopback server is varied too', async (t) => {
  const server = http.createServer((request, response) => response.end('ok'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/`;
  const page = fs.readFileSync(path.join(races, 'double-submit.racy.html'), 'utf8');
  const cwd = scratch({ 'page.html': page.replace('receipt.json', url) });
  const [status, report] = await new Promise((resolve) => {
    const words = ['explore', ...clicks('#pay', '#pay'), 'page.html'];
    execFile(RONDO, words, { cwd }, (error, stdout) => resolve([error?.code, stdout]));
  });
  assert.equal(status, 1, report);
  assert.match(report, /paid twice/);
});

test('dialogs take lines of the input, and are dismissed at its end', () => {
  const { stdout, stderr } = inBrowser(
    `console.log(alert('hi\\x1b'), confirm('a'), confirm('b'), prompt('c', 'x'), prompt('d'));
     console.log(confirm('e'), prompt('f', 'x'));`,
    '\uFEFFy\r\nno\n\n名前',
  );
  assert.equal(stdout, 'undefined true false x 名前\nfalse null\n');
  assert.match(stderr, /^\[alert\] hi\\x1b\n\[confirm\] a \(y\/N\)\n.*\n\[prompt\] c \(x\)\n/);
});

test('storage keeps text, by method and by property, within its quota', () => {
  const { stdout } = inBrowser(`localStorage.setItem('a', 1);
    localStorage.b = {};
    localStorage.setItem('key', 2);
    console.log(JSON.stringify(localStorage), localStorage.length, localStorage.key(0));
    delete localStorage.a;
    console.log(localStorage.getItem('a'), localStorage.a, 'b' in localStorage, sessionStorage.length);
    try { localStorage.b = 'x'.repeat(5 * 2 ** 20) } catch ({ name }) { console.log(name, localStorage.b) }
    localStorage.clear();
    console.log(localStorage.length, localStorage instanceof Storage);`);
  assert.equal(
    stdout,
    '{"a":"1","b":"[object Object]"} 3 a\nnull undefined true 0\nQuotaExceededError [object Object]\n0 true\n',
  );
});
