const { exec, execFile, fork, spawn, spawnSync } = require('child_process');
const attempts = [
  () => spawn(),
  () => spawn(''),
  () => spawn('a\0b'),
  () => spawn('true', 'word'),
  () => spawn('true', ['a\0']),
  () => spawn('true', [], null),
  () => spawn('true', { cwd: 1 }),
  () => spawn('true', { cwd: '/dev/null' }),
  () => spawn('true', { uid: 1.5 }),
  () => spawn('true', { shell: 1 }),
  () => spawn('true', { detached: 1 }),
  () => spawn('true', { env: { A: '\0' } }),
  () => spawn('true', { stdio: 'other' }),
  () => spawn('true', { stdio: ['other'] }),
  () => spawn('true', { stdio: [{}] }),
  () => spawn('true', { stdio: ['ipc', 'ipc'] }),
  () => spawn('true', { timeout: -1 }),
  () => spawn('true', { killSignal: 'SIGNONE' }),
  () => spawn('true', { killSignal: {} }),
  () => spawn('true', { signal: {} }),
  () => spawn('true', { serialization: 'xml' }),
  () => spawnSync('true', { stdio: ['ipc'] }),
  () => spawnSync('true', { input: 1 }),
  () => spawnSync('true', { maxBuffer: -1 }),
  () => spawnSync('true', { maxBuffer: 'a' }),
  () => exec(1),
  () => execFile('true', [], {}, 'callback'),
  () => execFile('true', 'word'),
  () => fork(1),
  () => fork('a', 'word'),
  () => fork('a', { stdio: ['pipe'] }),
  () => process.kill('me'),
  () => process.kill(process.pid, 'SIGNONE'),
  () => process.kill(process.pid, 987),
  () => process.on('SIGKILL', () => {}),
];
for (const attempt of attempts) {
  try {
    attempt();
    console.log('accepted', `${attempt}`);
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}
