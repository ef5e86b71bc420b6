// jest runs each file in a context, where packages such as depd set these on the context's Error.
const vm = require('vm');

function stacks() {
  const captured = {};
  Error.captureStackTrace(captured);
  const made = [captured, new Error('a'), new RangeError('b'), new (class extends Error {})()];
  try {
    null.a;
  } catch (error) {
    made.push(error);
  }
  return made.map(({ stack }) => stack);
}
const nested = (depth) => (depth > 0 ? [...nested(depth - 1)] : stacks());
const context = vm.createContext();
const run = (code) => vm.runInContext(code, context);
const show = (label, list) => console.log(label, list.join());
const frames = (list) => list.map((stack) => stack.split('\n').length - 1);
run(`${stacks}; const nested = ${nested}`);

console.log(run('typeof Error.prepareStackTrace'));
run('Error.stackTraceLimit = 2');
show('its own limit', frames(run('nested(20)')));
show('the main limit', frames(nested(20)));
run('Error.stackTraceLimit = 15');
show('a higher limit', frames(run('nested(20)')));

Error.prepareStackTrace = () => 'main';
show('no hook of its own', run('stacks()'));
run('Error.prepareStackTrace = (_, sites) => `own ${typeof sites[0].getFileName()}`');
show('its own hook', run('stacks()'));
show('the main hook', stacks());
console.log(run('new Error()').stack, vm.runInNewContext('new Error()').stack);
