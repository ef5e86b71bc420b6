const hooks = require('node:async_hooks');
const { EventEmitterAsyncResource } = require('node:events');

const { AsyncResource, AsyncLocalStorage, executionAsyncId } = hooks;
const resource = new AsyncResource('job');
const isInside = () => executionAsyncId() === resource.asyncId();
console.log(isInside(), resource.runInAsyncScope(isInside), isInside());
console.log(resource.runInAsyncScope(hooks.executionAsyncResource) === resource);

const bound = resource.bind(function (a, b) {
  return [this.tag, a + b, isInside()];
});
console.log(bound.length, bound.call({ tag: 'caller' }, 1, 2));
console.log(AsyncLocalStorage.snapshot()(Math.max, 1, 2), new AsyncLocalStorage().getStore());

const emitter = new EventEmitterAsyncResource({ name: 'queue' });
emitter.on('item', (item) => console.log(item, executionAsyncId() === emitter.asyncId));
console.log(emitter.emit('item', 7), emitter.asyncResource.eventEmitter === emitter);
