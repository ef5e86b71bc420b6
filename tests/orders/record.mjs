// Lists the outputs that a real Node gives under injected delays, for explore-coverage.test.mjs.
//
//   node tests/orders/record.mjs NODE DELAYS_SO [SEEDS] [RUNS] > tests/orders/recorded.json
//
// The build makes DELAYS_SO as build/tests/libdelays.so.
import path from 'node:path';
import { inParallel, outputOf } from '../random/run.mjs';
import { CLASSICS, sourceOf } from './generate.mjs';

const [node, delays, seedCount = 20, runs = 100] = process.argv.slice(2);
const seeds = Array.from({ length: Number(seedCount) }, (_, index) => String(index + 1));
const recorded = {};
for (const name of [...CLASSICS, ...seeds]) {
  const outputs = await inParallel(Array.from({ length: Number(runs) }), () =>
    outputOf(['env', `LD_PRELOAD=${path.resolve(delays)}`, node], sourceOf(name)),
  );
  recorded[name] = [...new Set(outputs)].sort();
}
console.log(JSON.stringify(recorded, null, 2));
