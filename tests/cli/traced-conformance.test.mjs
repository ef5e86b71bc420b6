// Every conformance program prints the same traced as plain, and its trace obeys the rules.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { rondo, root, scratch } from './harness.mjs';

const suites = path.join(root, 'tests/conformance');
const traceFile = path.join(scratch(), 'trace.jsonl');
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

const LOOPS = ['--loop=node', '--loop=node10', '--loop=browser'];
const TIMED_OUT = 124;

const programs = fs
  .readdirSync(suites)
  .filter((name) => !name.includes('.'))
  .flatMap((suite) => {
    const cwd = path.join(suites, suite);
    const names = fs.readdirSync(cwd);
    const flags = names.includes('flags') ? read(cwd, 'flags').trim().split(/\s+/) : [];
    return names
      .filter((name) => /\.m?js$/.test(name))
      .map((name) => ({ suite, cwd, name, flags }));
  });

for (const { suite, cwd, name, flags } of programs) {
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

// Under the loops that it was not written for, a plain run is the reference.
for (const { suite, cwd, name, flags } of programs) {
  const ownLoop = flags.find((flag) => flag.startsWith('--loop=')) ?? '--loop=node';
  for (const loop of LOOPS.filter((flag) => flag !== ownLoop)) {
    test(`${suite}/${name} ${loop}`, (context) => {
      const args = ['--virtual-time', loop, name];
      const limits = ['--timeout=1', '--max-events=50000'];
      const traced = rondo(['trace', '-o', traceFile, ...limits, ...args], { cwd });
      checkTrace(parseTrace(read(traceFile)));
      if (traced.status === TIMED_OUT) return context.skip('it does not end under this loop');
      const plain = rondo(args, { cwd });
      const status = plain.status ?? 128 + os.constants.signals[plain.signal];
      assert.deepEqual([traced.stdout, traced.status], [plain.stdout, status]);
    });
  }
}
