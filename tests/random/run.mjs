// Runs generated programs, and keeps the recorded samples.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { generate, render } from './generate.mjs';

const TIMEOUT_MS = 60_000;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'rondo-random-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
let programCount = 0;

export const sourceOf = (seed, profile) => render(generate(seed, profile), profile);

export const asLine = (output) => output.trim().replaceAll('\n', ' ');

/** What a program prints, as one line, and how it ended if that was not with status 0. */
export async function outputOf([command, ...flags], source) {
  const file = path.join(folder, `${programCount++}.js`);
  fs.writeFileSync(file, source);
  const options = {
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  };
  const child = spawn(command, [...flags, file], options);
  const [output, [status, signal]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  fs.rmSync(file);
  return asLine(output) + (status === 0 ? '' : ` [exit ${status ?? signal}]`);
}

/** Calls `work` on each item, several at a time, and gives the results in order. */
export async function inParallel(items, work, width = os.availableParallelism()) {
  const results = [];
  let next = 0;
  const worker = async () => {
    for (let index = next++; index < items.length; index = next++) {
      results[index] = await work(items[index]);
    }
  };
  await Promise.all(Array.from({ length: width }, worker));
  return results;
}

/** Tells a sample that the generator has outgrown from a fault in rondo. */
export function digestOf(seeds, profile) {
  const hash = createHash('sha256');
  for (const seed of seeds) hash.update(sourceOf(seed, profile));
  return hash.digest('hex').slice(0, 16);
}

const sampleFile = (name) => new URL(`recorded/${name}.txt`, import.meta.url);

/** A sample is the digest of its programs, then a line `SEED: OUTPUT` for each. */
export function writeSample(name, { digest, cases }) {
  const lines = cases.map(({ seed, expected }) => `${seed}: ${expected}`.trim());
  fs.writeFileSync(sampleFile(name), `${[digest, ...lines].join('\n')}\n`);
}

export function readSample(name) {
  const [digest, ...lines] = fs.readFileSync(sampleFile(name), 'utf8').trim().split(/\r?\n/);
  const cases = lines.map((line) => {
    const [, seed, expected] = /^(\d+): ?(.*)$/.exec(line);
    return { seed: Number(seed), expected };
  });
  return { digest, cases };
}
