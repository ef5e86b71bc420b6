// The same modules cost about as much behind `export *` as behind plain imports. Each has many
// names, so that a search of the barrel for each name would stand out.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rondo, scratch } from './harness.mjs';

const [MODULES, NAMES, MOST_TIMES] = [500, 40, 8];
const list = (length, make) => Array.from({ length }, (_, index) => make(index));

const MAIN = `
  const before = process.cpuUsage();
  const count = Object.keys(await import('./barrel.mjs')).length;
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ count, time: user + system }));`;

function cost(verb, isNested) {
  const from = (index) => `${verb} './${index}.mjs';`;
  const leaf = (index) =>
    list(NAMES, (name) => `export const v${index}_${name} = 1;`).join('') +
    (isNested && index + 1 < MODULES ? from(index + 1) : '');
  const cwd = scratch({
    ...Object.fromEntries(list(MODULES, (index) => [`${index}.mjs`, leaf(index)])),
    'barrel.mjs': isNested ? from(0) : list(MODULES, from).join(''),
    'main.mjs': MAIN,
  });
  return JSON.parse(rondo(['main.mjs'], { cwd }).stdout);
}

for (const isNested of [false, true]) {
  test(`a ${isNested ? 'nested' : 'flat'} barrel costs little more than its modules`, () => {
    const [plain, starred] = [cost('import', isNested), cost('export * from', isNested)];
    assert.equal(starred.count, MODULES * NAMES);
    assert.ok(starred.time < MOST_TIMES * plain.time, `${starred.time / plain.time} times`);
  });
}
