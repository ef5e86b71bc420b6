// A thenable has its resolver's store whatever the class and the parameters are called.
const { AsyncLocalStorage } = require('node:async_hooks');

const storage = new AsyncLocalStorage();
const thenable = { then: () => console.log(storage.getStore()) };
const P = Promise;
class Task extends Promise {}
let absent;

storage.run('arrow', () => new P((t) => t(thenable)));
storage.run('rest', () => new Task((...both) => both[0](thenable)));
storage.run(
  'minified',
  () =>
    new (absent || (absent = Promise))(function (t) {
      t(thenable);
    }),
);
