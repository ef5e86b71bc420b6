// Runs programs and compares what they print with the .out file beside each.
//
//   node check-output.mjs RUNTIME PATH...            compare; a PATH is a program or a folder
//   node check-output.mjs --record RUNTIME PATH...   write the .out files, from a real Node
//   node check-output.mjs --record --page chromium PATH...   the same, from Chromium's console
//
// A .out file holds standard output and then, if the status is not 0, a line `[exit N]`.
// A file named `flags` in a folder holds options for its programs, and a page's first line may hold its own.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { flagsOfPage } from './page-flags.mjs';

const TIMEOUT_MS = 60_000;
const RECORDING_RUNS = 3;
const PROGRAM_EXTENSION = /\.([cm]?[jt]s|html)$/;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { record: { type: 'boolean' }, page: { type: 'boolean' } },
});
const [runtime, ...paths] = positionals;
const command = runtime.includes('/') ? path.resolve(runtime) : runtime;
const outFileOf = (program) => program.replace(PROGRAM_EXTENSION, '.out');

function programsIn(given) {
  if (!fs.statSync(given).isDirectory()) return [given];
  const names = fs.readdirSync(given).filter((name) => PROGRAM_EXTENSION.test(name));
  return names.map((name) => path.join(given, name));
}

function run(program) {
  const cwd = path.dirname(program);
  const flagsFile = path.join(cwd, 'flags');
  const hasFlags = !values.record && fs.existsSync(flagsFile);
  const flags = hasFlags ? fs.readFileSync(flagsFile, 'utf8').trim().split(/\s+/) : [];
  const child = spawnSync(command, [...flags, ...flagsOfPage(program), path.basename(program)], {
    cwd,
    input: '',
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: 1 << 26,
  });
  if (child.error && child.error.code !== 'ETIMEDOUT') throw child.error;
  const status = child.signal ? 128 + os.constants.signals[child.signal] : child.status;
  return { output: child.stdout + (status ? `[exit ${status}]\n` : ''), stderr: child.stderr };
}

const chromium = values.page && (await (await import('./chromium.mjs')).openChromium(command));

function runInChromium(program) {
  if (program.endsWith('.html')) return chromium.runPage(program);
  return chromium.run(fs.readFileSync(program, 'utf8'));
}

async function record(program) {
  const outputs = new Set();
  for (let count = 0; count < RECORDING_RUNS; count++) {
    outputs.add(chromium ? await runInChromium(program) : run(program).output);
  }
  if (outputs.size > 1) return 'its output varies from run to run';
  fs.writeFileSync(outFileOf(program), [...outputs][0]);
}

function compare(program) {
  const { output, stderr } = run(program);
  const got = output.split('\n');
  const want = fs.readFileSync(outFileOf(program), 'utf8').split('\n');
  const line = [...want, undefined].findIndex((text, index) => text !== got[index]);
  if (line < 0) return undefined;
  return `line ${line + 1}\n  want: ${want[line]}\n  got:  ${got[line]}\n${stderr.slice(0, 1500)}`;
}

const programs = paths.flatMap(programsIn);
let failed = 0;
for (const program of programs) {
  const problem = values.record ? await record(program) : compare(program);
  if (problem === undefined) continue;
  failed++;
  console.log(`FAIL ${program}: ${problem}`);
}
if (chromium) await chromium.close();
console.log(`${programs.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || programs.length === 0 ? 1 : 0;
