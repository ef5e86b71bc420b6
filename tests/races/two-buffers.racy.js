// A third upload takes a buffer although both are still being written.
const assert = require('assert');
const fs = require('fs');
const path = require('path');
const dir = fs.mkdtempSync(path.join(require('os').tmpdir(), 'race-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));

const buffers = [Buffer.alloc(4), Buffer.alloc(4)];
const busy = new Set();
function upload(name) {
  const buffer = buffers.find((one) => !busy.has(one)) ?? buffers[0];
  busy.add(buffer.fill(name));
  fs.createWriteStream(path.join(dir, name)).end(buffer, () => busy.delete(buffer));
}
const names = ['a', 'b', 'c'];
names.forEach((name, index) => setTimeout(upload, 1 + index * 30, name));
process.once('beforeExit', () => {
  const saved = names.map((name) => fs.readFileSync(path.join(dir, name), 'utf8'));
  assert.deepStrictEqual(saved, ['aaaa', 'bbbb', 'cccc']);
  console.log('ok');
});
