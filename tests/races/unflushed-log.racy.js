// A log is read back after a pause that usually lets its stream finish.
const assert = require('assert');
const fs = require('fs');
const path = require('path');
const dir = fs.mkdtempSync(path.join(require('os').tmpdir(), 'race-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
const file = path.join(dir, 'app.log');

const log = fs.createWriteStream(file);
log.write('started\n');
log.end('stopped\n');
setTimeout(check, 50);
function check() {
  assert.strictEqual(fs.readFileSync(file, 'utf8'), 'started\nstopped\n');
  console.log('ok');
}
