// Two children add one to a counter in a file, with no await between the read and the write.
const assert = require('node:assert');
const { fork } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');

function child(file) {
  const count = Number(fs.readFileSync(file, 'utf8'));
  fs.writeFileSync(file, String(count + 1));
}
async function parent() {
  const dir = fs.mkdtempSync(`${os.tmpdir()}/race-`);
  const file = `${dir}/count`;
  fs.writeFileSync(file, '0');
  const run = () => once(fork(__filename, [file]), 'exit');
  await Promise.all([run(), run()]);
  const count = fs.readFileSync(file, 'utf8');
  fs.rmSync(dir, { recursive: true });
  assert.strictEqual(count, '2');
}
if (process.argv[2]) child(process.argv[2]);
else parent();
