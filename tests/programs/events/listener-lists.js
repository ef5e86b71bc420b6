// The shape of `_events`, and the order in which listeners are added, run and removed.
const EventEmitter = require('node:events');

const emitter = new EventEmitter();
const [a, b, c] = ['a', 'b', 'c'].map((name) =>
  Object.defineProperty((...args) => console.log(name, ...args), 'name', { value: name }),
);
emitter.on('x', a);
console.log(emitter._events.x === a, emitter._eventsCount, Object.getPrototypeOf(emitter._events));
emitter.once('x', b).prependListener('x', c).on('x', a);
console.log(emitter.listeners('x'), emitter.rawListeners('x')[2].listener);
console.log(emitter.listenerCount('x'), emitter.listenerCount('x', a), emitter.emit('x', 1, 2));
emitter.off('x', a).off('x', c);
console.log(emitter._events.x === a, emitter.emit('y'));

emitter.on('removeListener', (name, listener) => console.log('removed', name, listener.name));
emitter.on('newListener', (name, listener) => console.log('adding', name, listener.name));
emitter.once(Symbol('s'), b).on('x', c);
console.log(emitter.eventNames());
emitter.removeAllListeners();
console.log(emitter.eventNames(), emitter._eventsCount);

function Old() {
  EventEmitter.call(this);
}
Old.prototype = new EventEmitter();
console.log(new Old().on('x', a).listenerCount('x'), new Old().listenerCount('x'));
Object.assign({}, EventEmitter.prototype).on('mixed', a).emit('mixed', 'in');
