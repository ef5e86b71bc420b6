// Random graphs of `export *`, with cycles, diamonds, hidden names and conflicts.
import { written } from './fixtures/written.mjs';

const [GRAPHS, SIZE] = [60, 6];
let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

const files = {};
for (let graph = 0; graph < GRAPHS; graph++) {
  files[`${graph}-shared.mjs`] = `export const a = 'sa', b = 'sb', c = 'sc';`;
  for (let index = 0; index < SIZE; index++) {
    const lines = [`export default ${index};`];
    for (const name of 'abc') {
      const choice = below(7);
      if (choice === 0) lines.push(`export const ${name} = ${index};`);
      if (choice === 1) lines.push(`export { ${name} } from './${graph}-shared.mjs';`);
    }
    for (let stars = below(4); stars > 0; stars--)
      lines.push(`export * from './${graph}-${below(SIZE)}.mjs';`);
    files[`${graph}-${index}.mjs`] = lines.join('\n');
  }
  for (const name of 'abc')
    files[`${graph}-${name}.mjs`] = `export { ${name} as value } from './${graph}-0.mjs';`;
}
const load = written(files);
for (let graph = 0; graph < GRAPHS; graph++) {
  const found = [];
  for (const name of 'abc') {
    const failure = ({ message }) => (/conflicting/.test(message) ? 'conflict' : 'none');
    found.push(await load(`${graph}-${name}.mjs`).then(({ value }) => value, failure));
  }
  console.log(graph, ...found);
}
