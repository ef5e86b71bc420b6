// Two jobs make one folder, and neither minds finding it there.
const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { pipeline } = require('stream/promises');
const dir = fs.mkdtempSync(path.join(require('os').tmpdir(), 'race-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
const out = path.join(dir, 'out');

async function copy(name) {
  await fs.promises.mkdir(out, { recursive: true });
  await pipeline(fs.createReadStream(__filename), fs.createWriteStream(path.join(out, name)));
}
const later = new Promise((resolve) => setTimeout(resolve, 30));
Promise.all([copy('a'), later.then(() => copy('b'))]).then(() => {
  assert.deepStrictEqual(fs.readdirSync(out).sort(), ['a', 'b']);
  console.log('ok');
});
