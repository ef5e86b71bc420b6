// Prints how long the player takes to open a long trace and to move in it. It needs Chromium.
// usage: node bench/player.mjs
/* global document, KeyboardEvent */
import { launchChromium } from '../tests/chromium.mjs';
import { record, writePage } from '../tests/cli/player-page.mjs';

const MOVES = 200;

/** A round is four callbacks. All timers are set at the start, so the lists are long too. */
const programOf = (rounds) => `
  for (let round = 0; round < ${rounds}; round++) {
    setTimeout(() => {
      process.nextTick(() => {});
      Promise.resolve().then(() => console.log('round', round));
      setImmediate(() => {});
    }, round % 50);
  }`;

/** In the page: the milliseconds from each key press until the page is laid out again. */
async function timeKeys([key, presses]) {
  const times = [];
  for (let press = 0; press < presses; press++) {
    const start = performance.now();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    await Promise.resolve();
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b);
}

async function measure(browser, rounds) {
  const trace = record({ 'main.js': programOf(rounds) });
  const url = writePage({ long: trace });
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuMs = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime').value * 1e3;
  };

  const start = performance.now();
  await page.goto(`${url}#callback=${rounds * 2}`);
  await page.evaluate(() => new Promise(globalThis.requestAnimationFrame));
  const openMs = performance.now() - start;
  const busyMs = await cpuMs();

  const slider = page.getByRole('slider');
  const row = {
    steps: Number(await slider.getAttribute('max')),
    callbacks: trace.match(/"e":"run"/g).length,
    MB: Math.round(trace.length / 1e6),
    open: Math.round(openMs),
    'open CPU': Math.round(busyMs),
  };
  for (const [name, key, by] of [
    ['forward', 'ArrowRight', MOVES],
    ['back', 'ArrowLeft', -MOVES],
  ]) {
    const from = Number(await slider.inputValue());
    const cpuBefore = await cpuMs();
    const times = await page.evaluate(timeKeys, [key, MOVES]);
    const stepCpuMs = ((await cpuMs()) - cpuBefore) / MOVES;
    if (Number(await slider.inputValue()) !== from + by) throw new Error('the player did not move');
    row[name] = Number(times[MOVES / 2].toFixed(1));
    row[`${name} CPU`] = Number(stepCpuMs.toFixed(1));
  }
  await page.close();
  return row;
}

const browser = await launchChromium();
try {
  console.log("The player, in ms: opening a trace, and a step (median). CPU is the page's thread.");
  console.table([await measure(browser, 7_200), await measure(browser, 25_000)]);
} finally {
  await browser.close();
}
