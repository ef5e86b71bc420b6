// Two jobs each see that a folder is missing, and the second to make it fails.
const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { pipeline } = require('stream/promises');
const dir = fs.mkdtempSync(path.join(require('os').tmpdir(), 'race-'));
process.on('exit', () => fs.rmSync(dir, { recursive: true, force: true }));
const out = path.join(dir, 'out');

async function copy(name) {
  const isThere = await fs.promises.stat(out).catch(() => false);
  if (!isThere) await fs.promises.mkdir(out);
  await pipeline(fs.createReadStream(__filename), fs.createWriteStream(path.join(out, name)));
}
const later = new Promise((resolve) => setTimeout(resolve, 30));
Promise.all([copy('a'), later.then(() => copy('b'))]).then(() => {
  assert.deepStrictEqual(fs.readdirSync(out).sort(), ['a', 'b']);
  console.log('ok');
});
