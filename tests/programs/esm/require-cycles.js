// In each graph a file loads those that it lists, and the first is required or imported.
const fs = require('node:fs');
const os = require('node:os');

const graphs = [
  { 'a.mjs': ['b.cjs'], 'b.cjs': ['a.mjs'] },
  { 'a.cjs': ['b.mjs'], 'b.mjs': ['a.cjs'] },
  { 'a.mjs': ['b.cjs'], 'b.cjs': ['c.mjs'], 'c.mjs': ['a.mjs'] },
  { 'a.cjs': ['b.mjs'], 'b.mjs': ['c.cjs'], 'c.cjs': ['b.mjs', 'a.cjs'] },
  { 'a.cjs': ['b.mjs'], 'b.mjs': ['c.mjs'], 'c.mjs': ['b.mjs'] },
  { 'a.mjs': ['b.cjs', 'c.mjs'], 'b.cjs': ['c.mjs'], 'c.mjs': [] },
];
const report = "console.log('  ', error.code, error.message.match(/Cannot \\S+ \\w+/)[0])";
const loading = (from, name) =>
  from.endsWith('.mjs')
    ? `import './${name}';`
    : `try { require('./${name}') } catch (error) { ${report} }`;

async function main() {
  for (const graph of graphs) {
    for (const [way, load] of Object.entries({ require, import: (path) => import(path) })) {
      const folder = fs.mkdtempSync(`${os.tmpdir()}/cycle-`);
      for (const [name, needs] of Object.entries(graph)) {
        const head = needs.map((need) => loading(name, need)).join('\n');
        fs.writeFileSync(`${folder}/${name}`, `${head}\nconsole.log('  ', '${name}');`);
      }
      console.log(way, JSON.stringify(graph));
      await load(`${folder}/${Object.keys(graph)[0]}`);
      fs.rmSync(folder, { recursive: true });
    }
  }
}
main();
