// The same modules cost about as much behind `export *` as behind plain imports.
import { written } from './fixtures/written.mjs';

const [COUNT, NAMES] = [300, 20];
const list = (length, make) => Array.from({ length }, (_, index) => make(index));

async function cost(verb, isNested) {
  const from = (index) => `${verb} './${index}.mjs';`;
  const leaf = (index) =>
    list(NAMES, (name) => `export const v${index}_${name} = 1;`).join('') +
    (isNested && index + 1 < COUNT ? from(index + 1) : '');
  const load = written({
    ...Object.fromEntries(list(COUNT, (index) => [`${index}.mjs`, leaf(index)])),
    'barrel.mjs': isNested ? from(0) : list(COUNT, from).join(''),
  });
  const before = process.cpuUsage();
  const count = Object.keys(await load('barrel.mjs')).length;
  const { user, system } = process.cpuUsage(before);
  return { count, time: user + system };
}

for (const isNested of [false, true]) {
  const plain = await cost('import', isNested);
  const starred = await cost('export * from', isNested);
  console.log(starred.count, starred.time < 20 * plain.time);
}
