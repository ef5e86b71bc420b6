// Every conformance program prints the same traced as plain, and its trace obeys the rules.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { rondo, root, scratch } from './harness.mjs';

const suites = path.join(root, 'tests/conformance');
const traceFile = path.join(scratch(), 'trace.jsonl');
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

for (const suite of fs.readdirSync(suites).filter((name) => !name.includes('.'))) {
  const cwd = path.join(suites, suite);
  const names = fs.readdirSync(cwd);
  const flags = names.includes('flags') ? read(cwd, 'flags').trim().split(/\s+/) : [];
  for (const name of names.filter((file) => /\.m?js$/.test(file))) {
    for (const depth of [[], ['--no-calls']]) {
      test([`${suite}/${name}`, ...depth].join(' '), () => {
        const { stdout, status } = rondo(['trace', '-o', traceFile, ...depth, ...flags, name], {
          cwd,
        });
        assert.equal(
          stdout + (status ? `[exit ${status}]\n` : ''),
          read(cwd, name.replace(/m?js$/, 'out')),
        );
        const trace = parseTrace(read(traceFile));
        checkTrace(trace);
        const written = trace.filter(({ e, fd }) => e === 'output' && fd === 1);
        assert.equal(written.map(({ text }) => text).join(''), stdout);
      });
    }
  }
}
