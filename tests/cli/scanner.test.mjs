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

test('a wide character is not taken for its low byte, wherever it stands', () => {
  // The low byte of U+2022 is a quotation mark, and the engine refuses an import() that is not edited.
  const source = `
    const imports = Array.from({ length: 70 }, (_, count) =>
      Function('"' + ' '.repeat(count) + '\\u2022"; return import("node:path")')());
    Promise.all(imports).then((all) => console.log(all.length));`;
  assert.equal(rondo(['-e', source]).stdout, '70\n');
});
