const { AsyncLocalStorage, createHook, executionAsyncResource } = require('node:async_hooks');
const addon = require(`${process.env.ADDONS}/host.node`);

const storage = new AsyncLocalStorage();
const resource = {};
const events = [];
let ownId;
const note = (event) => (id) => id === ownId && events.push(event);
createHook({
  init(id, type) {
    if (type === 'test:context') ownId = id;
  },
  before: note('before'),
  after: note('after'),
  destroy: note('destroy'),
}).enable();

function look() {
  process.nextTick(() => console.log('tick'));
  console.log(storage.getStore(), executionAsyncResource() === resource);
  return 'result';
}
storage.run('kept', () => addon.keepContext(resource));
storage.run('outer', () => {
  console.log(addon.makeCallback(look), storage.getStore());
  addon.inScope(() => console.log(executionAsyncResource() === resource));
  try {
    addon.makeCallback(() => {
      throw new Error('passed on');
    });
  } catch (error) {
    console.log(error.message, storage.getStore());
  }
});
addon.dropContext();

process.once('uncaughtException', (error) => console.log('uncaught', error.message));
console.log(addon.fatalException(new Error('fatal')));
process.on('exit', () => console.log(events.slice(0, 4), events.at(-1)));
