// Holds rondo's order against a real runtime's on random programs.
import { parseArgs } from 'node:util';
import { generate, reductionsOf, render } from './generate.mjs';
import { PROFILES } from './profiles.mjs';
import { asLine, digestOf, inParallel, outputOf, sourceOf, writeSample } from './run.mjs';

const USAGE = `usage: node tests/random/main.mjs COMMAND [--profile NAME] [--first SEED] [--count N]
  compare REFERENCE RONDO   run both; shrink and print the first program on which they differ
  record REFERENCE          write the sample that the tests check
  show                      print the program of the first seed
profiles: ${Object.keys(PROFILES).join(', ')}`;

/** A race may be lost only now and then, so the reference is asked this often before it is believed. */
const CONFIRMING_RUNS = 6;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { profile: { type: 'string' }, first: { type: 'string' }, count: { type: 'string' } },
});
const [command, reference, rondo] = positionals;
const profileName = values.profile ?? 'node26';
const profile = PROFILES[profileName];
const first = Number(values.first ?? 1);
const count = Number(values.count ?? 200);
const seeds = Array.from({ length: count }, (_, index) => first + index);

/** A page spends most of its time waiting, so more of them run than there are processors. */
const width = profile?.isPage ? 6 : undefined;
let chromium;

async function referenceOutput(source, flags = []) {
  if (!profile.isPage) return outputOf([reference, ...flags], source);
  chromium ??= import('../chromium.mjs').then(({ openChromium }) => openChromium(reference));
  return asLine(await (await chromium).run(source));
}

/** The reference's output, or undefined if it disagrees with itself. */
async function steadyOutput(source, runs, output = undefined) {
  for (let run = 0; run < runs; run++) {
    const flags = (run === 0 && profile.quietFlags) || [];
    const latest = await referenceOutput(source, flags);
    if ((output ??= latest) !== latest) return undefined;
  }
  return output;
}

async function judge(source) {
  const expected = await referenceOutput(source);
  const actual = await outputOf([rondo, ...profile.flags], source);
  if (actual === expected) return { verdict: 'agree' };
  const isSteady = (await steadyOutput(source, CONFIRMING_RUNS, expected)) !== undefined;
  return { verdict: isSteady ? 'differ' : 'dropped', source, expected, actual };
}

async function shrink(steps, difference) {
  for (const smaller of reductionsOf(steps)) {
    const result = await judge(render(smaller, profile));
    if (result.verdict === 'differ') return shrink(smaller, result);
  }
  return difference;
}

async function compare() {
  const results = await inParallel(seeds, (seed) => judge(sourceOf(seed, profile)), width);
  const seedsThat = (verdict) => seeds.filter((_, index) => results[index].verdict === verdict);
  const [agreeing, dropped, differing] = ['agree', 'dropped', 'differ'].map(seedsThat);
  console.log(`${agreeing.length} agree, ${differing.length} differ, ${dropped.length} dropped`);
  if (dropped.length > 0)
    console.log(`the reference disagrees with itself on ${dropped.join(' ')}`);
  if (differing.length === 0) return;
  process.exitCode = 1;
  const [seed] = differing;
  console.log(`rondo differs on ${differing.join(' ')}\nshrinking ${seed}\n`);
  const { source, expected, actual } = await shrink(generate(seed, profile), results[seed - first]);
  console.log(`${source}\n// reference: ${expected}\n// rondo:     ${actual}`);
}

async function record() {
  const outputs = await inParallel(
    seeds,
    async (seed) => ({
      seed,
      expected: await steadyOutput(sourceOf(seed, profile), CONFIRMING_RUNS),
    }),
    width,
  );
  const cases = outputs.filter(({ expected }) => expected !== undefined);
  const kept = cases.map(({ seed }) => seed);
  writeSample(profileName, { digest: digestOf(kept, profile), cases });
  console.log(`${cases.length} recorded, ${count - cases.length} dropped`);
}

const COMMANDS = {
  compare: { operands: 2, run: compare },
  record: { operands: 1, run: record },
  show: { operands: 0, run: () => console.log(sourceOf(first, profile)) },
};

const hasSeeds = Number.isInteger(first) && Number.isInteger(count) && first >= 0 && count > 0;
if (profile && hasSeeds && COMMANDS[command]?.operands === positionals.length - 1) {
  await COMMANDS[command].run();
  await (await chromium)?.close();
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
