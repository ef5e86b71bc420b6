// One run of the playground in Firefox, driven by WebDriver BiDi.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { scratch } from './harness.mjs';
import { startPlayground } from './playground-driver.mjs';

/** WebDriver's codes for the keys. */
const [CONTROL, ENTER] = ['\uE009', '\uE006'];

/** Gives a function that sends it a command. */
async function startFirefox(t) {
  const profile = scratch();
  const args = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port=0'];
  const env = { ...process.env, HOME: profile };
  const firefox = spawn('firefox-esr', args, { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(firefox, 'exit');
  t.after(() => (firefox.kill(), exited));
  let address;
  for await (const line of createInterface(firefox.stderr)) {
    if ((address = /ws:\S+/.exec(line))) break;
  }
  firefox.stderr.resume();
  const socket = new WebSocket(`${address}/session`);
  await once(socket, 'open');
  return async (method, params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    for await (const [data] of on(socket, 'message')) {
      const { type, result, message } = JSON.parse(data);
      if (type === 'error') throw new Error(`${method}: ${message}`);
      if (type === 'success') return result;
    }
  };
}

test('typed code runs by the key, and plays in the frame', { timeout: 180_000 }, async (t) => {
  const server = await startPlayground([], scratch());
  t.after(server.stop);
  const send = await startFirefox(t);
  await send('session.new', { capabilities: {} });
  const top = async () => (await send('browsingContext.getTree', {})).contexts[0];
  const { context } = await top();

  /** Waits until the expression is truthy, in the page or in its frame. */
  async function until(expression, inFrame = false) {
    for (; ; await sleep(100, undefined, { signal: t.signal })) {
      const target = { context: inFrame ? (await top()).children[0]?.context : context };
      if (!target.context) continue;
      const { result } = await send('script.evaluate', { expression, target, awaitPromise: false });
      if (result?.value) return result.value;
    }
  }
  const keys = (type, values) => values.map((value) => ({ type, value }));
  const chord = (...values) => [...keys('keyDown', values), ...keys('keyUp', values)];

  await send('browsingContext.navigate', { context, url: server.url, wait: 'complete' });
  await until(`(document.querySelector('.cm-content').focus(), true)`);
  const typed = [...'console.log(6*7)'].flatMap((letter) => chord(letter));
  const actions = [...chord(CONTROL, 'a'), ...typed, ...chord(CONTROL, ENTER)];
  await send('input.performActions', { context, actions: [{ type: 'key', id: 'keys', actions }] });

  assert.equal(await until(`document.querySelector('.verdict pre').textContent`), '42\n');
  await until(`(document.querySelector('[data-command=end]').click(), true)`, true);
  assert.equal(await until(`document.querySelector('.console li').textContent`, true), '42');
});
