// What a page does that a recording in Chromium cannot show: its files, its places and its refusals.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rondo, scratch } from './harness.mjs';

function run(html, files = {}, command = []) {
  const cwd = scratch({ 'page.html': html, ...files });
  return { cwd, ...rondo([...command, '--loop=browser', 'page.html'], { cwd }) };
}
const lines = (text) => text.trimEnd().split('\n');

const SAVED_ON_WINDOWS = [
  '\ufeff<!doctype html>',
  '<script>document.write("<p>\\n\\n</p>");</script>',
  '<button onclick="throw new Error(1)"></button>',
  '  <script>throw new Error(2)</script><script>',
  'document.querySelector("button").click();',
  '</script><script type="module">',
  'await 0; throw new Error(3)</script>',
].join('\r\n');

test('inline code has its place in the page, with a BOM, CRLF and written text', () => {
  const { stderr } = run(SAVED_ON_WINDOWS);
  const places = [...stderr.matchAll(/Error: (\d)\n.*page\.html:(\d+:\d+)/g)];
  assert.deepEqual(
    places.map(([, error, place]) => `${error} ${place}`),
    ['2 4:17', '1 3:24', '3 7:16'],
  );
});

test('a trace holds the whole page as the source of its scripts', () => {
  const { cwd } = run(SAVED_ON_WINDOWS, {}, ['trace', '--output=run.jsonl']);
  assert.match(
    fs.readFileSync(path.join(cwd, 'run.jsonl'), 'utf8'),
    /"<!doctype html>.*Error\(3\)<\/script>"/,
  );
});

test('scripts run in the order of HTML, and a missing file stops nothing', () => {
  const { stdout, stderr } = run(
    `<script>const { log } = console; onload = () => log('load');
       document.addEventListener('DOMContentLoaded', () => log('ready'))</script>
     <script type="importmap">{ "imports": { "value": "./lib/value.js" } }</script>
     <script defer src="lib/deferred.js"></script>
     <script type="module" src="/lib/main.js"></script>
     <script src="gone.js" onerror="log('missing')"></script>
     <script src="lib/blocking.js"></script><p id="late"></p><iframe></iframe>
     <img src="gone.png" onerror="log('no image')">`,
    {
      'lib/blocking.js': 'log("blocking", typeof late)',
      'lib/deferred.js': 'log("deferred", late.localName)',
      'lib/main.js': 'import value from "value"; import "./plain.js"; log("module", value)',
      'lib/plain.js': 'log("plain", this)',
      'lib/value.js': 'export default 1',
    },
  );
  assert.deepEqual(lines(stdout), [
    ...['missing', 'blocking undefined', 'deferred p', 'plain undefined', 'module 1'],
    ...['ready', 'no image', 'load'],
  ]);
  assert.match(stderr, /^Failed to load the script gone\.js/);
});

test("elements take the page's own events, signals and form data", () => {
  const { stdout } =
    run(`<form id="f"><input name="title" value="x"><input name="off" disabled></form>
    <script>
      const stop = new AbortController();
      addEventListener('x', (event) => console.log(event.detail), { signal: stop.signal });
      for (const detail of [1, 2]) {
        f.title.dispatchEvent(new CustomEvent('x', { bubbles: true, detail }));
        stop.abort();
      }
      console.log(f instanceof EventTarget, new MouseEvent('x') instanceof Event);
      new Response(new FormData(f)).formData().then((data) => console.log([...data].join()));
    </script>`);
  assert.deepEqual(lines(stdout), ['1', 'true true', 'title,x']);
});

test('what needs layout, or would leave the page, says so', () => {
  const uses = [
    ...['p.getBoundingClientRect()', 'p.offsetWidth', 'p.scrollTop = 1', 'scrollY', 'p.innerText'],
    ...['new IntersectionObserver(() => {})', 'getComputedStyle(p)'],
  ];
  const scripts = uses.map((use) => `<script>${use}</script>`).join('');
  const { stderr } = run(`<p id="p"><b></b></p><form></form>${scripts}
    <script>document.forms[0].requestSubmit()</script>`);
  assert.equal(stderr.match(/^Uncaught Error: .* needs layout/gm).length, uses.length);
  assert.match(stderr, /submitting a form would leave the page/);
});
