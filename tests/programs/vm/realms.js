const vm = require('node:vm');

console.log(vm.runInNewContext('[typeof process, typeof require, typeof setTimeout].join()'));
const list = vm.runInNewContext('Array.prototype.extra = 1; [1, { a: new Map([[1, 2]]) }]');
console.log(list, list instanceof Array, Array.isArray(list), [].extra);
console.log(vm.runInNewContext('Math', { Math: 'hidden' }));
console.log(vm.runInNewContext('try { null.a } catch (e) { e instanceof TypeError }'));

const script = new vm.Script('count += 1');
console.log([1, 10].map((count) => script.runInNewContext({ count })));
globalThis.count = 100;
console.log(script.runInThisContext(), vm.runInThisContext('typeof script'));

const plain = vm.createContext(vm.constants.DONT_CONTEXTIFY);
console.log(vm.runInContext('var own = 1; globalThis', plain) === plain, plain.own);

process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
vm.runInNewContext('Promise.resolve(1).then(log); Promise.reject(2)', { log: console.log });
