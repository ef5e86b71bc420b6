// The parent is ready after 10 ms, and the message waits for that.
const { fork } = require('node:child_process');

if (process.send) {
  process.send('ready', () => process.disconnect());
} else {
  const child = fork(__filename);
  const config = new Promise((resolve) => setTimeout(resolve, 10, {}));
  child.on('message', async () => (process.exitCode = (await config) ? 0 : 1));
}
