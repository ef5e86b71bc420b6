// Prints by how much each workload's time and memory grow when it is ten times the size.
// usage: RONDO=build/rondo node bench/scaling.mjs
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { RONDO, root, scratch } from '../tests/cli/harness.mjs';

/** The number in each workload that is its size. */
const SIZES = {
  awaits: '30_000',
  'fs-read': '50_000',
  immediates: '1_000',
  'log-flood': '1_000_000',
  'loop-turns': '500_000',
  'tcp-echo': '4_000',
  ticks: '5_000_000',
  'timers-cancel': '10_000',
  'timers-fire': '1_000_000',
};

function measure(name, source) {
  const folder = scratch({ [`${name}.js`]: source });
  const results = path.join(folder, 'results');
  const options = ['-n', '3', '--workloads', folder, '--json', results, `rondo='${RONDO}'`];
  execFileSync(path.join(root, 'bench/run'), options);
  return JSON.parse(fs.readFileSync(results, 'utf8'))[name].rondo;
}

console.log('| at ten times the size | time | memory |\n|---|---|---|');
for (const [name, size] of Object.entries(SIZES)) {
  const source = fs.readFileSync(path.join(root, `bench/workloads/${name}.js`), 'utf8');
  if (!source.includes(size)) throw new Error(`${name} no longer has the size ${size}`);
  const [small, large] = [source, source.replaceAll(size, `${size}0`)].map((text) =>
    measure(name, text),
  );
  const cells = [0, 1].map((index) =>
    small && large ? (large[index] / small[index]).toFixed(1) : 'failed',
  );
  console.log(`| ${name} | ${cells.join(' | ')} |`);
}
