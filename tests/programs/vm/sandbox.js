const vm = require('node:vm');

const sandbox = vm.createContext({ x: 2 });
const run = (code) => vm.runInContext(code, sandbox);
run('x += 40; var y = 17; z = 3; let hidden = 1; function next() { return ++y; }');
console.log(sandbox.x, sandbox.y, sandbox.z, Object.keys(sandbox).sort(), run('hidden'));
console.log(sandbox.next(), sandbox.y, vm.isContext(sandbox), vm.isContext({}));

// A new property shows at once, also outside a run.
const readLate = run('() => typeof late === "undefined" ? "absent" : late');
console.log(readLate());
sandbox.late = 'present';
console.log(readLate());
run('() => { made = 1; globalThis.alsoMade = 2; }')();
run('');
console.log(sandbox.made, sandbox.alsoMade);

console.log(run('var x; x'), run('delete z'), 'z' in sandbox);
delete sandbox.late;
console.log(readLate(), run('"late" in globalThis'));
run('Object.defineProperty(globalThis, "defined", { value: 5, configurable: true })');
sandbox.next = () => 'replaced';
console.log(sandbox.defined, run('next()'));
run('function x() {}');
sandbox.self = sandbox;
console.log(typeof sandbox.x, run('self === globalThis'));
try {
  run('"use strict"; undeclared = 1');
} catch (error) {
  console.log(error.name, error instanceof Error);
}
