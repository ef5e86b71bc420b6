const vm = require('node:vm');

console.log(vm.compileFunction('return a + b', ['a', 'b'])(1, 2));
const parsingContext = vm.createContext({ a: 'context', b: 'context' });
const contextExtensions = [{ b: 'extension' }];
console.log(vm.compileFunction('return a + " " + b', [], { parsingContext, contextExtensions })());
for (const misuse of [
  () => vm.compileFunction('}); (function () {'),
  () => vm.compileFunction('}, function () {'),
  () => vm.runInContext('1', {}),
  () => vm.runInThisContext('1', { timeout: 0 }),
  () => vm.createContext('text'),
]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.name, error.code);
  }
}
