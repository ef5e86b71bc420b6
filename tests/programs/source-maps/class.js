const { SourceMap } = require('module');

const payload = {
  version: 3,
  sourceRoot: 'root/',
  sources: ['a.ts', 'b.ts'],
  names: ['name'],
  mappings: 'EAAAA,E,ECEE;;EACA;',
};
const map = new SourceMap(payload, { lineLengths: [9, 0, 4] });
console.log(map.payload, map.payload === payload, map.lineLengths);
console.log(new SourceMap(payload).lineLengths);
for (const line of [-1, 0, 1, 2, 50]) {
  for (const column of [0, 2, 4, 7]) {
    const found = [map.findEntry(line, column), map.findOrigin(line + 1, column + 1)];
    console.log(line, column, JSON.stringify(found));
  }
}

const part = (source) => ({ version: 3, sources: [source], names: [], mappings: 'AAAA;AACA' });
const index = new SourceMap({
  version: 3,
  sections: [
    { offset: { line: 0, column: 0 }, map: part('one.ts') },
    { offset: { line: 5, column: 10 }, map: part('two.ts') },
  ],
});
console.log(index.findEntry(1, 3), index.findEntry(5, 12), index.findEntry(6, 0));

for (const bad of [1, null, undefined]) {
  try {
    new SourceMap(bad);
  } catch (error) {
    console.log(error.code, error.message);
  }
}
