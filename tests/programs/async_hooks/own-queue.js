// A thenable keeps its resolver's store in a context that has its own queue of microtasks.
const { AsyncLocalStorage } = require('node:async_hooks');
const vm = require('node:vm');

const makeContext = () =>
  vm.createContext({ log: console.log }, { microtaskMode: 'afterEvaluate' });
const early = makeContext();
const storage = new AsyncLocalStorage();

const source = `{
  const construct = (Class, executor) => new Class(executor);
  const thenable = (name) => ({ then: (go) => go(log(name, storage.getStore())) });
  construct(Promise, (resolve) => resolve(thenable('at once')));
  construct(class Task extends Promise {}, (resolve) => {
    storage.run('inner', resolve, thenable('subclass'));
  });
  construct(Promise, (resolve) => resolve({ then() { throw 7; } })).catch((value) => log(value));
}`;
for (const context of [early, makeContext()]) {
  context.storage = storage;
  storage.run('outer', () => {
    vm.runInContext(source, context);
    console.log('after', storage.getStore());
  });
}
