// Every conformance program prints the same traced as plain, and its trace obeys the rules.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { flagsOfPage } from '../page-flags.mjs';
import { checkTrace, parseTrace } from '../trace/check.mjs';
import { rondo, root, scratch } from './harness.mjs';

const suites = path.join(root, 'tests/conformance');
const traceFile = path.join(scratch(), 'trace.jsonl');
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

const LOOPS = ['--loop=node', '--loop=node10', '--loop=browser'];
const TIMED_OUT = 124;

// The programs that never end under a loop that they were not written for.
const ENDLESS = new Set([
  // In Node, a port with a listener keeps the process alive.
  ...['backlog', 'message-per-task', 'start-close-transfer'].flatMap((name) => [
    `browser/channel-${name}.js --loop=node`,
    `browser/channel-${name}.js --loop=node10`,
  ]),
  // In a page, each throws for want of something of Node's before it stops its interval.
  'core/interval-never-catches-up.js --loop=browser',
  'core/timer-to-primitive.js --loop=browser',
  'io/signal-default-restored.js --loop=browser',
  'node10/interval-and-timer-share-list.js --loop=browser',
  // Today's Node starts an interval again after it throws.
  'node10/throwing-interval-stops.js --loop=node',
]);

const programs = fs
  .readdirSync(suites)
  .filter((name) => !name.includes('.'))
  .flatMap((suite) => {
    const cwd = path.join(suites, suite);
    const names = fs.readdirSync(cwd);
    const flags = names.includes('flags') ? read(cwd, 'flags').trim().split(/\s+/) : [];
    return names
      .filter((name) => /\.(m?js|html)$/.test(name))
      .map((name) => ({
        suite,
        cwd,
        name,
        flags: [...flags, ...flagsOfPage(path.join(cwd, name))],
      }));
  });
const isPage = (name) => name.endsWith('.html');

for (const { suite, cwd, name, flags } of programs) {
  for (const depth of isPage(name) ? [[]] : [[], ['--no-calls']]) {
    test([`${suite}/${name}`, ...depth].join(' '), () => {
      const { stdout, status } = rondo(['trace', '-o', traceFile, ...depth, ...flags, name], {
        cwd,
      });
      assert.equal(
        stdout + (status ? `[exit ${status}]\n` : ''),
        read(cwd, name.replace(/(m?js|html)$/, 'out')),
      );
      const trace = parseTrace(read(traceFile));
      checkTrace(trace);
      const written = trace.filter(({ e, fd }) => e === 'output' && fd === 1);
      assert.equal(written.map(({ text }) => text).join(''), stdout);
    });
  }
}

// Under the loops that it was not written for, a plain run is the reference.
for (const { suite, cwd, name, flags } of programs.filter((it) => !isPage(it.name))) {
  const ownLoop = flags.find((flag) => flag.startsWith('--loop=')) ?? '--loop=node';
  for (const loop of LOOPS.filter((flag) => flag !== ownLoop)) {
    const title = `${suite}/${name} ${loop}`;
    test(title, () => {
      const args = ['--virtual-time', loop, name];
      const limits = ['--max-events=50000', ...(ENDLESS.has(title) ? ['--timeout=1'] : [])];
      const traced = rondo(['trace', '-o', traceFile, ...limits, ...args], { cwd });
      checkTrace(parseTrace(read(traceFile)));
      if (ENDLESS.has(title)) return assert.equal(traced.status, TIMED_OUT);
      const plain = rondo(args, { cwd });
      const status = plain.status ?? 128 + os.constants.signals[plain.signal];
      assert.deepEqual([traced.stdout, traced.status], [plain.stdout, status]);
    });
  }
}
