// Runs programs under the doctor. A program marks each line that must be named with `// <- KIND`.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RONDO, rondo, scratch } from '../cli/harness.mjs';

/** For healthy programs, whose callbacks take longer on a slow machine. */
export const LENIENT = '--blocked=1000';

/** Runs to the end, and returns the child with its `report`. */
export function doctor(args, options) {
  const file = path.join(scratch(), 'report.json');
  const child = rondo(['doctor', '--json', '-o', file, ...args], options);
  const report = JSON.parse(fs.readFileSync(file, 'utf8'));
  assert.equal(child.status, report.findings.length > 0 ? 1 : 0, child.stderr);
  return { ...child, report };
}

/** Starts the doctor, and calls `use` with a way to wait for its output and one to end it. */
export async function withDoctor(args, options, use) {
  const child = spawn(RONDO, ['doctor', ...args], {
    timeout: 120_000,
    killSignal: 'SIGKILL',
    ...options,
  });
  const closed = once(child, 'close');
  const text = { stdout: '', stderr: '' };
  for (const name in text)
    child[name].setEncoding('utf8').on('data', (more) => (text[name] += more));
  async function until(name, pattern) {
    while (!pattern.test(text[name])) {
      const [more] = await Promise.race([once(child[name], 'data'), closed]);
      assert.equal(typeof more, 'string', `no ${pattern} in ${text.stdout}${text.stderr}`);
    }
    return pattern.exec(text[name]);
  }
  async function end(signal) {
    if (signal) child.kill(signal);
    const [status] = await closed;
    return { status, ...text };
  }
  try {
    await use({ child, until, end });
  } finally {
    child.kill('SIGKILL');
  }
}

export const placesOf = (findings, folder) =>
  findings.map(({ kind, file, line }) => `${kind} ${file && path.relative(folder, file)}:${line}`);

const marksIn = (files) =>
  Object.entries(files).flatMap(([name, text]) =>
    text.split('\n').flatMap((line, index) => {
      const kind = /\/\/ <- (\w+)/.exec(line)?.[1];
      return kind ? [`${kind} ${name}:${index + 1}`] : [];
    }),
  );

/** Both last by the thread's processor time, so they are long enough on any machine. */
const BURN = `
const usedMs = () => Object.values(process.threadCpuUsage()).reduce((a, b) => a + b) / 1000;
exports.budget = (ms) => { const end = usedMs() + ms; return () => usedMs() < end; };
exports.burn = (ms) => { for (const lasts = exports.budget(ms); lasts(); ); };
`;

/**
 * Tests that the findings of the kinds that are marked are on the marked lines and no others, or with
 * no marks that there is none. The first file is the program. `check` gets those findings.
 */
export function testFindings(title, files, { flags = [], check } = {}) {
  test(title, () => {
    const cwd = scratch({ ...files, 'node_modules/burn/index.js': BURN });
    const marks = marksIn(files);
    const { report } = doctor(
      [...(marks.length ? [] : [LENIENT]), ...flags, Object.keys(files)[0]],
      { cwd },
    );
    const findings = report.findings.filter(
      ({ kind }) => marks.length === 0 || marks.some((mark) => mark.startsWith(kind)),
    );
    assert.deepEqual([...new Set(placesOf(findings, cwd))].sort(), marks.sort());
    check?.(findings, report);
  });
}
