// The parent is ready after 10 ms, and counts on its child to take longer to start.
const { fork } = require('node:child_process');

if (process.send) {
  process.send('ready', () => process.disconnect());
} else {
  const child = fork(__filename);
  let config;
  setTimeout(() => (config = {}), 10);
  child.on('message', () => (process.exitCode = config ? 0 : 1));
}
