// Each way in which a synchronous child can end. Meanwhile, nothing else of the program runs.
const { execSync, spawnSync } = require('child_process');
setImmediate(() => console.log('immediate'));
const show = ({ error, status, signal, output }) =>
  console.log(error?.message, status, signal, output);
const encoding = 'utf8';
show(spawnSync('sh', ['-c', 'cat; echo e >&2; exit 2'], { input: 'in', encoding }));
show(spawnSync('sh', ['-c', 'printf x >&3'], { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] }));
show(spawnSync('sh', ['-c', 'kill -ABRT $$'], { encoding, cwd: '/proc' }));
show(spawnSync('sleep', ['60'], { timeout: 10, killSignal: 'SIGKILL', encoding }));
show(spawnSync('sh', ['-c', 'printf abcd; exec sleep 60'], { maxBuffer: 3, encoding }));
show(spawnSync('/no/such/program'));
show(spawnSync('/dev/null'));
const large = Buffer.alloc(3_000_000, 'abc');
console.log(spawnSync('cat', { input: large, maxBuffer: Infinity }).stdout.equals(large));
try {
  execSync('echo why >&2; exit 9', { stdio: 'pipe' });
} catch (error) {
  console.log(error.message, error.status, Object.keys(error));
}
