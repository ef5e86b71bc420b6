// explore shows every order that a real Node gave under delays, and no second one where there is none.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { CLASSICS, sourceOf } from '../orders/generate.mjs';
import { rondo, root, scratch } from './harness.mjs';

const explore = (cwd, ...words) => {
  const out = path.join(scratch(), 'found.schedule');
  return JSON.parse(rondo(['explore', '--outputs', '--json', '-o', out, ...words], { cwd }).stdout);
};

const sample = process.env.ORDERS ?? path.join(root, 'tests/orders/recorded.json');
for (const [name, outputs] of Object.entries(JSON.parse(fs.readFileSync(sample, 'utf8')))) {
  test(`program ${name} shows all ${outputs.length} of Node's outputs`, () => {
    const cwd = scratch({ 'main.js': sourceOf(name) });
    let missed, report;
    for (const runs of [30, 200, 3000]) {
      report = explore(cwd, `--runs=${CLASSICS.includes(name) ? 200 : runs}`, 'main.js');
      const ours = report.outcomes.map(({ stdout }) => stdout.trim().replaceAll('\n', ' '));
      missed = outputs.filter((output) => !ours.includes(output));
      if (missed.length === 0) break;
    }
    assert.deepEqual(missed, []);
    if (CLASSICS.includes(name)) assert.equal(report.exhausted, true);
  });
}

for (const [folder, loop] of Object.entries({ core: 'node', io: 'node', node10: 'node10' })) {
  test(`each program of conformance/${folder} has one outcome`, () => {
    const cwd = path.join(root, 'tests/conformance', folder);
    const programs = fs.readdirSync(cwd).filter((name) => name.endsWith('.js'));
    assert.notEqual(programs.length, 0);
    for (const program of programs) {
      const { verdict, outcomes } = explore(cwd, `--loop=${loop}`, '--runs=40', program);
      assert.deepEqual([program, verdict, outcomes.length], [program, 'none-found', 1]);
    }
  });
}
