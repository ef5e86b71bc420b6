// Prints how many schedules a second explore tries, and what each strategy takes to find each race.
// usage: RONDO=build/rondo node bench/explore.mjs [RACY-PROGRAM...]
import fs from 'node:fs';
import path from 'node:path';
import { rondo, root, scratch } from '../tests/cli/harness.mjs';

const STRATEGIES = ['conflicts', 'delay-bounded', 'random'];
const TICKS_PER_SECOND = 100;
const races = path.join(root, 'tests/races');
const schedule = path.join(scratch(), 'found.schedule');

/** The user and system time of all the children that have ended. */
function processorSeconds() {
  const fields = fs.readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ');
  return (Number(fields[13]) + Number(fields[14])) / TICKS_PER_SECOND;
}

function explore(file, ...flags) {
  const [start, used] = [performance.now(), processorSeconds()];
  const words = ['explore', '--json', '-o', schedule, ...flags, path.basename(file)];
  const { stdout } = rondo(words, { cwd: path.dirname(file), timeout: 0 });
  const seconds = (performance.now() - start) / 1000;
  return { ...JSON.parse(stdout), seconds, processor: processorSeconds() - used };
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const cost = (runs, processor) => `${runs} in ${processor.toFixed(1)} s`;
const sum = (reports, field) => reports.reduce((total, report) => total + report[field], 0);
const isFind = ({ verdict }) => verdict === 'race';

function compareStrategies(files) {
  console.log('Runs and processor seconds, to the find or to the end of the default budget:\n');
  printRow('race', ...STRATEGIES);
  console.log(`|${'---|'.repeat(STRATEGIES.length + 1)}`);
  const rows = files.map((file) => {
    const reports = STRATEGIES.map((name) => explore(file, '--jobs=1', `--strategy=${name}`));
    printRow(
      path.basename(file, '.racy.js'),
      ...reports.map((each) => (isFind(each) ? '' : 'missed: ') + cost(each.runs, each.processor)),
    );
    return reports;
  });
  const columns = STRATEGIES.map((_, index) => rows.map((reports) => reports[index]));
  printRow(`found, of ${files.length}`, ...columns.map((all) => all.filter(isFind).length));
  printRow('in all', ...columns.map((all) => cost(sum(all, 'runs'), sum(all, 'processor'))));
}

const given = process.argv.slice(2);
if (given.length > 0) {
  compareStrategies(given);
} else {
  const { runs, seconds } = explore(path.join(races, 'reorder-buffer.fixed.js'), '--runs=500');
  console.log(`\nexplore: ${Math.round(runs / seconds)} schedules a second, over ${runs}\n`);
  const names = fs.readdirSync(races).filter((name) => name.endsWith('.racy.js'));
  compareStrategies(names.map((name) => path.join(races, name)));
}
