// Prints how many schedules a second explore tries, and what it takes to find each known race.
// usage: RONDO=build/rondo node bench/explore.mjs
import fs from 'node:fs';
import path from 'node:path';
import { rondo, root, scratch } from '../tests/cli/harness.mjs';

const cwd = path.join(root, 'tests/races');
const schedule = path.join(scratch(), 'found.schedule');

function explore(...words) {
  const start = performance.now();
  const { stdout } = rondo(['explore', '--json', '-o', schedule, ...words], { cwd });
  return { ...JSON.parse(stdout), seconds: (performance.now() - start) / 1000 };
}

const small = explore('--runs=500', 'reorder-buffer.fixed.js');
console.log(
  `\nexplore: ${Math.round(small.runs / small.seconds)} schedules a second, over ${small.runs}\n`,
);

console.log('| race | runs | departures | seconds |\n|---|---|---|---|');
for (const name of fs.readdirSync(cwd).filter((file) => file.endsWith('.racy.js'))) {
  const { verdict, runs, departures, seconds } = explore(name);
  const cells = verdict === 'race' ? [runs, departures, seconds.toFixed(2)] : ['missed', '', ''];
  console.log(`| ${[path.basename(name, '.racy.js'), ...cells].join(' | ')} |`);
}
