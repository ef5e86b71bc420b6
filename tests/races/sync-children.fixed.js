// Each child appends a mark, which is one system call.
const assert = require('node:assert');
const { fork } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');

function child(file) {
  fs.appendFileSync(file, '+');
}
async function parent() {
  const dir = fs.mkdtempSync(`${os.tmpdir()}/race-`);
  const file = `${dir}/count`;
  fs.writeFileSync(file, '');
  const run = () => once(fork(__filename, [file]), 'exit');
  await Promise.all([run(), run()]);
  const count = fs.readFileSync(file, 'utf8');
  fs.rmSync(dir, { recursive: true });
  assert.strictEqual(count, '++');
}
if (process.argv[2]) child(process.argv[2]);
else parent();
