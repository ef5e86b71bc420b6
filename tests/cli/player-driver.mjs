// Drives the player in Chromium, and fails the file's tests if the page logs, throws or fetches.
/* global document */
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launchChromium } from '../chromium.mjs';
import { writePage } from './player-page.mjs';

const browser = await launchChromium();
const context = await browser.newContext({
  viewport: { width: 1280, height: 720 },
  reducedMotion: 'reduce',
  locale: 'en',
});
export const page = await context.newPage();
const surprises = [];
page.on('pageerror', (error) => surprises.push(error));
page.on('console', (message) => surprises.push(message.text()));
page.on('request', (request) => request.isNavigationRequest() || surprises.push(request.url()));
after(async () => {
  await browser.close();
  assert.deepEqual(surprises, []);
});

export const open = (traces, hash = '') => page.goto(writePage(traces) + hash);

/** In the page: what each player shows. Lists that are empty are left out. */
export function readPlayers() {
  const texts = (parent, selector) =>
    [...parent.querySelectorAll(selector)].map((node) => node.textContent.trim());
  const lists = (parent, selector) =>
    Object.fromEntries(
      [...parent.querySelectorAll(`${selector} ol:has(li)`)].map((list) => [
        list.ariaLabel,
        texts(list, 'li'),
      ]),
    );
  return [...document.querySelectorAll('.player')].map((player, index) => ({
    step: document.querySelectorAll('input')[index].valueAsNumber,
    why: texts(player, '.why > p')[0],
    actor: texts(player, '.actor-line strong')[0],
    arrows: texts(player, '.actor-line button'),
    tags: texts(player, '.why > .tag'),
    file: texts(player, '.tabs [aria-pressed=true]')[0],
    line: Number(player.querySelector('.source [aria-current=true]')?.dataset.line),
    stack: texts(player, '.frames li'),
    running: texts(player, '.running .entry')[0],
    phase: texts(player, '.ring [aria-current=true]')[0],
    queues: lists(player, '.queues'),
    waiting: lists(player, '.waiting'),
    console: texts(player, '.console li'),
    heap: texts(player, '.heap .figure')[0],
  }));
}

export const shown = async (player = 0) => (await page.evaluate(readPlayers))[player];

export async function shows(expected, player) {
  const actual = await shown(player);
  for (const [panel, value] of Object.entries(expected)) {
    if (value instanceof RegExp) assert.match(actual[panel], value);
    else assert.deepEqual(actual[panel], value, `${panel} in ${JSON.stringify(actual)}`);
  }
}

export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** In the page: what is shown after each press of a key, until nothing moves. It saves round trips. */
const WALK = `async (key) => {
  const read = ${readPlayers};
  const seen = [read()[0]];
  for (;;) {
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    await null;
    if (read()[0].step === seen.at(-1).step) return seen;
    seen.push(read()[0]);
  }
}`;
export const walk = (key) => page.evaluate(`(${WALK})('${key}')`);
export const sentencesOf = async (trace) =>
  (await open({ trace }), await walk('ArrowRight')).map(({ why }) => why);

export const toJsonl = (events, header) =>
  [{ format: 'rondo-trace', version: 1, loop: 'node', ...header }, ...events]
    .map((event, t) => `${JSON.stringify({ ...event, t })}\n`)
    .join('');
