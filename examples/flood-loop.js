// Logs from one synchronous loop, and reports its memory on standard error.
//
//   rondo examples/flood-loop.js | (sleep 1; cat > /dev/null)
//
// Node grows here, and with its twin flood-interval.js does not. Each console.log in Node queues a
// tick for its write callback, and a line that a full pipe will not take waits in memory for the
// poll phase. Neither can run until this loop ends, so every line is kept. rondo queues nothing: it
// writes each line at once, and waits when the pipe is full.
const lines = Number(process.argv[2] ?? 1e6);

for (let line = 1; line <= lines; line++) {
  console.log('line');
  if (line % (lines / 10) === 0) {
    console.error(`${line} lines: ${Math.round(process.memoryUsage.rss() / 2 ** 20)} MB`);
  }
}
