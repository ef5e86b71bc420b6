// Edited text means what its source does. tests/scanner/ checks the edits themselves.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rondo, scratch } from './harness.mjs';

const PROGRAMS = {
  'using.js': [
    `const held = (name) => ({ [Symbol.dispose]: () => console.log('end of', name) });
    (async () => {
      await console.log('first');
      using a = held('a');
      for (using b of [held('b')]) await console.log('body');
      if (a) for (using c = held('c'); ; ) break;
      else console.log('never');
    })();`,
    'first\nbody\nend of b\nend of c\nend of a\n',
  ],
  'tag.mjs': [`import { tag } from './made.mjs'; console.log(new tag\`x\`(2).size);`, '2\n'],
};

for (const command of [[], ['trace', '-o', 'trace.jsonl'], ['doctor']]) {
  test(`awkward programs mean the same under ${command[0] ?? 'no command'}`, () => {
    const cwd = scratch({
      'made.mjs': `export function tag() { return this ?? class { constructor(size) { this.size = size; } }; }`,
    });
    for (const [name, [source, output]] of Object.entries(PROGRAMS)) {
      fs.writeFileSync(path.join(cwd, name), source);
      assert.equal(rondo([...command, name], { cwd }).stdout, output);
    }
  });
}
