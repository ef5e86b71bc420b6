// Each racy program is found and replays; its mended twin is left alone.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { rondo, root, scratch } from './harness.mjs';

const cwd = path.join(root, 'tests/races');
const DEPARTURES = { 'both-replicas-late': 2, 'silent-child': 2, 'last-retry': 3 };
const REPLAYS = 3;
/** Several actors have no end of schedules, and each run is dear. Their races show within ten. */
const OF_ACTORS = /children|workers|inside-child|quick-child/;

for (const racy of fs.readdirSync(cwd).filter((name) => name.endsWith('.racy.js'))) {
  const name = path.basename(racy, '.racy.js');
  const schedule = path.join(scratch(), 'found.schedule');

  test(`${name} is found, and fails again in each replay`, () => {
    const { stdout, status } = rondo(['explore', '--json', '-o', schedule, racy], { cwd });
    const report = JSON.parse(stdout);
    assert.deepEqual([status, report.verdict], [1, 'race']);
    assert.equal(report.departures, DEPARTURES[name] ?? 1, report.explanation);
    const failure = report.outcomes.at(-1);
    for (let count = 0; count < REPLAYS; count++) {
      const replay = rondo(['replay', ...(failure.hung ? ['--timeout=0.5'] : []), schedule]);
      assert.deepEqual([replay.status, replay.stdout], [failure.status, failure.stdout]);
    }
  });

  test(`${name}, mended, is not flagged`, () => {
    const budget = OF_ACTORS.test(name) ? ['--runs=40'] : [];
    const { stdout, status } = rondo(['explore', ...budget, '-o', schedule, `${name}.fixed.js`], {
      cwd,
    });
    assert.equal(status, 0, stdout);
  });
}
