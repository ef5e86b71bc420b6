const { spawn } = require('child_process');

const child = spawn('echo', ['said']);
let text = '';
child.stdout.on('data', (chunk) => (text += chunk));
child.on('exit', () => {
  if (text) return;
  console.log('exit first');
  process.exitCode = 3;
});
