// Two departures: a child counts as silent if neither pipe has been read when it exits.
const assert = require('assert');
const { spawn } = require('child_process');

const child = spawn('/bin/sh', ['-c', 'echo built; echo warning >&2']);
let bytes = 0;
for (const pipe of [child.stdout, child.stderr]) pipe.on('data', (chunk) => (bytes += chunk.length));
child.on('exit', () => {
  assert.notStrictEqual(bytes, 0, 'the build printed nothing');
  console.log('ok');
});
