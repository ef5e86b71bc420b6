// A child is judged once its pipes have closed.
const assert = require('assert');
const { spawn } = require('child_process');

const child = spawn('/bin/sh', ['-c', 'echo built; echo warning >&2']);
let bytes = 0;
for (const pipe of [child.stdout, child.stderr]) pipe.on('data', (chunk) => (bytes += chunk.length));
child.on('close', () => {
  assert.notStrictEqual(bytes, 0, 'the build printed nothing');
  console.log('ok');
});
