// Prints the wall time of tsc, prettier and jest on each runtime, with empty caches and with full ones.
// usage: node bench/tools.mjs [--runs=5] [--only=TOOL] NAME='COMMAND'...
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { root, scratch } from '../tests/cli/harness.mjs';

const TIMEOUT_MS = 60_000;
const inRoot = (...names) => path.join(root, ...names);
const sources = ['english', 'explain', 'names'].map((name) => inRoot(`viewer/words/${name}.ts`));

/** Each is given the folder that it may write in, and must show that it did its work. */
const TOOLS = {
  tsc: (folder) => ({
    script: inRoot('node_modules/typescript/bin/tsc'),
    args: ['--project', writeTsconfig(folder, inRoot('src/trace/format.mjs'))],
    didWork: () => emittedAsOthersDid(folder),
  }),
  // The sources are formatted already, so they must come out as they are.
  prettier: () => ({
    script: inRoot('node_modules/prettier/bin/prettier.cjs'),
    args: sources,
    didWork: ({ stdout }) => stdout === sources.map((file) => fs.readFileSync(file)).join(''),
  }),
  jest: () => ({
    script: inRoot('tests/projects/node_modules/jest/bin/jest.js'),
    args: ['--runInBand', '--no-watchman', 'greeting'],
    cwd: inRoot('tests/projects/jest'),
    didWork: ({ stderr }) => /Tests: +(\d+) passed, \1 total/.test(stderr),
  }),
};

let firstEmitted;

function emittedAsOthersDid(folder) {
  const files = ['format.mjs', 'format.d.mts'].map((name) => path.join(folder, name));
  if (!files.every(fs.existsSync)) return false;
  const emitted = files.map((file) => fs.readFileSync(file)).join('');
  return emitted === (firstEmitted ??= emitted);
}

function writeTsconfig(folder, source) {
  const file = path.join(folder, 'tsconfig.json');
  const compilerOptions = {
    checkJs: true,
    declaration: true,
    target: 'es2023',
    lib: ['es2023'],
    types: [],
    outDir: '.',
  };
  fs.writeFileSync(file, JSON.stringify({ compilerOptions, files: [source] }));
  return file;
}

/** In ms, or NaN if the run failed. Every cache, of the runtime or of the tool, is in `caches`. */
function timeOf(tool, runtime, command, caches) {
  const { script, args, cwd = root, didWork } = TOOLS[tool](scratch());
  const env = {
    PATH: process.env.PATH,
    HOME: caches,
    TMPDIR: caches,
    NODE_COMPILE_CACHE: caches,
    NO_COLOR: '1',
    DENO_NO_UPDATE_CHECK: '1',
    DO_NOT_TRACK: '1',
  };
  const options = { cwd, env, encoding: 'utf8', timeout: TIMEOUT_MS };
  const start = performance.now();
  const result = spawnSync('sh', ['-c', `exec ${command} "$@"`, 'sh', script, ...args], options);
  const elapsed = performance.now() - start;
  if (result.status === 0 && didWork(result)) return elapsed;
  const output = `${result.error ?? ''}${result.stderr}${result.stdout}`;
  console.error(`${tool} failed on ${runtime}: ${output.slice(0, 300)}`);
  return NaN;
}

function medianCell(times) {
  if (times.some(Number.isNaN)) return 'failed';
  times.sort((a, b) => a - b);
  return ((times[(times.length - 1) >> 1] + times[times.length >> 1]) / 2).toFixed(0);
}

const { values, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '5' }, only: { type: 'string' } },
  allowPositionals: true,
});
// PATH may hold the same Node twice.
const runtimes = [...new Map(positionals.map((pair) => pair.split(/=(.*)/s, 2)))];
const areNamed = runtimes.length > 0 && runtimes.every(([, command]) => command);
const tools = Object.keys(TOOLS).filter((tool) => tool === (values.only ?? tool));
if (!/^[1-9]\d*$/.test(values.runs) || !areNamed || tools.length === 0) {
  console.error("usage: node bench/tools.mjs [--runs=COUNT] [--only=TOOL] NAME='COMMAND'...");
  process.exit(2);
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);
printRow('tool (ms)', ...runtimes.map(([name]) => name));
console.log(`|${'---|'.repeat(runtimes.length + 1)}`);
for (const tool of tools) {
  const samples = runtimes.map(() => ({ first: [], warm: [], caches: scratch() }));
  for (let run = 0; run < Number(values.runs); run++) {
    runtimes.forEach(([name, command], index) => {
      const { first, warm, caches } = samples[index];
      // The warm runs share what the very first run left, as a cache may take several runs to fill.
      first.push(timeOf(tool, name, command, run === 0 ? caches : scratch()));
      warm.push(timeOf(tool, name, command, caches));
    });
  }
  for (const kind of ['first', 'warm']) {
    printRow(`${tool}, ${kind}`, ...samples.map((each) => medianCell(each[kind])));
  }
}
