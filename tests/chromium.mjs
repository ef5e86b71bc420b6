// Runs programs as classic scripts, and whole pages, in a real Chromium. One browser serves them all.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { flagsOfPage } from './page-flags.mjs';

const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** A page never exits. It has finished once it is idle after this long, with nothing more printed. */
const QUIET_MS = 250;
const CLICK_GAP_MS = 100;

// After a click, a headless Chromium may never count as idle.
const settle = (ms) =>
  new Promise((resolve) =>
    setTimeout(() => globalThis.requestIdleCallback(resolve, { timeout: ms }), ms),
  );

/** What the page gives to console.log, from the start of `act` until it has finished. */
async function outputOf(page, act) {
  let output = '';
  const collect = (message) => (output += message.type() === 'log' ? `${message.text()}\n` : '');
  page.on('console', collect);
  await act();
  for (let seen; seen !== output; await page.evaluate(settle, QUIET_MS)) seen = output;
  page.off('console', collect);
  return output;
}

/** @param {string} command its path, or a name to look for on PATH */
export function launchChromium(command = 'chromium') {
  const found = execFileSync('sh', ['-c', 'command -v "$0"', command], { encoding: 'utf8' });
  return chromium.launch({ executablePath: found.trim(), args: QUIET_FLAGS });
}

export async function openChromium(command) {
  const sources = new Map();
  let lastId = 0;
  const server = http.createServer((request, response) => {
    const { name, ext } = path.parse(request.url);
    if (!sources.has(name)) return response.writeHead(404).end();
    const isScript = ext === '.js';
    response.setHeader('Content-Type', `text/${isScript ? 'javascript' : 'html'}; charset=utf-8`);
    response.end(
      isScript ? sources.get(name) : `<!doctype html><script src="${name}.js"></script>`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;

  const browser = await launchChromium(command);
  const context = await browser.newContext();
  const sparePages = [];

  /** What the program gives to console.log. */
  async function run(source) {
    const name = String(++lastId);
    const page = sparePages.pop() ?? (await context.newPage());
    sources.set(name, source);
    const output = await outputOf(page, () => page.goto(`${origin}/${name}.html`));
    sources.delete(name);
    sparePages.push(page);
    return output;
  }

  /** The same for an HTML file, with empty storage, its dialogs dismissed and its clicks made by the mouse. */
  async function runPage(file) {
    const page = sparePages.pop() ?? (await context.newPage());
    await page.route(`${origin}/**`, (route) => {
      const wanted = path.join(path.dirname(file), new URL(route.request().url()).pathname);
      return route.fulfill(fs.existsSync(wanted) ? { path: wanted } : { status: 404 });
    });
    const output = await outputOf(page, async () => {
      await page.goto(`${origin}/${path.basename(file)}`);
      for (const flag of flagsOfPage(file)) {
        await page.evaluate(settle, CLICK_GAP_MS);
        // Without `force`, Playwright would wait for a disabled button to be enabled.
        await page.click(flag.replace('--click=', ''), { force: true });
      }
    });
    await page.evaluate('localStorage.clear(), sessionStorage.clear()');
    await page.unrouteAll();
    sparePages.push(page);
    return output;
  }

  async function close() {
    await browser.close();
    server.close();
  }

  return { run, runPage, close };
}
