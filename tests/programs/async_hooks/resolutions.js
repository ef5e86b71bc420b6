// promiseResolve for `new Promise`, and the ticks that a server or a socket triggers.
const { createHook, triggerAsyncId } = require('async_hooks');
const net = require('net');

const [ids, types, resolved] = [new Map(), new Map(), []];
createHook({
  init: (id, type, _, resource) => ids.set(resource, id) && types.set(id, type),
  promiseResolve: (id) => resolved.push(id),
}).enable();
const count = (promise) => resolved.filter((id) => id === ids.get(promise)).length;

let settle;
const later = new Promise((resolve) => (settle = resolve));
console.log(count(later), settle.length, JSON.stringify(settle.name));
settle(1);
settle(2);
const failed = [new Promise((_, reject) => reject()), new Promise(() => JSON.parse(''))];
for (const promise of failed) promise.catch(() => {});
console.log([later, new Promise((resolve) => resolve()), ...failed].map(count));

const server = net.createServer((socket) => socket.end(() => server.close()));
server.listen(0, '127.0.0.1', () => {
  console.log('listening, by', types.get(triggerAsyncId()));
  const nextId = Math.max(...types.keys());
  const triggers = [];
  const hook = createHook({
    init: (id, type, triggerId) => type === 'TickObject' && triggers.push(triggerId),
  }).enable();
  net.connect(server.address().port, '127.0.0.1').resume();
  hook.disable();
  console.log('connecting, by', types.get(triggers.find((id) => id > nextId)));
});
