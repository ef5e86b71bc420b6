// The twin of flood-loop.js. It lets the event loop turn after each thousand lines, so Node can run
// its ticks and finish its writes, and stays flat for as long as the reader keeps up.
const lines = Number(process.argv[2] ?? 1e6);
let written = 0;

const interval = setInterval(() => {
  for (let i = 0; i < 1000; i++, written++) console.log('line');
  if (written % (lines / 10) === 0) {
    console.error(`${written} lines: ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MB`);
  }
  if (written >= lines) clearInterval(interval);
}, 1);
