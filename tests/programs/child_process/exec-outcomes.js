const childProcess = require('child_process');
const { promisify } = require('util');
const exec = promisify(childProcess.exec);
const execFile = promisify(childProcess.execFile);
const show = (promise) =>
  promise.then(console.log, (error) => console.log(error.name, error.message, { ...error }));

(async () => {
  await show(exec('echo out; echo err >&2'));
  await show(exec('printf hi', { encoding: 'buffer' }));
  await show(exec('echo why >&2; exit 3'));
  await show(exec('printf abcdef; exec sleep 60', { maxBuffer: 4 }));
  await show(execFile('sleep', ['60'], { timeout: 10 }));
  await show(execFile('sleep', ['60'], { signal: AbortSignal.abort('enough') }));
  await show(execFile('/no/such/program', ['word']));
})();
