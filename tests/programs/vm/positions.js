const vm = require('node:vm');

const place = (stack) => /\w+\.vm:\d+:\d+/.exec(stack)[0];
const code = 'new Error().stack';
for (const run of [vm.runInThisContext, (text, options) => vm.runInNewContext(text, {}, options)]) {
  console.log(place(run(code, 'a.vm')));
  console.log(place(run(code, { filename: 'a.vm', lineOffset: 10, columnOffset: 5 })));
  console.log(place(run(`\n\n  ${code}`, { filename: 'a.vm', lineOffset: -1, columnOffset: 5 })));
}
console.log(place(vm.compileFunction(`return ${code}`, ['a'], { filename: 'f.vm' })()));
try {
  new vm.Script('1;\nlet = = 2', { filename: 'bad.vm', lineOffset: 4 });
} catch (error) {
  console.log(error.name, error.stack.split('\n', 2));
}
