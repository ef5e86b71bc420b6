// Runs programs as classic scripts in a real Chromium. One browser serves them all.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';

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

const settle = (ms) =>
  new Promise((resolve) => setTimeout(() => globalThis.requestIdleCallback(resolve), ms));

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

  const browser = await launchChromium(command);
  const context = await browser.newContext();
  const sparePages = [];

  /** What the program gives to console.log. */
  async function run(source) {
    const name = String(++lastId);
    const page = sparePages.pop() ?? (await context.newPage());
    let output = '';
    const collect = (message) => (output += message.type() === 'log' ? `${message.text()}\n` : '');
    sources.set(name, source);
    page.on('console', collect);
    await page.goto(`http://127.0.0.1:${server.address().port}/${name}.html`);
    for (let seen; seen !== output; await page.evaluate(settle, QUIET_MS)) seen = output;
    page.off('console', collect);
    sources.delete(name);
    sparePages.push(page);
    return output;
  }

  async function close() {
    await browser.close();
    server.close();
  }

  return { run, close };
}
