const vm = require('node:vm');
const { Worker } = require('node:worker_threads');

process.env.TZ = 'America/New_York';
const text = '2024-1-15';
class Day extends Date {}
console.log(Date.parse(text), +new Date(text), +new Day(text), +Reflect.construct(Date, [text]));
console.log(+new Date([text]), +new Date(Object(text)), Date.parse({ toString: () => text }));
console.log(+new Date({ [Symbol.toPrimitive]: () => text }));
console.log(vm.runInNewContext('[Date.parse(text), +new Date(text)].join()', { text }));
console.log(Date.name, Date.length, Date.prototype.constructor === Date, /native/.test(Date));

const hot = new Set();
for (let i = 0; i < 50_000; i++) hot.add(+new Date(i % 2 ? text : '01-15-2024'));
console.log(hot);

// The clock skips the second of these, and shows the third twice.
for (const local of ['2024-3-10 1:30', '2024-3-10 2:30', '2024-11-3 1:30', '1880-1-1 0:00'])
  console.log(new Date(local));
for (const end of ['+275760-09-13', '+275760-09-13T00:00', '-271821-04-20T00:00', '-271821-04-19'])
  console.log(Date.parse(end));

new Worker(`console.log(Date.parse('${text}'), +new Date('Jan 2020'))`, { eval: true });
