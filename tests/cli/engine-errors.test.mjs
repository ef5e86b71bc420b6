// What the tools insert into a program changes no message, and an uncaught value has its line.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const folder = scratch();
const cwd = path.join(root, 'tests/programs/errors');

for (const name of ['messages.js', 'edited.mjs']) {
  for (const tool of [['trace', '-o', path.join(folder, 'trace.jsonl')], ['doctor']]) {
    test(`${name} under ${tool[0]}`, () => {
      const expected = fs.readFileSync(path.join(cwd, name.replace(/m?js$/, 'out')), 'utf8');
      assert.equal(rondo([...tool, name], { cwd }).stdout, expected);
    });
  }
}

function reportOf(source, ...options) {
  fs.writeFileSync(path.join(folder, 'main.js'), source);
  return rondo([...options, 'main.js'], { cwd: folder }).stderr;
}

test('the excerpt is of the line that threw', () => {
  const report = reportOf('const error = new Error("a throw");\nif (error) throw error;\n');
  assert.match(report, /main\.js:2\nif \(error\) throw error;\n {11}\^\n\nError: a throw\n/);
});

test('a value that is no error has a line too', () => {
  const source = 'setImmediate(() => {\n  throw {\n    code: 1,\n  };\n});\n';
  assert.match(reportOf(source), /main\.js:2\n {2}throw \{\n {2}\^\n\n\{ code: 1 \}\n$/);
  assert.match(reportOf(source, '--trace-uncaught'), /\nThrown at:\n {4}at .*main\.js:2:3\n$/);
});

test('an await that passes a rejection on is not taken for a throw', () => {
  const report = reportOf(
    'const failed = Promise.reject(new Error("no"));\n' +
      '(async () => {\n  if (!failed) throw failed;\n  await failed;\n})();\n',
  );
  assert.match(report, /main\.js:1\n/);
});
